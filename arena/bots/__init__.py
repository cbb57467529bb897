"""Finds, freezes, builds and launches bots. It knows nothing of games."""
