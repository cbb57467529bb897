"""Referees one game between bot processes."""
