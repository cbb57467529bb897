"""The usual pairing: round robins, and a balanced sample of one for the rest of the budget."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from arena.schedule.budget import Budget
from arena.schedule.counts import GameCounts
from arena.schedule.field import Field, Seated, scrambled
from arena.schedule.interleave import interleave
from arena.schedule.opening_order import count_places, even_places
from arena.schedule.pairing import Pairing
from arena.schedule.quotas import Allotment
from arena.schedule.round_robin import every_table
from arena.schedule.sample import sample
from arena.schedule.settings import Format, ScheduleSettings, Table

_SERIALS_A_REVISION = 10**12


class BalancedPairing(Pairing):
    name = "balanced 1"

    def __init__(self, settings: ScheduleSettings, revision: int, earlier: Sequence[Table]) -> None:
        self._revision = revision
        self._field = Field(settings)
        self._budget = Budget(settings, self._field)
        self.rotated = self._budget.rotated
        self.kept: list[Table] = []
        kept: dict[tuple[str, int], list[tuple[Seated, int]]] = {f: [] for f in settings.formats}
        for table in earlier:
            of_format = kept.get((table.map, len(table.bots)))
            if of_format is not None and (bots := self._field.seated(table.bots)):
                self.kept.append(table)
                of_format.append((bots, table.games))
        self.games = {form: sum(games for _, games in kept[form]) for form in settings.formats}
        self.deals = {form: len(kept[form]) for form in settings.formats}

        self._cycles: dict[Format, int] = {}
        self._sat: dict[Format, Counter[Seated]] = {}  # how many of those cycles a table has had
        self._counts = GameCounts(len(self._field), settings.formats)  # outside those cycles
        for form in settings.formats:
            self._plan_round_robins(form, kept[form], whatever_the_cost=settings.budget is None)
        self._plan_sample(whole_deals=settings.rotate == "always")

    def missing(self) -> Iterator[Table]:
        return even_places(self._unordered(), count_places(self.kept))

    def _plan_round_robins(
        self, form: Format, kept: list[tuple[Seated, int]], *, whatever_the_cost: bool
    ) -> None:
        """Complete as many as fit into the format's share beside the kept games."""
        budget, step = self._budget, self._budget.games_a_deal(form)
        whole = Counter(bots for bots, games in kept if games >= step)

        def deals_missing(cycles: int) -> int:
            return cycles and cycles * budget.tables[form] - sum(
                min(n, cycles) for n in whole.values()
            )

        cycles = budget.cycles
        if not whatever_the_cost:
            room = max(0, budget.games[form] - self.games[form]) // step
            cycles = bisect_right(range(cycles + 1), room, key=deals_missing) - 1
        self._cycles[form] = cycles
        self._count(form, deals_missing(cycles), step)

        sat = self._sat[form] = Counter()
        outside = defaultdict(list)
        for bots, games in kept:
            if cycles and games >= step and sat[bots] < cycles:
                sat[bots] += 1
            else:
                outside[games].append(bots)
        for games, tables in outside.items():
            self._counts.add(form, tables, games)

    def _plan_sample(self, *, whole_deals: bool) -> None:
        budget = self._budget
        steps = {form: budget.games_a_deal(form) for form in self.games}
        wanted, budgeted = {}, {}
        for form, step in steps.items():
            games = max(0, budget.games[form] - self.games[form])
            wanted[form] = games - games % step if whole_deals else games
            budgeted[form] = budget.games[form] - self._cycles[form] * budget.tables[form] * step
        allotment = Allotment(self._field, self._counts, steps)
        allotment.allot(wanted, budgeted)
        self._quotas = allotment.quotas
        for quota in self._quotas:
            self._count(quota.form, quota.deals, quota.games_a_deal)

    def _count(self, form: Format, deals: int, games_a_deal: int) -> None:
        self.deals[form] += deals
        self.games[form] += deals * games_a_deal

    def _unordered(self) -> Iterator[Table]:
        serial = (self._revision + 1) * _SERIALS_A_REVISION
        for cycle in range(max(self._cycles.values())):
            for form, bots in self._round_robin(cycle):
                serial += 1
                games = self._budget.games_a_deal(form)
                yield self._table(form, bots, cycle if self.rotated else serial, games)
        for quota, bots in sample(self._field, self._counts, self._quotas):
            serial += 1
            yield self._table(quota.form, bots, serial, quota.games_a_deal)

    def _round_robin(self, cycle: int) -> Iterator[tuple[Format, Seated]]:
        def runs(form: Format) -> Iterator[list[tuple[Format, Seated]]]:
            for run in every_table(self._field, form.players, f"{form.map} {form.players} {cycle}"):
                yield [(form, bots) for bots in run]

        forms = [form for form, cycles in self._cycles.items() if cycle < cycles]
        for run in interleave([(self._budget.tables[form], runs(form)) for form in forms]):
            for form, bots in run:
                if self._sat[form][tuple(sorted(bots))] <= cycle:
                    yield form, bots

    def _table(self, form: Format, bots: Seated, cycle: int, games: int) -> Table:
        """The order owes nothing to the rest of the field, so a round robin keeps its games."""
        names = sorted(
            [*map(self._field.names.__getitem__, bots), *self._field.fillers(form.players)]
        )
        salt = "\0".join([form.map, str(cycle), *names])
        return Table(form.map, scrambled(names, salt), cycle, games)
