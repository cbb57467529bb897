"""Plays a new bot against an old one on paired deals, for as long as it is asked to."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product, takewhile
from random import Random
from typing import NamedTuple

from arena.bots.program import Program
from arena.matches.conditions import Conditions, Launch
from arena.matches.deals import deal_setup, make_match
from arena.matches.map_settings import MapSettings
from arena.matches.match import Fault, Match
from arena.referee.game import play_match
from arena.workers.process import Worker, share_out, suspecting_bots

_DEALS_A_PROCESS = 10


class PairedDeals(NamedTuple):
    new: Program
    old: Program
    opponents: Sequence[Program]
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
        for new, old in (seats, seats[::-1]):
            seated[new], seated[old] = self.new, self.old
            # One id, so that each seat has the same seed in both games.
            match = make_match(
                self.secret, f"deal{number}", lambda: setup, (*seated,), self.conditions
            )
            yield match._replace(launch=self.launch), new, old


class Pair(NamedTuple):
    """The two games of a deal."""

    ranks: list[tuple[int, int]]
    """The new bot's and the old bot's, in each."""
    new_faults: list[Fault]
    old_faults: list[Fault]


async def play_deals(
    deals: PairedDeals, most: int, workers: Sequence[Worker], take: Callable[[Pair], bool]
) -> None:
    """`take` is given the deals in the order in which they were dealt, until it returns False."""
    played: dict[int, Pair] = {}
    taken, wanted = 0, True

    async def play(worker: Worker, numbers: range) -> None:
        nonlocal taken, wanted
        pairs = {number: Pair([], [], []) for number in numbers}
        for games in zip(*map(deals.deal, numbers), strict=True):
            for pair, (match, new, old) in zip(pairs.values(), games, strict=True):
                if not wanted:
                    return
                with suspecting_bots(match):
                    record = await worker.do(partial(play_match, match))
                pair.ranks.append((record.result.ranks[new], record.result.ranks[old]))
                pair.new_faults.extend(fault for fault in record.faults if fault.seat == new)
                pair.old_faults.extend(fault for fault in record.faults if fault.seat == old)
        played.update(pairs)
        while wanted and taken in played:
            wanted = take(played.pop(taken))
            taken += 1

    # No process plays a deal twice, so the first games of several deals go before their second.
    step = _DEALS_A_PROCESS if deals.launch.reuses else 1
    lots = (range(first, min(first + step, most)) for first in range(0, most, step))
    await share_out(workers, takewhile(lambda _: wanted, lots), play)
