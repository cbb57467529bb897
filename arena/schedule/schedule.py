"""Follows a league's history to the schedule that it has now."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from arena.schedule.balanced import Plan
from arena.schedule.field import Field
from arena.schedule.history import History, Stage
from arena.schedule.settings import Format, Table, Terms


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
        self.terms = Terms(
            dict(sorted(owners.items())),
            {bot: versions[bot] for bot in sorted([*owners, *fillers]) if bot in versions},
            tuple(sorted(set(formats))),
            budget,
            rotate,
            tuple(sorted(set(challengers))),
            tuple(fillers),
        )
        _check(self.terms)
        self._plan, stages, horizon = _follow(history or History(), self.terms)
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
    terms = Terms(owners, {}, (), None, "auto", tuple(challengers), ())
    return players - Field(terms).seats(players)


def filler_names(bot: str, seats: int) -> tuple[str, ...]:
    """Names for the copies of `bot` that take this many empty seats."""
    return tuple(f"{bot} (fill {copy})" for copy in range(1, seats + 1))


def _check(terms: Terms) -> None:
    if not terms.owners or not terms.formats:
        raise ValueError("a schedule needs a bot and a format")
    if terms.rotate not in ("auto", "always", "never"):
        raise ValueError(f"unknown rotation {terms.rotate!r}")
    if terms.budget is not None and terms.budget < 1:
        raise ValueError("a budget is at least one game")
    if unknown := [bot for bot in terms.challengers if bot not in terms.owners]:
        raise ValueError(f"the challenger {unknown[0]!r} is not one of the bots")
    if len(set(terms.fillers) - set(terms.owners)) < len(terms.fillers):
        raise ValueError("each filler needs a name of its own")
    players = max(form.players for form in terms.formats)
    if empty_seats(terms.owners, players, terms.challengers) > len(terms.fillers):
        raise ValueError(f"too few bots and fillers for a table of {players}")


def _follow(history: History, terms: Terms) -> tuple[Plan, tuple[Stage, ...], int]:
    """The plan for these terms, the stages that lead to it, and how far it has been played."""
    stages = list(history.stages)
    past = _Past()
    for stage in stages[:-1]:
        past.add(stage)
    if stages and stages[-1].terms != terms and not past.add(stages[-1]):
        stages.pop()  # nothing was played since the last change, so it leaves no trace
    if not stages or stages[-1].terms != terms:
        stages.append(Stage(terms, 0))
    number = len(stages) - 1
    plan = past.plan(terms, number)
    reached = max(stages[number].reached, stages[past.first_like(terms, number)].reached)
    return plan, tuple(stages), max(plan.kept_games, reached)


class _Past:
    """The tables that the stages so far have reached."""

    def __init__(self) -> None:
        self._stages: list[tuple[Terms, list[Table]]] = []
        self._finished: list[int] = []

    def add(self, stage: Stage) -> bool:
        """Returns whether it reached any table of its own. A deal once begun is kept whole."""
        number, tables = len(self._stages), []
        if self.first_like(stage.terms, number) == number:
            plan = self.plan(stage.terms, number)
            game = plan.kept_games
            for table in plan.missing():
                if game >= stage.reached:
                    break
                tables.append(table)
                game += table.games
            if stage.reached >= sum(plan.games.values()):
                self._finished.append(number)
        self._stages.append((stage.terms, tables))
        return bool(tables)

    def plan(self, terms: Terms, number: int) -> Plan:
        """For these terms as the stage with this number."""
        number = self.first_like(terms, number)
        earlier: list[Table] = []
        for old, tables in self._stages[:number]:
            changed = {bot for bot, _ in old.versions.items() ^ terms.versions.items()}
            earlier += (table for table in tables if changed.isdisjoint(table.bots))
        return Plan(terms, number, earlier)

    def first_like(self, terms: Terms, number: int) -> int:
        """To go back to terms that were played to the end is to go back to exactly those games."""
        return next((n for n in self._finished if self._stages[n][0] == terms), number)
