"""Turns a schedule's tables into matches: the deal, the seats, the seeds and the identities."""

import base64
import hashlib
import hmac
import json
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from arena.bots.program import Program
from arena.league.schedule import Schedule, Table
from arena.referee.match import Conditions, Match
from powergrid import RULES_VERSION, Setup

SECRET_BYTES = 16


class Fixture(NamedTuple):
    """A match, and where it stands in its league."""

    number: int
    """Its place in the schedule, from 1."""
    deal: str
    map: str
    match: Match


def secret_from_seed(seed: str) -> bytes:
    return hashlib.sha256(seed.encode(errors="backslashreplace")).digest()[:SECRET_BYTES]


def fixtures(
    schedule: Schedule, programs: Mapping[str, Program], conditions: Conditions, secret: bytes
) -> Iterator[Fixture]:
    number = 0
    for table in schedule:
        for deal, match in _matches(table, programs, conditions, secret):
            number += 1
            yield Fixture(number, deal, table.map, match)


def game_id(
    deal: str,
    map_id: str,
    seated: Sequence[tuple[str, str]],
    conditions: Conditions,
    rules_version: int,
) -> str:
    """A game's identity, from all that decides it. `seated` is each seat's name and version."""
    facts = json.dumps([deal, map_id, seated, conditions._asdict(), rules_version])
    return _identifier("g", hashlib.sha256(facts.encode()).digest())


def deal_setup(secret: bytes, map_id: str, players: int, *facts: object) -> Setup:
    return Setup.deal(map_id, players, int.from_bytes(_keyed(secret, "deal", map_id, *facts)))


def bot_seed(secret: bytes, game: str, seat: int) -> int:
    return int.from_bytes(_keyed(secret, "bot seed", game, seat)[:4])


def _matches(
    table: Table, programs: Mapping[str, Program], conditions: Conditions, secret: bytes
) -> Iterator[tuple[str, Match]]:
    players = len(table.bots)
    facts = sorted((bot, programs[bot].version) for bot in table.bots), table.cycle
    deal = _identifier("d", _keyed(secret, "deal id", table.map, *facts))
    setup = deal_setup(secret, table.map, players, *facts)
    seated = [programs[table.bots[setup.order.index(seat)]] for seat in range(players)]
    for _ in range(table.games):
        game = game_id(
            deal, table.map, [(p.name, p.version) for p in seated], conditions, RULES_VERSION
        )
        seeds = tuple(bot_seed(secret, game, seat) for seat in range(players))
        yield deal, Match(game, setup, tuple(seated), seeds, conditions)
        seated.insert(0, seated.pop())


def _keyed(secret: bytes, *facts: object) -> bytes:
    """Each use has its own hash, so no id or seed says anything about a deck."""
    return hmac.digest(secret, json.dumps(facts).encode(), "sha256")


def _identifier(letter: str, digest: bytes) -> str:
    """A letter leads, so that no spreadsheet takes it for a number."""
    return letter + base64.b32encode(digest).decode().lower()[:13]
