"""Reads and writes a league's results file. No other package uses SQL."""
