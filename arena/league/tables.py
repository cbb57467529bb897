"""Picks the bots for tables of one size: all combinations, or an even sample of them."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from itertools import combinations, permutations, product
from random import Random

Bots = tuple[str, ...]
Teams = Mapping[str, Hashable]
"""Each bot's team. Bots of one team never share a table."""


def count_tables(teams: Teams, players: int) -> int:
    ways = [1] + [0] * players  # to seat each number of bots, from the teams seen so far
    for members in Counter(teams.values()).values():
        for seated in range(players, 0, -1):
            ways[seated] += ways[seated - 1] * members
    return ways[players]


def every_table(teams: Teams, players: int) -> Iterator[Bots]:
    members: dict[Hashable, list[str]] = {}
    for bot in sorted(teams):
        members.setdefault(teams[bot], []).append(bot)
    for chosen in combinations(members.values(), players):
        for bots in product(*chosen):
            yield tuple(sorted(bots))


class Tally:
    """Counts what has been scheduled, so as to choose what evens it out."""

    def __init__(self, teams: Teams) -> None:
        self._teams = teams
        self._games = Counter[str]()
        self._meetings = Counter[tuple[str, str]]()
        self._places = Counter[tuple[str, int, int]]()  # by bot, table size and opening place
        self._random = Random(0)  # only breaks ties, so that no name is favoured

    def count(self, bots: Bots, games: int) -> None:
        self._games.update(dict.fromkeys(bots, games))
        self._meetings.update(permutations(bots, 2))

    def even_tables(self, players: int) -> Iterator[Bots]:
        """Tables that never repeat, of the bots that have played least, then met least."""
        used, seated = set[Bots](), Counter[str]()
        while True:
            bots = sorted(self._teams)
            self._random.shuffle(bots)
            table = next(t for t in self._fill((), bots, players, seated) if t not in used)
            used.add(table)
            seated.update(table)
            yield table

    def even_places(self, bots: Bots) -> Bots:
        """The bots in the opening order that gives them the places that they have had least."""

        def places(order: Bots) -> list[tuple[str, int, int]]:
            return [(bot, len(order), place) for place, bot in enumerate(order)]

        order = min(
            permutations(self._random.sample(bots, len(bots))),
            key=lambda order: sum(map(self._places.__getitem__, places(order))),
        )
        self._places.update(places(order))
        return order

    def _fill(
        self, table: Bots, bots: list[str], players: int, seated: Counter[str]
    ) -> Iterator[Bots]:
        """Every way to complete `table` from `bots`, the most needed bots first."""
        if len(table) == players:
            yield tuple(sorted(table))
            return
        if len({self._teams[bot] for bot in bots}) < players - len(table):
            return
        ranked = sorted(
            bots,
            key=lambda bot: (
                self._games[bot] + seated[bot],
                sum(self._meetings[bot, other] for other in table),
            ),
        )
        for place, bot in enumerate(ranked):
            rest = [
                other for other in ranked[place + 1 :] if self._teams[other] != self._teams[bot]
            ]
            yield from self._fill((*table, bot), rest, players, seated)
