"""Divides a budget between maps and table sizes, and decides whether deals are rotated."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping
from math import comb

from arena.schedule.field import Field
from arena.schedule.settings import Format, ScheduleSettings

# Every pair should share three rotated deals, and the pair that meets least is about one short.
_DEALS_FOR_THE_AVERAGE_PAIR = 4


class Budget:
    """Spends a budget on as many whole round robins as fit, then splits the rest evenly."""

    def __init__(self, settings: ScheduleSettings, field: Field) -> None:
        self._settings = settings
        self._field = field
        self.tables = {form: field.count_tables(form.players) for form in settings.formats}
        """The number of tables in one round robin of each format."""
        self._divide(rotated=settings.rotate != "never")
        if settings.rotate == "auto" and not self.cycles and not self._pairs_meet_enough():
            self._divide(rotated=False)

    def games_a_deal(self, form: Format) -> int:
        return form.players if self.rotated else 1

    def _divide(self, *, rotated: bool) -> None:
        self.rotated = rotated
        budget, whole_deals = self._settings.budget, self._settings.rotate == "always"
        sizes = {form: self.games_a_deal(form) for form in self.tables}
        caps = {form: tables * sizes[form] for form, tables in self.tables.items()}
        self.cycles, rest = (1, 0) if budget is None else divmod(budget, sum(caps.values()))
        sample = _share(rest, sizes, caps)
        rest -= sample.total()
        if rest and not (whole_deals and (self.cycles or sample.total())):
            # One more deal: cut short to meet the budget, or whole if it is the league's only one.
            form = min((f for f in caps if sample[f] < caps[f]), key=lambda f: (sizes[f], f))
            sample[form] += sizes[form] if whole_deals else rest
        self.games = {form: self.cycles * caps[form] + sample[form] for form in caps}

    def _pairs_meet_enough(self) -> bool:
        """Whether pairs meet enough. In a gauntlet, a pair is a challenger and a field bot."""
        field, meetings = self._field, 0
        for form, games in self.games.items():
            seats = field.seats(form.players)
            meetings += games // form.players * (seats - 1 if field.challengers else comb(seats, 2))
        return meetings >= _DEALS_FOR_THE_AVERAGE_PAIR * field.count_tables(2)


def _share(budget: int, sizes: Mapping[Format, int], caps: Mapping[Format, int]) -> Counter[Format]:
    """Split the budget evenly in whole deals, until no format with room can afford another."""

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
