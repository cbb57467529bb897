"""Which games may be shown to bot authors. A replay gives away the deck of its whole deal."""

import json
from collections.abc import Collection

from arena.store.reader import Results

_QUERY = """
WITH played AS (SELECT deal, count() AS games FROM games WHERE {counted} GROUP BY deal)
SELECT id FROM games WHERE {counted}
    AND deal IN (SELECT deal FROM played JOIN deals USING (deal, games))
"""
_OF_THEIR_DEALS = """
    AND deal IN (SELECT deal FROM games WHERE id IN (SELECT value FROM json_each(?1)))
"""


def publishable_games(results: Results, among: Collection[str] | None = None) -> set[str]:
    """The games that count, and whose deals have no game left to play."""
    counted = "+number IS NOT NULL"
    if among is None:
        return {game for (game,) in results.query("deals", _QUERY.format(counted=counted))}
    query = _QUERY.format(counted=counted + _OF_THEIR_DEALS)
    return {game for (game,) in results.query("deals", query, json.dumps([*among]))} & {*among}
