"""Counts the faults in games that no longer count, such as those that were annulled."""

from collections import defaultdict
from typing import NamedTuple

from arena.matches.match import Cause
from arena.store.reader import Results


class SetAsideFaults(NamedTuple):
    """A bot's faults of one cause in games that do not count. Annulled games are counted apart."""

    version: str
    cause: Cause
    annulled: bool
    times: int
    games: int


# A bot's present version is that of its games that count, or else that of its latest game.
_QUERY = """
WITH present AS (
    SELECT bot, version, max(games.rowid + (number IS NOT NULL) * (SELECT max(rowid) FROM games))
    FROM games CROSS JOIN seats ON game = id GROUP BY bot
)
SELECT bot, version, cause, annulled IS NOT NULL, count(), count(DISTINCT id)
FROM faults JOIN seats USING (game, seat) JOIN games ON id = game JOIN present USING (bot, version)
WHERE number IS NULL GROUP BY 1, 2, 3, 4 ORDER BY 4 DESC, 3
"""


def set_aside_faults(results: Results) -> defaultdict[str, list[SetAsideFaults]]:
    """The faults of each bot's present version in games that do not count, by the bot's name."""
    found = defaultdict(list)
    for bot, version, cause, annulled, times, games in results.database.execute(_QUERY):
        found[bot].append(SetAsideFaults(version, Cause(cause), bool(annulled), times, games))
    return found
