"""Which games may be shown to bot authors. A replay gives away the deck of its whole deal."""

from arena.store.reader import Results

_QUERY = """
WITH played AS (SELECT deal, count() AS games FROM games WHERE +number IS NOT NULL GROUP BY deal)
SELECT id FROM games WHERE +number IS NOT NULL
    AND deal IN (SELECT deal FROM deals JOIN played USING (deal, games))
"""


def publishable_games(results: Results) -> set[str]:
    """The games that count, and whose deals have no game left to play."""
    return {game for (game,) in results.query("deals", _QUERY)}
