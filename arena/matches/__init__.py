"""The plain data that every layer shares: a match, its conditions, its result and its ids."""
