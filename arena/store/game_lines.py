"""Stored games as lines of JSON, for `arena export`, the site's download and the server's API."""

import json

from arena.matches.public_setup import public_setup
from arena.store.reader import StoredGame
from powergrid import GameRecord, Result
from powergrid._game_record import RecordedFault


def game_record(stored: StoredGame) -> GameRecord:
    """The record has no more than the game's page on a site shows. Raises `ReplayError`."""
    rows, first = stored.rows, stored.rows[0]
    scores = [(row.rank, row.powered, row.money, row.cities) for row in rows]
    ranks, powered, money, cities = zip(*scores, strict=True)
    return GameRecord(
        setup=public_setup(stored.replay),
        moves=stored.replay.moves,
        game=first.game,
        deal=first.deal,
        map_id=first.map,
        rules_version=stored.rules_version,
        bots=tuple(row.bot for row in rows),
        versions=tuple(row.version for row in rows),
        notes=stored.replay.notes,
        faults=tuple(
            RecordedFault(fault.seat, fault.decision, fault.cause.value, fault.forfeit)
            for fault in stored.faults
        ),
        result=Result(ranks, powered, money, cities, bool(first.at_round_limit)),
        rounds=first.rounds,
    )


def json_line(stored: StoredGame) -> str:
    """The record as one line of ASCII, with its line end. Raises `ReplayError`."""
    return json.dumps(game_record(stored)._encode(), separators=(",", ":")) + "\n"
