"""Checks all that a results file holds, and each stored game against the rules."""

import sys
from collections.abc import Iterator
from itertools import pairwise

from arena.inputs.paths import RESULTS_FILE
from arena.matches.identity import game_id
from arena.matches.match import forfeits, rank_forfeits_last
from arena.matches.replay import ReplayError
from arena.store.damage import Damage, find_damage
from arena.store.reader import Results, StoredGame
from arena.store.row_counts import missing_rows
from arena.store.schema import format_of
from powergrid._editions import RULES_VERSIONS

_REQUIRED_SETTINGS = {1: ("season", "history", "reached", "sources", "file"), 2: ("season", "file")}

# Each query gives 0 unless its sentence is true.
_CONTRADICTIONS = {
    "two games have the same number in the schedule": """
        SELECT count(number) - count(DISTINCT number) FROM games""",
    "a game has a number beyond the end of the schedule": """
        SELECT count() FROM games
        WHERE number > (SELECT json_extract(value, '$.games') FROM league WHERE key = 'season')""",
    "an annulled game does not match its ruling": """
        SELECT count() FROM games LEFT JOIN rulings ON rulings.id = annulled
            AND kind IN ('annul', 'restore')
        WHERE (annulled IS NOT NULL OR instr(games.id, '-'))
            AND (number IS NOT NULL OR games.id NOT GLOB '*-' || coalesce(rulings.id, ''))""",
}
_WITHOUT_A_DEAL = """
    SELECT 1 FROM games LEFT JOIN deals ON deals.deal = games.deal
        AND games.number - deals.number BETWEEN 0 AND deals.games - 1
    WHERE +games.number IS NOT NULL AND key IS NULL"""
# A map is stored only with a game, and an annulment only with the games that it annuls.
_SIGNS_OF_MISSING_GAMES = """
    SELECT 1 FROM maps WHERE hash NOT IN (SELECT map_hash FROM games) UNION
    SELECT 1 FROM rulings WHERE kind = 'annul'
        AND id NOT IN (SELECT annulled FROM games WHERE annulled IS NOT NULL)"""


def find_flaws(results: Results) -> Iterator[Damage]:
    """All that is wrong with the results, with at most one flaw for each game.

    Raises `InputError` if the file is too broken to be checked.
    """
    damage = find_damage(results.database, results.folder / RESULTS_FILE)
    by_game = {found.game: found for found in reversed(damage) if found.game is not None}
    general = [found for found in damage if found.game is None]
    if general:  # the other checks rely on the league's settings and rulings
        yield from (*general, *by_game.values())
        return
    yield from map(Damage, _missing(results))
    yield from map(Damage, _contradictions(results))
    for game in results.game_ids():
        by_game.pop(game, None)
        try:
            results.logs(game)
            flaw = _flaw_in(game, results.game(game))
        except ReplayError as error:
            flaw = str(error)
        if flaw is not None:
            yield Damage(flaw, game)
    yield from by_game.values()


def _missing(results: Results) -> Iterator[str]:
    missing = list(missing_rows(results.database))
    yield from missing
    if not missing and format_of(results.database) == 1 and _lacks_its_last_games(results):
        yield "the games that were stored last are missing"


def _lacks_its_last_games(results: Results) -> bool:
    """Deleting those leaves no gap in the rowids, so in format 1 only these signs tell."""
    execute, history = results.database.execute, results.setting("history")
    reached = [stage["reached"] for stage in history["stages"]] if history else []
    if execute(_SIGNS_OF_MISSING_GAMES).fetchone():
        return True
    # If the league was never changed or ruled on, a game that it once reached still counts.
    query = """SELECT coalesce(max(number), 0), count() = count(number),
        NOT EXISTS (SELECT 1 FROM rulings) FROM games"""
    last, all_count, no_rulings = execute(query).fetchone()
    return bool(len(reached) == 1 and all_count and no_rulings and reached[0] > last)


def _contradictions(results: Results) -> Iterator[str]:
    required = _REQUIRED_SETTINGS[format_of(results.database)]
    absent = [key for key in required if results.setting(key) is None]
    if results.game_ids():
        yield from (f"the league's setting '{key}' is missing" for key in absent)
    settings = """SELECT count(DISTINCT conditions) FROM games
        WHERE number > ? AND number <= ? AND json_valid(conditions)"""
    for stage in pairwise([0, *results.summary().last_games(), sys.maxsize]):
        if results.database.execute(settings, stage).fetchone()[0] > 1:
            yield "the games that count were not all played under the same settings"
    for sentence, query in _CONTRADICTIONS.items():
        if results.database.execute(query).fetchone()[0]:
            yield sentence
    if format_of(results.database) > 1:
        if results.database.execute(_WITHOUT_A_DEAL).fetchone():
            yield "a game that counts is not where the stored deals put it"
        try:
            results.events()
        except (ValueError, TypeError, LookupError, RecursionError):
            yield "a stored event cannot be read"


def _flaw_in(game: str, stored: StoredGame) -> str | None:
    """A game that was played under other rules fails only if today's rules give another game."""
    try:
        flaw = _compare(game, stored)
    except ReplayError as error:
        flaw = str(error)
    then, now = stored.rules_version, RULES_VERSIONS.get(stored.replay.setup.map.rules)
    if flaw is None or now in (then, None):
        return flaw
    return f"{flaw} (it was played under rules version {then}, and this release has version {now})"


def _compare(game: str, stored: StoredGame) -> str | None:
    setup = stored.replay.setup
    result, rounds = stored.replay.play()
    result = rank_forfeits_last(result, stored.faults)
    if any(fault.decision > len(stored.replay.moves) for fault in stored.faults):
        return "it has a fault after its last move"
    for row in stored.rows:
        expected = row._replace(
            players=len(setup.order),
            start=setup.order.index(row.seat) + 1,
            rank=result.ranks[row.seat],
            forfeit=int(row.seat in forfeits(stored.faults)),
            powered=result.powered[row.seat],
            money=result.money[row.seat],
            cities=result.cities[row.seat],
            rounds=rounds,
            at_round_limit=int(result.at_round_limit),
        )
        for column, found, right in zip(row._fields, row, expected, strict=True):
            if found != right:
                return f"seat {row.seat} is stored with {column} {found}; the moves give {right}"
    seated = [(row.bot, row.version) for row in stored.rows]
    first = stored.rows[0]
    if (
        game_id(first.deal, first.map, seated, stored.conditions, stored.rules_version)
        != game.partition("-")[0]
    ):
        return "its id does not follow from its deal, its map, its bots and its settings"
    return None
