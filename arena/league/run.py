"""Plays the games of a league that its results do not hold yet."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Protocol

import trio

from arena.bots.find import is_shipped
from arena.bots.program import Workshop
from arena.inputs.errors import InputError
from arena.inputs.text import counted
from arena.league.admission import admit
from arena.league.config import Entry, League, largest_table
from arena.league.deals import Fixture, fixtures, secret_from_seed
from arena.league.recorder import Recorder
from arena.league.results import Season
from arena.league.schedule import Format, Schedule
from arena.league.workers import Worker


class Progress(Protocol):
    def notice(self, text: str) -> None: ...

    def begin(self, played: int, total: int) -> None: ...

    def advance(self, faults: int) -> None:
        """One more game is stored."""


def plan(league: League, entries: Iterable[Entry]) -> Schedule:
    formats = [Format(name, players) for name in league.venues for players in league.players]
    return Schedule({e.name: e.owner for e in entries}, formats, league.games, league.rotate)


async def run_league(league: League, out: Path, jobs: int, progress: Progress) -> None:
    Recorder.check(out)
    for warning in warnings(league):
        progress.notice(warning)
    with Workshop.open() as workshop:
        progress.notice(f"Building and starting {len(league.entries)} bots")
        programs, not_admitted = await admit(league, workshop, jobs)
        for name, reason in not_admitted.items():
            progress.notice(f"{name} is not admitted: {reason}")
        entries = tuple(entry for entry in league.entries if entry.name in programs)
        schedule = plan(_within_reach(league, entries, progress), entries)
        with Recorder.open(out) as recorder:
            secret = recorder.secret() if league.seed is None else secret_from_seed(league.seed)
            scheduled = partial(
                fixtures, schedule, league.venues, programs, league.conditions, secret
            )
            season = Season(league.name, schedule.total, not_admitted)
            played, set_aside = recorder.begin(season, scheduled())
            if set_aside:
                changed = ", ".join(recorder.changed_bots(programs))
                progress.notice(
                    f"Kept but not counted: {counted(set_aside, 'stored game')} from other "
                    + (f"versions of {changed}, or other " if changed else "")
                    + "entries or settings"
                )
            progress.begin(played, season.games)
            missing = (fixture for fixture in scheduled() if not recorder.has(fixture.game))
            async with trio.open_nursery() as nursery:
                for _ in range(min(jobs, season.games - played)):
                    nursery.start_soon(_play, missing, recorder, progress)


async def _play(missing: Iterator[Fixture], recorder: Recorder, progress: Progress) -> None:
    async with Worker.open() as worker:
        for fixture in missing:
            record = await worker.play(fixture.match)
            recorder.add(fixture, record)
            progress.advance(len(record.faults))


def _within_reach(league: League, admitted: tuple[Entry, ...], progress: Progress) -> League:
    """The league without the table sizes that its admitted bots cannot fill."""
    players = tuple(count for count in league.players if count <= largest_table(admitted))
    if not players:
        raise InputError(
            f"too few bots were admitted to fill a table of {league.players[0]}",
            "Mend those listed above, or add others.",
        )
    if players != league.players:
        progress.notice(f"Too few bots were admitted for tables of more than {players[-1]}.")
    return league._replace(players=players)


def warnings(league: League) -> Iterator[str]:
    if league.passed_over:
        files = ", ".join(league.passed_over)
        yield f"Warning: a bot is a folder or a zip, so these are not entered: {files}"
    submitted = not all(is_shipped(entry.source) for entry in league.entries)
    if submitted and not league.waives_sandbox:
        yield (
            "Warning: bots are not sandboxed, and can do all that you can. "
            "Write 'isolation: none' to accept that."
        )
    if submitted and league.seed is not None:
        yield "Warning: a bot that guesses the league's seed can work out the deck."
    if league.sets_limits:
        yield "Warning: this release does not enforce 'limits'."
