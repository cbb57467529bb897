"""Plays the games of a league that its results do not hold yet."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AsyncExitStack
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Protocol

import trio

from arena.bots.confine.cores import default_jobs
from arena.bots.confine.limits import HostError
from arena.bots.find import is_shipped
from arena.bots.members import RESULTS_FILE
from arena.bots.program import Program, Workshop
from arena.inputs.text import counted
from arena.league.admission import admit
from arena.league.bench import Bench, Outing
from arena.league.config import Entry, League
from arena.league.deals import Fixture, fixtures, secret_from_seed
from arena.league.estimate import over_budget, slow_round_robin
from arena.league.field import eligible, fillers, narrowed, plan, seated
from arena.league.isolation import league_sandbox
from arena.league.recorder import Recorder, writing
from arena.league.results import Season
from arena.league.workers import Worker, open_workers, share_out
from arena.referee.game import referee
from arena.referee.match import Record

MAX_UNPLAYED_IN_A_ROW = 10


class Progress(Protocol):
    def notice(self, text: str) -> None: ...

    def begin(self, played: int, total: int) -> None: ...

    def advance(self, faults: int) -> None:
        """One more game is stored."""


async def run_league(league: League, out: Path, jobs: int, progress: Progress) -> int:
    """Returns how many games the host left unplayed."""
    async with AsyncExitStack() as stack:
        # Results that are there are claimed at once. New ones wait until there is a league to play.
        recorder = None
        if await trio.Path(out).is_file() or await trio.Path(out / RESULTS_FILE).exists():
            recorder = Recorder(stack.enter_context(writing(out)), out)
        barred = recorder.results.disqualified() if recorder else set()
        entries = eligible(league, barred, progress.notice)
        sandbox = league_sandbox(league, [entry.source for entry in entries], out)
        for warning in warnings(league, jobs):
            progress.notice(warning)
        workshop = await stack.enter_async_context(Workshop.open(sandbox, league.build_limits))
        workers = await stack.enter_async_context(
            open_workers(sandbox, jobs, league.conditions.cores)
        )
        progress.notice(f"Building and starting {counted(len(entries), 'bot')}")
        programs, not_admitted = await admit(league, entries, workshop, workers, progress.notice)
        for name, reason in not_admitted.items():
            progress.notice(f"{name} is not admitted: {reason}")
        not_admitted |= dict.fromkeys(league.passed_over, "It is not a folder, a zip or a tar.gz.")
        field = narrowed(league, programs, progress.notice)
        recorder = recorder or Recorder(stack.enter_context(writing(out)), out)
        games = _Games(recorder, progress)
        await games.play(field, seated(field, programs), not_admitted, league.entries, workers)
    return games.unplayed


class _Games:
    def __init__(self, recorder: Recorder, progress: Progress) -> None:
        self._recorder, self._progress = recorder, progress
        self._bench = Bench()
        self._unplayed_in_a_row = 0
        self.unplayed = 0

    async def play(
        self,
        league: League,
        programs: Mapping[str, Program],
        not_admitted: dict[str, str],
        entered: Sequence[Entry],
        workers: Sequence[Worker],
    ) -> None:
        recorder, notice = self._recorder, self._progress.notice
        history = recorder.results.history()  # which can take seconds to follow
        schedule = await trio.to_thread.run_sync(
            plan, league, programs, history, abandon_on_cancel=True
        )
        secret = recorder.secret() if league.seed is None else secret_from_seed(league.seed)
        scheduled = partial(fixtures, schedule, league.venues, programs, league.conditions, secret)
        season = Season(league.name, schedule.total, not_admitted, league.pin, fillers(league))
        settings = {
            "history": schedule.history.to_json(),
            "sources": _sources(league, entered, recorder.results.folder),
            "file": _relative(league.file, recorder.results.folder),
        }
        played, set_aside = await recorder.begin(
            season, islice(scheduled(), schedule.horizon), settings
        )
        if set_aside:
            for why, games in recorder.changes(programs, league.conditions).most_common():
                notice(f"Kept but not counted: {counted(games, 'stored game')} with {why}")
        if schedule.excess:
            notice(over_budget(schedule))
        if not played and (slow := slow_round_robin(league, schedule, len(workers))):
            notice(slow)
        for number, outing in enumerate(recorder.outings()):
            self._note(outing)
            if number % 1000 == 0:
                await trio.lowlevel.checkpoint()
        self._progress.begin(played, season.games)
        if played < season.games:
            await share_out(workers, scheduled(), self._play)

    async def _play(self, worker: Worker, fixture: Fixture) -> None:
        recorder = self._recorder
        if recorder.results.has(fixture.game):
            await trio.lowlevel.checkpoint()
            return
        job = partial(referee, self._bench.applied_to(fixture.match))
        try:
            record = await worker.do(job, partial(self._void, fixture))
        except HostError as error:
            recorder.add_void(fixture.game, error, given_up=True)
            self._progress.notice(f"Game {fixture.number:,} is left unplayed: {error}")
            self.unplayed += 1
            self._unplayed_in_a_row += 1
            if self._unplayed_in_a_row >= MAX_UNPLAYED_IN_A_ROW:
                raise
            return
        recorder.add(fixture, record)
        self._unplayed_in_a_row = 0
        for outing in _outings(fixture, record):
            self._note(outing)
        self._progress.advance(len(record.faults))

    def _void(self, fixture: Fixture, error: HostError) -> None:
        self._recorder.add_void(fixture.game, error)
        self._progress.notice(f"Game {fixture.number:,} will be played again: {error}")

    def _note(self, outing: Outing) -> None:
        if self._bench.note(outing):
            reason = self._bench.reasons[outing.bot]
            self._progress.notice(f"{outing.bot} forfeits its remaining games. {reason}.")


def _outings(fixture: Fixture, record: Record) -> Iterator[Outing]:
    for seat, program in enumerate(fixture.match.programs):
        faults = [fault for fault in record.faults if fault.seat == seat]
        forfeit = next((fault.cause for fault in faults if fault.forfeit), None)
        moves = record.timings[seat].decisions - sum(fault.decision > 0 for fault in faults)
        yield Outing(program.name, forfeit, moves)


def _sources(league: League, entered: Sequence[Entry], out: Path) -> dict[str, str]:
    found = {entry.name: entry.source for entry in entered}
    if league.fill is not None:
        found |= dict.fromkeys(fillers(league), league.fill.source)
    return {name: s.name if is_shipped(s) else _relative(s, out) for name, s in found.items()}


def _relative(path: Path, out: Path) -> str:
    """From the results, so that both can be moved together."""
    return f"./{os.path.relpath(path.resolve(), out.resolve())}"


def warnings(league: League, jobs: int) -> Iterator[str]:
    if league.passed_over:
        files = ", ".join(league.passed_over)
        yield f"Warning: a bot is a folder, a zip or a tar.gz, so these are not entered: {files}"
    if league.seed is not None and not all(is_shipped(entry.source) for entry in league.entries):
        yield "Warning: a bot that guesses the league's seed can work out the deck."
    if jobs > (most := default_jobs(league.conditions.cores)):
        yield f"Warning: with more than --jobs {most}, games share cores and bots think less."
