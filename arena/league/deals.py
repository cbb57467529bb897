"""Turns a schedule's tables into matches: the deal, the seats, the seeds and the identities."""

import base64
import hashlib
import hmac
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from itertools import count

from arena.bots.program import Program
from arena.league.schedule import Schedule
from arena.league.venues import Venue
from arena.referee.match import Conditions, Match
from powergrid import RULES_VERSION, Setup

SECRET_BYTES = 16


@dataclass(frozen=True)
class Fixture:
    """A game, and where it stands in its league."""

    number: int
    """Its place in the schedule, from 1."""
    game: str
    deal: str
    map: str
    bots: tuple[str, ...]
    prepare: Callable[[], Match] = field(compare=False)

    @cached_property
    def match(self) -> Match:
        """Dealt only when asked for: to carry on with a league, most games need just their ids."""
        return self.prepare()


def secret_from_seed(seed: str) -> bytes:
    return hashlib.sha256(seed.encode(errors="backslashreplace")).digest()[:SECRET_BYTES]


def fixtures(
    schedule: Schedule,
    venues: Mapping[str, Venue],
    programs: Mapping[str, Program],
    conditions: Conditions,
    secret: bytes,
) -> Iterator[Fixture]:
    fingerprints = {name: venue.fingerprint() for name, venue in venues.items()}
    numbers = count(1)
    for table in schedule:
        players = len(table.bots)
        entries = sorted((bot, programs[bot].version) for bot in table.bots)
        facts = fingerprints[table.map], entries, table.cycle
        deal = _identifier("d", _keyed(secret, "deal id", *facts))
        setup = cache(partial(deal_setup, secret, venues[table.map], players, *facts))
        order = _opening_order(secret, players, *facts)
        seated = tuple(programs[table.bots[order.index(seat)]] for seat in range(players))
        for _ in range(table.games):
            versions = [(program.name, program.version) for program in seated]
            game = game_id(deal, table.map, versions, conditions, RULES_VERSION)
            prepare = partial(make_match, secret, game, setup, seated, conditions)
            yield Fixture(next(numbers), game, deal, table.map, tuple(table.bots), prepare)
            seated = seated[-1:] + seated[:-1]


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


def make_match(
    secret: bytes,
    game: str,
    setup: Callable[[], Setup],
    seated: tuple[Program, ...],
    conditions: Conditions,
) -> Match:
    seeds = (_keyed(secret, "bot seed", game, seat)[:4] for seat in range(len(seated)))
    return Match(game, setup(), seated, tuple(map(int.from_bytes, seeds)), conditions)


def single_match(
    seed: str, venue: Venue, seated: tuple[Program, ...], conditions: Conditions
) -> Match:
    """A game outside any league."""
    secret = secret_from_seed(seed)
    setup = partial(deal_setup, secret, venue, len(seated))
    return make_match(secret, "play", setup, seated, conditions)


def deal_setup(secret: bytes, venue: Venue, players: int, *facts: object) -> Setup:
    seed = int.from_bytes(_keyed(secret, "deal", venue.id, *facts))
    setup = venue.deal(players, map_seed(secret, venue.id, *facts), seed)
    return setup._replace(order=_opening_order(secret, players, *facts))


def map_seed(secret: bytes, map_id: str, *facts: object) -> int:
    return int.from_bytes(_keyed(secret, "map", map_id, *facts))


def _opening_order(secret: bytes, players: int, *facts: object) -> tuple[int, ...]:
    return tuple(sorted(range(players), key=lambda seat: _keyed(secret, "order", seat, *facts)))


def _keyed(secret: bytes, *facts: object) -> bytes:
    """Each use has its own hash, so no id or seed says anything about a deck."""
    return hmac.digest(secret, json.dumps(facts).encode(), "sha256")


def _identifier(letter: str, digest: bytes) -> str:
    """A letter leads, so that no spreadsheet takes it for a number."""
    return letter + base64.b32encode(digest).decode().lower()[:13]
