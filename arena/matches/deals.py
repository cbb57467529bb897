"""Turns a schedule's tables into matches: the deal, the seats, the seeds and the identities."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from typing import NamedTuple

from arena.matches.conditions import Conditions
from arena.matches.identity import deal_id, game_id, keyed_hash, map_fingerprint, stored_conditions
from arena.matches.map_settings import MapSettings
from arena.matches.match import BotId, Match
from arena.schedule import Table
from powergrid import Setup
from powergrid._editions import RULES_VERSIONS

SECRET_BYTES = 16


class Deal(NamedTuple):
    """A table as a league hands it out and stores it."""

    key: int
    """Its place among all the deals that the league has stored, from 1."""
    revision: int
    table: Table
    number: int | None
    """The number of its first game, or None if it is not in the schedule now."""
    id: str = ""
    games: Sequence[str] = ()
    """The id of each of its games."""
    settings: str = ""
    """The `Dealer.settings` under which these ids were made."""


@dataclass(frozen=True)
class ScheduledGame:
    """A game, and where it stands in its league."""

    number: int
    """Its place in the schedule, from 1."""
    id: str
    deal: str
    map: str
    bots: tuple[BotId, ...]
    """The bots, by seat."""
    prepare: Callable[[], Match] = field(compare=False)

    @cached_property
    def match(self) -> Match:
        """The match, which is dealt only when it is asked for."""
        return self.prepare()


class Dealer:
    def __init__(
        self,
        secret: bytes,
        maps: Mapping[str, MapSettings],
        bots: Mapping[str, BotId],
        conditions: Conditions,
        stage: int = 0,
    ) -> None:
        self._stage = (stage,) if stage else ()  # The first stage has the deals of a plain league.
        self._secret, self._maps, self._bots, self._conditions = secret, maps, bots, conditions
        self._fingerprints = {name: map_fingerprint(maps[name]) for name in maps}
        self._rules = {name: RULES_VERSIONS[maps[name].edition] for name in maps}
        terms = stored_conditions(conditions)
        self.settings = {
            name: keyed_hash(secret, "settings", fingerprint, terms, self._rules[name]).hex()[:16]
            for name, fingerprint in self._fingerprints.items()
        }
        """For each map, a hash of all that decides the ids of a table's games, beside the table."""

    def games(self, table: Table, first_number: int) -> list[ScheduledGame]:
        secret, terms, players = self._secret, self._conditions, len(table.bots)
        bots = sorted((name, self._bots[name].version) for name in table.bots)
        facts = self._fingerprints[table.map], bots, table.cycle, *self._stage
        deal, games = deal_id(secret, *facts), []
        setup = cache(partial(deal_setup, secret, self._maps[table.map], players, *facts))
        order = _opening_order(secret, players, *facts)
        seated = tuple(self._bots[table.bots[order.index(seat)]] for seat in range(players))
        for number in range(first_number, first_number + table.games):
            game = game_id(deal, table.map, seated, terms, self._rules[table.map])
            prepare = partial(make_match, secret, game, setup, seated, terms, deal)
            games.append(ScheduledGame(number, game, deal, table.map, seated, prepare))
            seated = seated[-1:] + seated[:-1]
        return games


def secret_from_seed(seed: str) -> bytes:
    return hashlib.sha256(seed.encode(errors="backslashreplace")).digest()[:SECRET_BYTES]


def make_match(
    secret: bytes,
    game: str,
    setup: Callable[[], Setup],
    seated: tuple[BotId, ...],
    conditions: Conditions,
    deal: str = "",
) -> Match:
    seeds = (keyed_hash(secret, "bot seed", game, seat)[:4] for seat in range(len(seated)))
    return Match(game, setup(), seated, tuple(map(int.from_bytes, seeds)), conditions, deal=deal)


def single_match(
    seed: str, map_settings: MapSettings, seated: tuple[BotId, ...], conditions: Conditions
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
