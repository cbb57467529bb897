"""Follows a league's history to the schedule that it has now."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from arena.schedule.balanced import BalancedPairing
from arena.schedule.field import Field
from arena.schedule.history import History, Revision
from arena.schedule.settings import Format, ScheduleSettings, Table


class Schedule:
    """The tables of a league, in order. It can be walked any number of times.

    - `owners` gives each bot's owner: bots with the same one never meet.
    - `budget` is in games; None is one round robin. `rotate` is auto, always or never.
    - `versions` gives each bot's and filler's version. A game counts only with the same ones.
    - `challengers` are some of the bots. If there are any, each table has exactly one.
    - `fillers` are further names, which take the seats that the bots cannot, first name first.
    - `history` is the last run's `Schedule.history`, brought up to date by `History.reaching`.

    The order in which bots, formats and challengers are given changes nothing. Raises ValueError
    if a table cannot be filled: `empty_seats` tells that beforehand.
    """

    def __init__(
        self,
        owners: Mapping[str, str | None],
        formats: Sequence[Format],
        budget: int | None,
        rotate: str,
        *,
        versions: Mapping[str, str] | None = None,
        challengers: Collection[str] = (),
        fillers: Sequence[str] = (),
        history: History | None = None,
    ) -> None:
        versions = versions or {}
        self.settings = ScheduleSettings(
            dict(sorted(owners.items())),
            {bot: versions[bot] for bot in sorted([*owners, *fillers]) if bot in versions},
            tuple(sorted(set(formats))),
            budget,
            rotate,
            tuple(sorted(set(challengers))),
            tuple(fillers),
        )
        _check(self.settings)
        self._plan, stages, horizon = _follow(history or History(), self.settings)
        self.horizon = horizon
        """No game with a higher number has been played, so numbering stored games can stop here."""
        self.history = History(stages)
        """To be stored in the same transaction that numbers the stored games by this schedule."""
        self.rotated = self._plan.rotated
        """Whether new deals are rotated. A rotation may be cut short to meet the budget."""
        self.games = {form: self._plan.games[form] for form in formats}
        self.total = sum(self.games.values())
        self.kept = self._plan.kept_games
        """The games taken over from before the last change. They come first."""
        self.excess = 0 if budget is None else max(0, self.total - budget)
        """The games over the budget."""

    def deals(self, form: Format) -> int:
        return self._plan.deals[form]

    def __iter__(self) -> Iterator[Table]:
        yield from self._plan.kept
        yield from self._plan.missing()


def empty_seats(
    owners: Mapping[str, str | None], players: int, challengers: Collection[str] = ()
) -> int:
    """How many fillers these bots need at a table of this size."""
    settings = ScheduleSettings(owners, {}, (), None, "auto", tuple(challengers), ())
    return players - Field(settings).seats(players)


def filler_names(bot: str, seats: int) -> tuple[str, ...]:
    """Names for the copies of `bot` that take this many empty seats."""
    return tuple(f"{bot} (fill {copy})" for copy in range(1, seats + 1))


def _check(settings: ScheduleSettings) -> None:
    if not settings.owners or not settings.formats:
        raise ValueError("a schedule needs a bot and a format")
    if settings.rotate not in ("auto", "always", "never"):
        raise ValueError(f"unknown rotation {settings.rotate!r}")
    if settings.budget is not None and settings.budget < 1:
        raise ValueError("a budget is at least one game")
    if unknown := [bot for bot in settings.challengers if bot not in settings.owners]:
        raise ValueError(f"the challenger {unknown[0]!r} is not one of the bots")
    if len(set(settings.fillers) - set(settings.owners)) < len(settings.fillers):
        raise ValueError("each filler needs a name of its own")
    players = max(form.players for form in settings.formats)
    if empty_seats(settings.owners, players, settings.challengers) > len(settings.fillers):
        raise ValueError(f"too few bots and fillers for a table of {players}")


def _follow(
    history: History, settings: ScheduleSettings
) -> tuple[BalancedPairing, tuple[Revision, ...], int]:
    """The plan for these terms, the stages that lead to it, and how far it has been played."""
    stages = list(history.stages)
    past = _Past()
    for stage in stages[:-1]:
        past.add(stage)
    if stages and stages[-1].settings != settings and not past.add(stages[-1]):
        stages.pop()  # nothing was played since the last change, so it leaves no trace
    if not stages or stages[-1].settings != settings:
        stages.append(Revision(settings, 0))
    number = len(stages) - 1
    plan = past.plan(settings, number)
    reached = max(stages[number].reached, stages[past.first_like(settings, number)].reached)
    return plan, tuple(stages), max(plan.kept_games, reached)


class _Past:
    """The tables that the stages so far have reached."""

    def __init__(self) -> None:
        self._stages: list[tuple[ScheduleSettings, list[Table]]] = []
        self._finished: list[int] = []

    def add(self, stage: Revision) -> bool:
        """Returns whether it reached any table of its own. A deal once begun is kept whole."""
        number, tables = len(self._stages), []
        if self.first_like(stage.settings, number) == number:
            plan = self.plan(stage.settings, number)
            game = plan.kept_games
            for table in plan.missing():
                if game >= stage.reached:
                    break
                tables.append(table)
                game += table.games
            if stage.reached >= sum(plan.games.values()):
                self._finished.append(number)
        self._stages.append((stage.settings, tables))
        return bool(tables)

    def plan(self, settings: ScheduleSettings, number: int) -> BalancedPairing:
        """For these terms as the stage with this number."""
        number = self.first_like(settings, number)
        earlier: list[Table] = []
        for old, tables in self._stages[:number]:
            changed = {bot for bot, _ in old.versions.items() ^ settings.versions.items()}
            earlier += (table for table in tables if changed.isdisjoint(table.bots))
        return BalancedPairing(settings, number, earlier)

    def first_like(self, settings: ScheduleSettings, number: int) -> int:
        """To go back to terms that were played to the end is to go back to exactly those games."""
        return next((n for n in self._finished if self._stages[n][0] == settings), number)
