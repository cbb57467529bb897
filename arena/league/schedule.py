"""Who meets whom, on which map, how often. Pure: no chance, no bots and no results."""

import heapq
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import comb
from typing import NamedTuple

from arena.league.tables import Tally, count_tables, every_table


class Format(NamedTuple):
    """A map at a table size."""

    map: str
    players: int


class Table(NamedTuple):
    """Some bots, and the one deal that they play."""

    map: str
    bots: tuple[str, ...]
    """In the opening order of the first game."""
    cycle: int
    """Which round robin this belongs to, from 0. No table sits twice on a map in one."""
    games: int
    """How many times the deal is played, each time with every bot one seat further on."""


class Schedule:
    """As many whole round robins as the budget allows, then an even sample of one more.

    `owners` gives each bot's owner: bots with the same one never meet.
    """

    def __init__(
        self,
        owners: Mapping[str, str | None],
        formats: Sequence[Format],
        budget: int | None,
        rotate: str,
    ) -> None:
        self._owners = {bot: (owner, bot if owner is None else "") for bot, owner in owners.items()}
        self._tables = {form: count_tables(self._owners, form.players) for form in formats}
        self._plan(budget, rotated=rotate != "never", whole_deals=rotate == "always")
        if rotate == "auto" and not self._cycles and self._deals_per_pair() < 3:
            self._plan(budget, rotated=False, whole_deals=False)

    @property
    def games(self) -> dict[Format, int]:
        """The games of each format."""
        return {
            form: self._cycles * tables * self._games_a_deal(form) + self._sample[form]
            for form, tables in self._tables.items()
        }

    @property
    def total(self) -> int:
        return sum(self.games.values())

    def deals(self, form: Format) -> int:
        return -(-self.games[form] // self._games_a_deal(form))

    def __iter__(self) -> Iterator[Table]:
        tally = Tally(self._owners)
        for cycle in range(self._cycles):
            yield from self._cycle(cycle, tally, sample=False)
        yield from self._cycle(self._cycles, tally, sample=True)

    def _cycle(self, cycle: int, tally: Tally, *, sample: bool) -> Iterator[Table]:
        """The formats advance side by side, so a league stopped early has some of each."""
        left = {
            form: self._sample[form] if sample else tables * self._games_a_deal(form)
            for form, tables in self._tables.items()
        }
        sources = {
            form: tally.even_tables(form.players)
            if sample
            else every_table(self._owners, form.players)
            for form in left
        }
        totals = left.copy()
        queue = sorted((0.0, -form.players, form) for form in left if left[form])
        while queue:
            *_, form = heapq.heappop(queue)
            bots, games = next(sources[form]), min(left[form], self._games_a_deal(form))
            tally.count(bots, games)
            yield Table(form.map, bots if self.rotated else tally.even_places(bots), cycle, games)
            left[form] -= games
            if left[form]:
                heapq.heappush(queue, (1 - left[form] / totals[form], -form.players, form))

    def _games_a_deal(self, form: Format) -> int:
        return form.players if self.rotated else 1

    def _deals_per_pair(self) -> float:
        meetings = sum(self.deals(form) * comb(form.players, 2) for form in self._tables)
        return meetings / count_tables(self._owners, 2)

    def _plan(self, budget: int | None, *, rotated: bool, whole_deals: bool) -> None:
        self.rotated = rotated
        sizes = {form: self._games_a_deal(form) for form in self._tables}
        caps = {form: tables * sizes[form] for form, tables in self._tables.items()}
        self._cycles, rest = (1, 0) if budget is None else divmod(budget, sum(caps.values()))
        self._sample = _share(rest, sizes, caps)
        rest -= self._sample.total()
        if rest and not (whole_deals and self.total):
            # One more deal: cut short to meet the budget, or whole if it is the league's only one.
            form = min((f for f in caps if self._sample[f] < caps[f]), key=lambda f: (sizes[f], f))
            self._sample[form] += sizes[form] if whole_deals else rest


def _share(budget: int, sizes: Mapping[Format, int], caps: Mapping[Format, int]) -> Counter[Format]:
    """Split the budget evenly in whole deals, leaving less than any format with room could use."""

    def at_level(level: int) -> Counter[Format]:
        return Counter({f: min(caps[f], level - level % size) for f, size in sizes.items()})

    level = bisect_right(range(budget + 1), budget, key=lambda level: at_level(level).total()) - 1
    shares = at_level(level)
    while True:
        # For each sum that one more deal of some formats can make, the formats furthest behind.
        extras: dict[int, tuple[Format, ...]] = {0: ()}
        for form in sorted(sizes, key=lambda form: (shares[form], form), reverse=True):
            if shares[form] < caps[form]:
                for games, forms in list(extras.items()):
                    extras[games + sizes[form]] = (*forms, form)
        best = max(games for games in extras if games <= budget - shares.total())
        if not best:
            return shares
        shares.update({form: sizes[form] for form in extras[best]})
