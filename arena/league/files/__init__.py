"""Reads the league file, map files and submitted entries."""
