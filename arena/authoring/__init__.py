"""The work of the commands that write, test and submit a bot, as functions that return data."""
