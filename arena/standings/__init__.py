"""Turns stored games, or a CSV of games, into the tables of a report."""
