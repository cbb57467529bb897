"""Reads what people write and type, and says exactly what is wrong with it."""
