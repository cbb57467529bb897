"""Shows results in a terminal, with rich."""
