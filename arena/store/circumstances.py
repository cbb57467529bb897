"""Counts that show how a league's games came to be played, for the notes under its standings."""

import json
from typing import NamedTuple

from arena.matches.conditions import Enforcement
from arena.matches.match import Cause
from arena.store.reader import Results

_COUNTED_FAULTS = """
faults JOIN seats USING (game, seat) JOIN games ON id = game WHERE number IS NOT NULL AND cause = ?
"""


class StoredRuling(NamedTuple):
    kind: str
    bot: str
    reason: str
    day: str
    games: int
    """How many games it annulled or restored."""
    game: str | None
    """The id of one of those games."""


def enforcements(results: Results) -> list[tuple[Enforcement, int]]:
    """Each way in which bots were held in, with how many counted games it had."""
    query = "SELECT enforcement, count() FROM games WHERE +number IS NOT NULL GROUP BY 1"
    return [(Enforcement(**json.loads(how)), n) for how, n in results.database.execute(query)]


def timeouts_without_evidence(results: Results) -> int:
    """How many timeouts happened on a host that cannot show whether it was overloaded."""
    query = f"SELECT enforcement, count() FROM {_COUNTED_FAULTS} GROUP BY enforcement"
    found = results.database.execute(query, (Cause.TIMEOUT,))
    return sum(count for how, count in found if not json.loads(how)["overload"])


def unlaunched(results: Results) -> list[tuple[str, int, str]]:
    """Each bot that forfeited games without being launched, with their number and the reason."""
    query = f"SELECT bot, count(), min(detail) FROM {_COUNTED_FAULTS} GROUP BY bot"
    return results.database.execute(query, (Cause.NOT_LAUNCHED,)).fetchall()


def versions(results: Results) -> list[tuple[str, bool]]:
    """For each version that has played, its bot's name and whether any of its games counts."""
    # The plus keeps SQLite from the index by bot, which is slower than reading straight on.
    query = """SELECT bot, max(counts) FROM (SELECT DISTINCT +bot AS bot, version,
            game NOT IN (SELECT id FROM games WHERE number IS NULL) AS counts FROM seats)
        GROUP BY bot, version"""
    return results.database.execute(query).fetchall()


def counted_versions(results: Results) -> list[tuple[str, str]]:
    """The name and the version of each bot that has a game that counts."""
    query = """SELECT DISTINCT bot, version FROM games CROSS JOIN seats ON game = id
        WHERE number IS NOT NULL"""
    return results.database.execute(query).fetchall()


def played_again(results: Results) -> int:
    """How many counted games had an earlier try that failed through the host."""
    query = (
        "SELECT count(DISTINCT game) FROM voids JOIN games ON id = game WHERE number IS NOT NULL"
    )
    return int(results.database.execute(query).fetchone()[0])


def left_unplayed(results: Results) -> tuple[int, str]:
    """How many games the latest run gave up on, and one of the reasons."""
    query = "SELECT count(), min(reason) FROM voids WHERE given_up"
    games, reason = results.database.execute(query).fetchone()
    return games, reason


def rulings(results: Results) -> list[StoredRuling]:
    query = """SELECT kind, bot, reason, date(at), count(game), min(game)
        FROM rulings LEFT JOIN annulments ON ruling = id GROUP BY id ORDER BY id"""
    return list(map(StoredRuling._make, results.query("annulments", query)))


def is_annulled(results: Results, game: str) -> bool:
    """Whether a game that had this id is stored as annulled."""
    query = "SELECT 1 FROM games WHERE id > ?1 || '-' AND id < ?1 || '.'"
    return bool(results.database.execute(query, (game.partition("-")[0],)).fetchone())
