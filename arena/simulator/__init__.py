"""The engine as a program that a bot in any language can start, and test vectors of its rules.

The program starts inside a bot's clock, so it imports only the engine and the standard library.
"""
