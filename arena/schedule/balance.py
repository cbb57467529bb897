"""How even a schedule is."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations, islice
from typing import NamedTuple

from arena.schedule.schedule import Schedule

_DEALS_WALKED = 15_000


class Range(NamedTuple):
    least: int
    most: int


class Balance(NamedTuple):
    """How evenly a schedule treats the bots. Fillers are left out of every figure."""

    walked: int
    """How many games these figures describe, from the start of the schedule."""
    exact: bool
    """Whether `walked` is every game. If not, the figures are those of a league stopped there."""
    games: Range | None
    """The games that a bot plays. In a gauntlet, a bot of the field, or None if there is none."""
    challenger_games: Range | None
    places: dict[int, Range]
    """For each table size, how often a bot (in a gauntlet, a challenger) has one opening place.

    The deal decides which places an unfinished rotation gives, so those are a guess.
    """
    meetings: Range | None
    """The deals shared by two bots that may meet: in a gauntlet, a challenger and a field bot."""


def balance(schedule: Schedule, deals: int = _DEALS_WALKED) -> Balance:
    """Measure the first `deals` deals of a schedule. The default takes a second or two."""
    owners, challengers = schedule.settings.owners, set(schedule.settings.challengers)
    tables = list(islice(schedule, deals))
    games, meetings = Counter[str](), Counter[tuple[str, str]]()
    places = Counter[tuple[str, int, int]]()
    for table in tables:
        games.update(dict.fromkeys(table.bots, table.games))
        meetings.update(combinations(sorted(table.bots), 2))
        size = len(table.bots)
        for turn in range(table.games):
            places.update(
                (bot, size, (first + turn) % size) for first, bot in enumerate(table.bots)
            )

    def may_meet(one: str, other: str) -> bool:
        rivals = not challengers or (one in challengers) != (other in challengers)
        return rivals and (owners[one] is None or owners[one] != owners[other])

    def places_at(size: int) -> Range:
        counts = [
            places[bot, size, place] for bot in challengers or owners for place in range(size)
        ]
        return Range(min(counts), max(counts))

    walked = sum(table.games for table in tables)
    return Balance(
        walked,
        walked == schedule.total,
        _range(games[bot] for bot in owners if bot not in challengers),
        _range(games[bot] for bot in challengers),
        {size: places_at(size) for size in sorted({form.players for form in schedule.games})},
        _range(meetings[pair] for pair in combinations(sorted(owners), 2) if may_meet(*pair)),
    )


def _range(counts: Iterable[int]) -> Range | None:
    distinct = set(counts)
    return Range(min(distinct), max(distinct)) if distinct else None
