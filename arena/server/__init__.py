"""`arena serve`: a league with accounts, uploads, a ladder and finals that run by the clock."""
