"""Turns a schedule's tables into matches: the deal, the seats, the seeds and the identities."""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from itertools import count

from arena.bots.program import Program
from arena.matches.conditions import Conditions
from arena.matches.identity import deal_id, game_id, keyed_hash, map_fingerprint
from arena.matches.map_settings import MapSettings
from arena.matches.match import Match
from arena.schedule import Schedule
from powergrid import Setup
from powergrid._editions import RULES_VERSIONS

SECRET_BYTES = 16


@dataclass(frozen=True)
class ScheduledGame:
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
    maps_by_id: Mapping[str, MapSettings],
    programs: Mapping[str, Program],
    conditions: Conditions,
    secret: bytes,
) -> Iterator[ScheduledGame]:
    fingerprints = {
        name: map_fingerprint(map_settings) for name, map_settings in maps_by_id.items()
    }
    numbers = count(1)
    for table in schedule:
        players = len(table.bots)
        entries = sorted((bot, programs[bot].version) for bot in table.bots)
        facts = fingerprints[table.map], entries, table.cycle
        deal = deal_id(secret, *facts)
        setup = cache(partial(deal_setup, secret, maps_by_id[table.map], players, *facts))
        order = _opening_order(secret, players, *facts)
        seated = tuple(programs[table.bots[order.index(seat)]] for seat in range(players))
        rules = RULES_VERSIONS[maps_by_id[table.map].edition]
        for _ in range(table.games):
            versions = [(program.name, program.version) for program in seated]
            game = game_id(deal, table.map, versions, conditions, rules)
            prepare = partial(make_match, secret, game, setup, seated, conditions)
            yield ScheduledGame(next(numbers), game, deal, table.map, tuple(table.bots), prepare)
            seated = seated[-1:] + seated[:-1]


def make_match(
    secret: bytes,
    game: str,
    setup: Callable[[], Setup],
    seated: tuple[Program, ...],
    conditions: Conditions,
) -> Match:
    seeds = (keyed_hash(secret, "bot seed", game, seat)[:4] for seat in range(len(seated)))
    return Match(game, setup(), seated, tuple(map(int.from_bytes, seeds)), conditions)


def single_match(
    seed: str, map_settings: MapSettings, seated: tuple[Program, ...], conditions: Conditions
) -> Match:
    """A game outside any league."""
    secret = secret_from_seed(seed)
    setup = partial(deal_setup, secret, map_settings, len(seated))
    return make_match(secret, "play", setup, seated, conditions)


def deal_setup(secret: bytes, map_settings: MapSettings, players: int, *facts: object) -> Setup:
    seed = int.from_bytes(keyed_hash(secret, "deal", map_settings.id, *facts))
    setup = map_settings.deal(players, map_seed(secret, map_settings.id, *facts), seed)
    return setup._replace(order=_opening_order(secret, players, *facts))


def map_seed(secret: bytes, map_id: str, *facts: object) -> int:
    return int.from_bytes(keyed_hash(secret, "map", map_id, *facts))


def _opening_order(secret: bytes, players: int, *facts: object) -> tuple[int, ...]:
    return tuple(sorted(range(players), key=lambda seat: keyed_hash(secret, "order", seat, *facts)))
