"""Puts reports, games and events into words, for any medium."""
