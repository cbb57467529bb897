"""The chart of each bot's rank and Elo over the snapshots."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple

from arena.presentation.sections import Bar, bars, elo, interval
from arena.standings.rows import Standing
from arena.standings.snapshots import Snapshot


class Point(NamedTuple):
    """A bot's rank or rating in one snapshot."""

    figure: str
    range: str
    bar: Bar
    """The figure and its range as shares of the row's height, from the top."""


class Lines(NamedTuple):
    """One bot's points, with None for each snapshot in which it has no rank."""

    bot: str
    disqualified: bool
    ranks: list[Point | None]
    elos: list[Point | None]


class History(NamedTuple):
    """All that the site shows of the snapshots. Their notes and fault details are private."""

    columns: list[tuple[str, date]]
    """Each snapshot's name and day."""
    bots: list[Lines]
    """The bots of the latest snapshot in its order, and then those of earlier ones."""
    has_groups: bool

    def of(self, bot: str) -> "History":
        return self._replace(bots=[lines for lines in self.bots if lines.bot == bot])


def history(snapshots: Sequence[Snapshot], disqualified: Collection[str]) -> History:
    standings = [{row.bot: row for row in snapshot.tables.bots} for snapshot in snapshots]
    found = []
    for bot in dict.fromkeys(bot for rows in reversed(standings) for bot in rows):
        own = {at: rows[bot] for at, rows in enumerate(standings) if bot in rows}
        rank_bars = bars(
            (min(row.best_rank, row.rank), row.rank, max(row.worst_rank, row.rank))
            for row in own.values()
        )
        elo_bars = bars((-row.high, -row.elo, -row.low) for row in own.values())
        lines = Lines(
            bot, bot.casefold() in disqualified, [None] * len(snapshots), [None] * len(snapshots)
        )
        for (at, row), rank_bar, elo_bar in zip(own.items(), rank_bars, elo_bars, strict=True):
            lines.ranks[at] = _rank(row, rank_bar)
            lines.elos[at] = _elo(row, elo_bar, signed=row.group != snapshots[at].pinned_group)
        found.append(lines)
    return History(
        [(snapshot.name, snapshot.taken.date()) for snapshot in snapshots],
        found,
        has_groups=any(row.group > 1 for rows in standings for row in rows.values()),
    )


def _rank(row: Standing, bar: Bar) -> Point:
    return Point(f"{row.rank}{_mark(row)}", f"{row.best_rank} to {row.worst_rank}", bar)


def _elo(row: Standing, bar: Bar, *, signed: bool) -> Point:
    figure = elo(row.elo, signed=signed) + _mark(row)
    return Point(figure, interval(row.low, row.high, signed=signed), bar)


def _mark(row: Standing) -> str:
    return "?" if row.group > 1 else ""
