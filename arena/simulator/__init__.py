"""The engine as a program that a bot in any language can start."""
