"""What an author does with a bot, as functions that return data."""
