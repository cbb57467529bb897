"""A league's tables: those that it has handed out and still counts, then those still to draw."""

import re
from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from arena.schedule.balanced import BalancedPairing
from arena.schedule.field import Field
from arena.schedule.pairing import Pairing
from arena.schedule.settings import Format, ScheduleSettings, Table


class Revision(NamedTuple):
    """A league between two changes. It is stored once it has handed out a table of its own."""

    settings: ScheduleSettings
    pairing: str
    tables: Sequence[Table]
    """The new tables that it has handed out, in order."""
    finished: bool
    """Whether it has handed out all of them."""


class Schedule:
    """The tables of a league, in order. It can be walked any number of times.

    - `owners` gives each bot's owner: bots with the same one never meet.
    - `budget` is in games; None is one round robin. `rotate` is auto, always or never.
    - `versions` gives each bot's and filler's version. A game counts only with the same ones.
    - `challengers` are some of the bots. If there are any, each table has exactly one.
    - `fillers` are further names, which take the seats that the bots cannot, first name first.
    - `stage` counts a league's stages from 0. A stage keeps no table of another.
    - `history` is the league's revisions so far, whose tables `pairing` may keep.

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
        stage: int = 0,
        history: Sequence[Revision] = (),
        pairing: type[Pairing] = BalancedPairing,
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
            stage,
        )
        _check(self.settings)
        self.revision = _revision_for(self.settings, pairing, history)
        """The number of this revision, from 0. It is the length of the history if it is new."""
        earlier: list[Table] = []
        for old in (old for old in history[: self.revision] if old.settings.stage == stage):
            changed = {
                bot for bot, _ in old.settings.versions.items() ^ self.settings.versions.items()
            }
            earlier += [table for table in old.tables if changed.isdisjoint(table.bots)]
        self.pairing = pairing(self.settings, self.revision, earlier)
        self._own = history[self.revision].tables if self.revision < len(history) else ()
        self.stored = [*self.pairing.kept, *self._own]
        """The very objects from the history that are in this schedule. They come first."""
        self.rotated = self.pairing.rotated
        """Whether new deals are rotated. A rotation may be cut short to meet the budget."""
        self.games = {form: self.pairing.games[form] for form in formats}
        self.total = sum(self.games.values())
        self.kept = sum(table.games for table in self.pairing.kept)
        """How many games are taken over from before the last change."""
        self.excess = 0 if budget is None or pairing.continuous else max(0, self.total - budget)
        """How many games are over the budget."""

    def deals(self, form: Format) -> int:
        return self.pairing.deals[form]

    def undrawn(self) -> Iterator[Table]:
        """The tables that follow `stored`.

        To find its place in a half-played revision, this draws that revision's tables again before
        it returns. Those of earlier revisions are never drawn again.
        """
        if self.kept + sum(table.games for table in self._own) >= self.total:
            return iter(())
        deque(islice(tables := self.pairing.missing(), len(self._own)), maxlen=0)
        return tables

    def __iter__(self) -> Iterator[Table]:
        yield from self.stored
        yield from self.undrawn()


def empty_seats(
    owners: Mapping[str, str | None], players: int, challengers: Collection[str] = ()
) -> int:
    """How many fillers these bots need at a table of this size."""
    settings = ScheduleSettings(owners, {}, (), None, "auto", tuple(challengers), ())
    return players - Field(settings).seats(players)


def filler_names(bot: str, seats: int) -> tuple[str, ...]:
    """Names for the copies of `bot` that take this many empty seats."""
    return tuple(f"{bot} (fill {copy})" for copy in range(1, seats + 1))


def is_filler(name: str) -> bool:
    return re.search(r" \(fill \d+\)$", name) is not None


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


def _revision_for(
    settings: ScheduleSettings, pairing: type[Pairing], history: Sequence[Revision]
) -> int:
    """To go back to settings that were played to the end is to go back to exactly those games."""
    own = [(n, old) for n, old in enumerate(history) if old.settings.stage == settings.stage]
    for number, old in () if pairing.continuous else own:
        same = (old.settings, old.pairing) == (settings, pairing.name)
        if same and (old.finished or number == own[-1][0]):
            return number
    return len(history)
