"""The kinds of player that can take a seat."""
