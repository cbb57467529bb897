"""Decides how many deals each bot gets in each format, before anyone is seated.

This is arithmetic, so the length of a schedule and each bot's games are known without walking it.
"""

from bisect import bisect_left
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from itertools import product

import numpy as np

from arena.schedule.counts import GameCounts
from arena.schedule.field import Counts, Field
from arena.schedule.settings import Format

# Owners can make equal games impossible, or absurdly costly. A newcomer to a field that just fills
# a table of six needs six times the games played, so only owners can reach this limit.
_CATCH_UP_LIMIT = 10


@dataclass
class Quota:
    """Some deals of one format, and how many of them each bot plays."""

    form: Format
    games_a_deal: int
    deals: int
    seats: Counts


class Allotment:
    """Quotas that add to the games in a `GameCounts`, and leave its bots with equal games."""

    def __init__(
        self, field: Field, counts: GameCounts, games_a_deal: Mapping[Format, int]
    ) -> None:
        self._field = field
        self._teams = np.array(field.teams)
        self._counts = deepcopy(counts)
        self._games_a_deal = games_a_deal
        self._peers = field.peers(max(form.players for form in games_a_deal))
        self.quotas: list[Quota] = []

    def allot(self, games: Mapping[Format, int], budgeted: Mapping[Format, int]) -> None:
        """Add these games, or as many more as it takes to level the bots.

        No bot is left with much less than its share of each format's `budgeted` games.
        """
        played = int(self._counts.total().max())
        forms = sorted(games, key=lambda form: (-form.players, form.map))
        for form in forms:
            step = self._games_a_deal[form]
            deals = games[form] // step
            if self._counts.games[form].any():
                deals = self._deals_to_level(form, deals, budgeted[form] // step)
            self._add(self._by_format(form, deals))
        for form in forms:
            deals, odd_games = divmod(games[form], self._games_a_deal[form])
            if odd_games and deals == sum(q.deals for q in self.quotas if q.form == form):
                self._add(self._by_total(form, odd_games, 1))  # a rotation cut short
        spare_deals = min(played, len(forms) * _CATCH_UP_LIMIT) * len(self._field)
        for group in self._peers:
            if not self._level_overall(group, 0):
                before = deepcopy((self.quotas, self._counts))
                if not self._level_overall(group, spare_deals):  # so the deals would be wasted
                    self.quotas, self._counts = before

    def _add(self, quota: Quota) -> None:
        if not quota.deals:
            return
        self._counts.games[quota.form] += quota.seats * quota.games_a_deal
        for other in self.quotas:
            if (other.form, other.games_a_deal) == (quota.form, quota.games_a_deal):
                other.deals += quota.deals
                other.seats += quota.seats
                return
        self.quotas.append(quota)

    def _by_format(self, form: Format, deals: int) -> Quota:
        """A format's quota. Ties favour the bots that are behind at its size, then overall."""
        counts, step = self._counts, self._games_a_deal[form]
        ties = np.argsort(np.lexsort((counts.total(), counts.total(form.players))))
        return self._quota(form, step, deals, counts.games[form], ties)

    def _by_total(self, form: Format, step: int, deals: int) -> Quota:
        return self._quota(form, step, deals, self._counts.total(), self._counts.games[form])

    def _quota(self, form: Format, step: int, deals: int, games: Counts, ties: Counts) -> Quota:
        """Give each seat to the bot with the fewest `games` whose team is not at every table."""
        bots = len(self._field)
        claims = games * bots + np.argsort(np.argsort(ties, kind="stable"))  # all different
        seats = np.zeros(bots, np.int64)
        for side, width in self._field.sides(form.players):
            if deals and width:
                room = deals - _sum_by_team(seats, self._teams, bots)
                seats[side] = _share_seats(
                    deals * width, claims[side], step * bots, self._teams[side], room
                )
        return Quota(form, step, deals, seats)

    def _deals_to_level(self, form: Format, least: int, budgeted: int) -> int:
        games, step = self._counts.games[form], self._games_a_deal[form]
        peers = self._field.peers(form.players)
        fresh = self._quota(form, step, budgeted, 0 * games, 0 * games).seats * step

        def has_its_share(deals: int) -> bool:
            after = games + self._by_format(form, deals).seats * step
            return all(after[group].min() >= fresh[group].min() - step for group in peers)

        def is_level(deals: int) -> bool:
            after = games + self._by_format(form, deals).seats * step
            return all(np.ptp(after[group]) <= step for group in peers)

        if not has_its_share(least):
            least = bisect_left(range(budgeted), True, lo=least, key=has_its_share)
        most = least + _CATCH_UP_LIMIT * (int(games.max()) * len(games) // form.players // step + 1)
        if is_level(least) or not is_level(most):
            return least
        return bisect_left(range(most), True, lo=least, key=is_level)

    def _level_overall(self, group: list[int], spare_deals: int) -> bool:
        """Try to level a group's totals: move seats between its bots, or else add deals."""
        rotation = max(self._games_a_deal.values())
        while np.ptp((totals := self._counts.total())[group]) > rotation:
            if self._move_seat(group, totals):
                continue
            if not spare_deals:
                return False
            last = group[totals[group].argmin()]
            lag = {f: (g[group] - g[last]).sum() for f, g in self._counts.games.items()}
            form = max(lag, key=lag.__getitem__)
            self._add(self._by_total(form, self._games_a_deal[form], 1))
            spare_deals -= 1
        return True

    def _move_seat(self, group: list[int], totals: Counts) -> bool:
        """Move one seat to a bot that is further behind, in the format where that fits best."""
        ranked = sorted(group, key=totals.__getitem__)
        pairs = [*product(reversed(ranked), ranked[:1]), *product(ranked[-1:], ranked)]
        moves = [
            (self._counts.games[quota.form], giver, taker, quota)
            for giver, taker in pairs
            for quota in self.quotas
            if totals[giver] - totals[taker] > quota.games_a_deal
            and quota.seats[giver]
            and self._has_room(quota, giver, taker)
        ]
        if not moves:
            return False
        games, giver, taker, quota = max(moves, key=lambda m: m[0][m[1]] - m[0][m[2]])
        quota.seats[[giver, taker]] += -1, 1
        games[[giver, taker]] += -quota.games_a_deal, quota.games_a_deal
        return True

    def _has_room(self, quota: Quota, giver: int, taker: int) -> bool:
        team = self._teams == self._teams[taker]
        return bool(team[giver] or quota.seats[team].sum() < quota.deals)


def _share_seats(seats: int, claims: Counts, step: int, teams: Counts, room: Counts) -> Counts:
    """Each bot's seats, if they go one by one to the lowest claim, which then rises by `step`."""

    def below(level: int) -> Counts:
        return np.maximum(0, (level - claims + step - 1) // step)

    def taken(level: int) -> int:
        return int(np.minimum(_sum_by_team(below(level), teams, len(room)), room).sum())

    shares = below(bisect_left(range(int(claims.max()) + seats * step + 1), seats, key=taken))
    for team in np.flatnonzero(_sum_by_team(shares, teams, len(room)) > room):
        members = teams == team
        shares[members] = _share_seats(
            int(room[team]), claims[members], step, teams[members], room + seats
        )
    return shares


def _sum_by_team(values: Counts, teams: Counts, length: int) -> Counts:
    sums = np.zeros(length, np.int64)
    np.add.at(sums, teams, values)
    return sums
