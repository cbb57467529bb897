"""What a run needs to know of the games that are already stored."""

import json
from collections.abc import Collection, Iterator
from typing import NamedTuple

from arena.matches.conditions import Conditions
from arena.matches.identity import stored_conditions
from arena.matches.match import BotId, Cause
from arena.store.reader import Results

_SEAT_RESULTS = """
SELECT {{}}, iif(forfeit, (SELECT cause FROM faults WHERE {0} AND forfeit), NULL),
    decisions - iif(forfeit, (SELECT count() FROM faults WHERE {0} AND decision > 0), 0)
FROM games CROSS JOIN seats ON game = id WHERE {{}} ORDER BY games.rowid
""".format("(faults.game, faults.seat) = (seats.game, seats.seat)")


class SeatResult(NamedTuple):
    """One bot's part in one game."""

    bot: str
    forfeit: str | None
    """The `Cause` of its forfeit, if it had one."""
    moves: int
    """How many moves it made itself, if it forfeited."""


def seats_of(results: Results, game: str) -> Iterator[SeatResult]:
    query = _SEAT_RESULTS.format("bot", "id = ?")
    return map(SeatResult._make, results.database.execute(query, (game,)))


def annulled_games(results: Results) -> set[str]:
    """The first id of each game that has ever been annulled."""
    return {game for (game,) in results.query("annulments", "SELECT game FROM annulments")}


def seats_of_forfeiters(results: Results, causes: Collection[Cause]) -> Iterator[SeatResult]:
    """The counted games, in order of play, of each bot that has forfeited by such a cause."""
    query = """SELECT DISTINCT bot FROM faults JOIN seats USING (game, seat)
        WHERE faults.forfeit AND cause IN (SELECT value FROM json_each(?))"""
    if bots := [bot for (bot,) in results.database.execute(query, (json.dumps([*causes]),))]:
        chosen = "+number AND +bot IN (SELECT value FROM json_each(?))"
        query = _SEAT_RESULTS.format(results.rated_name(), chosen)
        yield from map(SeatResult._make, results.database.execute(query, (json.dumps(bots),)))


def played_under(
    results: Results, games: Collection[str]
) -> Iterator[tuple[Conditions, list[BotId]]]:
    """The conditions and the bots of each of these games."""
    query = """SELECT conditions, json_group_object(bot, version) FROM games JOIN seats ON game = id
        WHERE id IN (SELECT value FROM json_each(?)) GROUP BY id"""
    for conditions, seats in results.database.execute(query, (json.dumps([*games]),)):
        yield (
            Conditions(**json.loads(conditions)),
            sorted(map(BotId._make, json.loads(seats).items())),
        )


def versions_played(results: Results, conditions: Conditions) -> set[str]:
    """The versions that have finished a game under these conditions."""
    query = """SELECT DISTINCT version FROM games CROSS JOIN seats ON game = id
        WHERE conditions = ? AND NOT forfeit"""
    found = results.database.execute(query, (json.dumps(stored_conditions(conditions)),))
    return {version for (version,) in found}
