"""What a league is, what it plays next, and the competition that runs it."""
