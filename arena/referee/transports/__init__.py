"""The ways in which the referee talks to a bot's process."""
