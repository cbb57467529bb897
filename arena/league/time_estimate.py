"""How long a league will take, before anything is known of its bots."""

from typing import NamedTuple

from arena.inputs.text import counted
from arena.league.spec import LeagueSpec
from arena.matches.conditions import Launch
from arena.schedule import Schedule

# For each seat of a game with instant Python bots: see docs/schedules.md.
_DECISIONS = 55
_OVERHEAD_SECONDS = {Launch.FRESH: 0.25, Launch.REUSE: 0.07, Launch.IN_PROCESS: 0.004}

_NIGHT = 10 * 3600
_TOO_LONG = 2 * 86400


class TimeRange(NamedTuple):
    """In seconds."""

    least: float
    """If bots answer at once."""
    most: float
    """If they use all the time that the clock gives them."""


def estimate(league: LeagueSpec, schedule: Schedule, jobs: int, played: int = 0) -> TimeRange:
    seats = sum(form.players * games for form, games in schedule.games.items()) / jobs
    seats *= 1 - played / schedule.total
    thought = _DECISIONS * league.conditions.move + league.conditions.bank
    overhead = _OVERHEAD_SECONDS[league.launch]
    return TimeRange(seats * overhead, seats * (overhead + thought))


def slow_round_robin(league: LeagueSpec, schedule: Schedule, jobs: int) -> str | None:
    """A warning, if the league has no budget and needs one."""
    least, most = estimate(league, schedule, jobs)
    likely = least + (most - least) / 10
    if league.games is not None or likely < _TOO_LONG:
        return None
    budget = float(f"{max(1, schedule.total * _NIGHT / likely):.2g}")
    return (
        f"Warning: a full round robin of {schedule.total:,} games takes {duration(likely)} if bots "
        f"use a tenth of their time. Write 'games: {budget:.0f}' for a balanced sample that then "
        "takes one night."
    )


def over_budget(schedule: Schedule) -> str:
    return (
        f"The league goes {counted(schedule.excess, 'game')} over its budget: played games are "
        "kept, each map and table size gets its share, and bots that are behind catch up."
    )


def duration(seconds: float) -> str:
    for unit, length in (("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{max(2, seconds):.0f} seconds"
