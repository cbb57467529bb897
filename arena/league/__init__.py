"""A league, from its file to its stored results."""
