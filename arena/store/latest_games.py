"""Finds games by the order in which they were stored, for readers who follow a league live."""

from arena.store.reader import Results


def games_after(results: Results, position: int, most: int) -> dict[str, int]:
    """The next games that count, each with its position in the order of storing, from 1."""
    query = "SELECT id, rowid FROM games WHERE rowid > ? AND +number IS NOT NULL ORDER BY 2 LIMIT ?"
    return dict(results.database.execute(query, (position, most)))


def latest_games(results: Results, bot: str, most: int, *, with_fault: bool = False) -> list[str]:
    """The latest games that count of any version of a bot, newest first."""
    query = """SELECT id FROM seats CROSS JOIN games ON id = game
        WHERE bot = ? AND number IS NOT NULL
            AND (NOT ? OR EXISTS (SELECT 1 FROM faults WHERE game = id AND seat = seats.seat))
        ORDER BY games.rowid DESC LIMIT ?"""
    return [game for (game,) in results.database.execute(query, (bot, with_fault, most))]
