"""Looks for copied bots and for collusion. It gives evidence, and never a verdict."""
