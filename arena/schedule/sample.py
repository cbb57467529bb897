"""Seats bots to meet their quotas, preferring those that have played least, then met least."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import repeat
from math import gcd, lcm

import numpy as np

from arena.schedule.counts import GameCounts
from arena.schedule.field import Counts, Field, Seated
from arena.schedule.interleave import interleave
from arena.schedule.quotas import Quota

_NEVER = 1 << 56
_TIES = 1 << 10
_SEATS_IN_A_ROUND = 64


def sample(
    field: Field, counts: GameCounts, quotas: Sequence[Quota]
) -> Iterator[tuple[Quota, Seated]]:
    """Seat the quotas in turn, a *lap* at a time: the fewest deals that give bots equal games.

    What is left of each quota comes last, in the order in which the quotas were allotted, so each
    remainder goes to the bots that the others left out.
    """
    rotation = max((quota.games_a_deal for quota in quotas), default=1)
    seating, quotas = _Seating(field, deepcopy(counts), rotation), deepcopy(quotas)
    laps = []
    for quota in quotas:
        sides = field.sides(quota.form.players)
        lap = lcm(*(len(bots) // gcd(len(bots), seats) for bots, seats in sides if seats))
        laps.append((quota.deals // lap, repeat([(quota, lap)], quota.deals // lap)))
    for ((quota, lap),) in interleave(laps):
        yield from ((quota, table) for table in seating.tables(quota, lap))
    for quota in quotas:
        yield from ((quota, table) for table in seating.tables(quota, quota.deals))


class _Seating:
    def __init__(self, field: Field, counts: GameCounts, rotation: int) -> None:
        self._field = field
        self._counts = counts
        self._totals = counts.total()
        self._rotation = rotation
        self._teams = np.array(field.teams)
        self._teammates = (self._teams[:, None] == self._teams) * _NEVER
        self._is_challenger = np.isin(np.arange(len(field)), field.challengers)
        self._bits = np.random.PCG64(0)  # NumPy keeps this stream stable, unlike its distributions

    def tables(self, quota: Quota, deals: int) -> Iterator[Seated]:
        """Take this many deals out of the quota, in *rounds* in which no bot plays twice."""
        games = self._counts.games[quota.form]
        tables: list[list[int]] = []
        games_before: dict[int, int] = {}
        for _ in range(deals):
            table = self._choose(quota, games)
            full = len(games_before) >= _SEATS_IN_A_ROUND
            if full or not games_before.keys().isdisjoint(table):
                yield from self._mix(tables, games_before)
                tables, games_before = [], {}
            tables.append(table)
            self._meet(np.array([table]), 1)
            quota.deals -= 1
            for bot in table:
                games_before[bot] = games[bot]
                quota.seats[bot] -= 1
                games[bot] += quota.games_a_deal
                self._totals[bot] += quota.games_a_deal
        yield from self._mix(tables, games_before)

    def _choose(self, quota: Quota, games: Counts) -> list[int]:
        """Choose one table. A team that needs every remaining deal is seated first."""
        # Overall leads only count once they are large, or they would decide every table alike.
        lead = self._totals - self._totals[quota.seats > 0].min() - self._rotation
        claims = np.where(quota.seats, games * _TIES + lead.clip(0, _TIES - 1), _NEVER)
        cost = self._bits.random_raw(len(claims)).astype(np.int64) % _TIES
        table: list[int] = []

        def seat(candidates: Counts) -> None:
            best = (candidates == candidates[candidates.argmin()]).nonzero()[0]
            bot = int(best[cost[best].argmin()])
            table.append(bot)
            np.add(cost, self._counts.meetings[bot] * _TIES, out=cost)
            np.maximum(claims, self._teammates[bot], out=claims)

        if self._field.challengers:
            seat(np.where(self._is_challenger, claims, _NEVER))
            claims[self._is_challenger] = _NEVER
        for team in (np.bincount(self._teams, quota.seats) == quota.deals).nonzero()[0]:
            if team not in self._teams[table]:
                seat(np.where(self._teams == team, claims, _NEVER))
        for _ in range(self._field.seats(quota.form.players) - len(table)):
            seat(claims)
        return table

    def _mix(self, tables: list[list[int]], games: dict[int, int]) -> Iterator[Seated]:
        """Swap bots with equal games between the tables of a round, while that evens meetings."""
        if len(tables) < 2:
            return map(tuple, tables)
        grid = np.array(tables)
        bots = grid.ravel()
        self._meet(grid, -1)
        kinds = np.array([games[bot] for bot in bots.tolist()]) * 2 + self._is_challenger[bots]
        pairs = np.ix_(bots, bots)
        cost = _cost(self._counts.meetings[pairs]) + self._teammates[pairs]
        np.fill_diagonal(cost, 0)
        grid = bots[_swap(cost, kinds, grid.shape[1])].reshape(grid.shape)
        self._meet(grid, 1)
        return map(tuple, grid.tolist())

    def _meet(self, tables: Counts, times: int) -> None:
        self._counts.meetings[tables[:, :, None], tables[:, None, :]] += times
        self._counts.meetings[tables, tables] = 0


def _cost(meetings: Counts) -> Counts:
    """The cost of seating two bots together once more. It is steepest far from the average."""
    lead = np.clip(8 * meetings - 8 * meetings.sum() // meetings.size, -10_000, 10_000)
    cost: Counts = lead**3 + 64 * lead
    return cost


def _swap(cost: Counts, kinds: Counts, width: int) -> Counts:
    """The seating, at tables of `width`, once no swap of two bots of one kind lowers the cost."""
    order = np.arange(len(cost))
    table = order // width
    barred = ((kinds[:, None] != kinds) | (table[:, None] == table)) * _NEVER
    while True:
        at_table = np.add.reduceat(cost, np.arange(0, len(cost), width), axis=1)[:, table]
        moving = at_table - cost - at_table.diagonal()[:, None]  # one bot into the other's seat
        change = moving + moving.T + barred
        one, other = divmod(int(change.argmin()), len(cost))
        if change[one, other] >= 0:
            return order
        order[[one, other]] = order[[other, one]]
        cost[[one, other]] = cost[[other, one]]
        cost[:, [one, other]] = cost[:, [other, one]]
