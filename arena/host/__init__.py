"""Starts, pauses and cleans up processes. It knows nothing of bots' files or of games."""
