"""Builds bots and plays matches on many cores. It knows nothing of leagues."""
