"""Plays a new bot against an old one on paired deals, for as long as it is asked to."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from random import Random
from typing import NamedTuple

import trio

from arena.matches.conditions import Conditions, Launch
from arena.matches.deals import deal_setup, make_match
from arena.matches.map_settings import MapSettings
from arena.matches.match import BotId, Fault, Match
from arena.workers.pool import Pool

_WINDOW = 20
"""How many games wait for a worker.

No process plays a deal twice, so a larger window spares launches, but it delays the verdict.
"""


class PairedDeals(NamedTuple):
    new: BotId
    old: BotId
    opponents: Sequence[BotId]
    maps: Sequence[MapSettings]
    players: Sequence[int]
    conditions: Conditions
    secret: bytes
    launch: Launch

    def deal(self, number: int) -> Iterator[tuple[Match, int, int]]:
        """Its two games, each with the seats of the new bot and of the old."""
        tables = list(product(self.players, self.maps))
        players, map_settings = tables[number % len(tables)]
        setup = deal_setup(self.secret, map_settings, players, number)
        draw = Random(self.secret + number.to_bytes(8))
        seated = draw.sample([*self.opponents] * -(-players // len(self.opponents)), players)
        seats = draw.sample(range(players), 2)
        name = f"deal{number}"
        for new, old in (seats, seats[::-1]):
            seated[new], seated[old] = self.new, self.old
            # One id, so that each seat has the same seed in both games.
            match = make_match(self.secret, name, lambda: setup, (*seated,), self.conditions, name)
            yield match._replace(launch=self.launch), new, old


class Pair(NamedTuple):
    """The two games of a deal."""

    ranks: list[tuple[int, int]]
    """The new bot's and the old bot's, in each."""
    new_faults: list[Fault]
    old_faults: list[Fault]


async def play_deals(
    deals: PairedDeals, most: int, pool: Pool, take: Callable[[Pair], bool]
) -> None:
    """`take` is given the deals in the order in which they were dealt, until it returns False."""
    pairs = defaultdict[int, Pair](lambda: Pair([], [], []))
    taken = 0

    async def play(game: tuple[int, Match, int, int]) -> None:
        nonlocal taken
        number, match, new, old = game
        played, pair = await pool.play(match, lambda _: match), pairs[number]
        pair.ranks.append((played.result.ranks[new], played.result.ranks[old]))
        pair.new_faults.extend(fault for fault in played.faults if fault.seat == new)
        pair.old_faults.extend(fault for fault in played.faults if fault.seat == old)
        while len(pairs[taken].ranks) == 2 and not wanted.cancel_called:
            if not take(pairs.pop(taken)):
                wanted.cancel()
            taken += 1

    games = ((number, *game) for number in range(most) for game in deals.deal(number))
    with trio.CancelScope() as wanted:
        await pool.for_each(games, play, _WINDOW)
