"""Plays the games of a league that its results do not hold yet."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AsyncExitStack
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Protocol

import trio

from arena.bots.find import is_shipped
from arena.bots.program import Program
from arena.host.nurseries import first_error
from arena.inputs.paths import RESULTS_FILE
from arena.inputs.text import counted
from arena.league.game_queue import Backlog, Ticket
from arena.league.participants import eligible, fillers, narrowed, plan, seated
from arena.league.regulars import Regulars
from arena.league.spec import Entry, LeagueSpec
from arena.league.time_estimate import over_budget, slow_round_robin
from arena.league.unresponsive import SeatResult, UnresponsiveBots
from arena.matches.conditions import Launch
from arena.matches.deals import ScheduledGame, fixtures, secret_from_seed
from arena.matches.errors import HostError
from arena.referee.game import play_match
from arena.store.reader import LeagueSummary
from arena.store.writer import ResultsWriter, writing
from arena.workers.pool import OpenPool, Pool, PoolWorker, RetryElsewhereError
from arena.workers.process import suspecting_bots

MAX_UNPLAYED_IN_A_ROW = 10
MAX_HANDED_BACK = 3
"""How often one game goes to another worker of a cluster, before it is left unplayed."""


class Progress(Protocol):
    def notice(self, text: str) -> None: ...

    def begin(self, played: int, total: int) -> None: ...

    def advance(self, faults: int) -> None:
        """One more game is stored."""


async def run_league(
    league: LeagueSpec, out: Path, open_pool: OpenPool, jobs: int | None, progress: Progress
) -> int:
    """Plays at most `jobs` games at a time. Returns how many the host left unplayed."""
    async with AsyncExitStack() as stack:
        # Results that are there are claimed at once. New ones wait until there is a league to play.
        writer = None
        if await trio.Path(out).is_file() or await trio.Path(out / RESULTS_FILE).exists():
            writer = ResultsWriter(stack.enter_context(writing(out)), out)
        barred = writer.results.disqualified() if writer else set()
        entries = eligible(league, barred, progress.notice)
        pool = await stack.enter_async_context(open_pool(league, entries, progress.notice))
        for warning in warnings(league):
            progress.notice(warning)
        progress.notice(f"Building and starting {counted(len(entries), 'bot')}")
        proven = writer.versions_played(league.conditions) if writer else set()
        programs, not_admitted = await pool.admit(proven)
        for name, reason in not_admitted.items():
            progress.notice(f"{name} is not admitted: {reason}")
        not_admitted |= dict.fromkeys(league.passed_over, "It is not a folder, a zip or a tar.gz.")
        field = narrowed(league, programs, progress.notice)
        writer = writer or ResultsWriter(stack.enter_context(writing(out)), out)
        games = _Games(writer, pool, jobs, league.launch, progress)
        await games.play(field, seated(field, programs), not_admitted, league.entries)
    return games.unplayed


class _Games:
    def __init__(
        self,
        writer: ResultsWriter,
        pool: Pool,
        jobs: int | None,
        launch: Launch,
        progress: Progress,
    ) -> None:
        self._recorder, self._pool, self._jobs, self._progress = writer, pool, jobs, progress
        self._launch, self._bench = launch, UnresponsiveBots()
        self._unplayed_in_a_row = 0
        self.unplayed = 0

    async def play(
        self,
        league: LeagueSpec,
        programs: Mapping[str, Program],
        not_admitted: dict[str, str],
        entered: Sequence[Entry],
    ) -> None:
        writer, notice = self._recorder, self._progress.notice
        history = writer.results.history()  # which can take seconds to follow
        schedule = await trio.to_thread.run_sync(
            plan, league, programs, history, abandon_on_cancel=True
        )
        secret = writer.secret() if league.seed is None else secret_from_seed(league.seed)
        scheduled = partial(fixtures, schedule, league.maps, programs, league.conditions, secret)
        summary = LeagueSummary(
            league.name, schedule.total, not_admitted, league.pin, fillers(league)
        )
        settings = {
            "history": schedule.history.to_json(),
            "sources": _sources(league, entered, writer.results.folder),
            "file": _relative(league.file, writer.results.folder),
        }
        played, set_aside = await writer.begin(
            summary, islice(scheduled(), schedule.horizon), settings
        )
        if set_aside:
            for why, games in writer.changes(programs, league.conditions).most_common():
                notice(f"Kept but not counted: {counted(games, 'stored game')} with {why}")
        if schedule.excess:
            notice(over_budget(schedule))
        at_a_time = max(1, min(self._pool.size, self._jobs or self._pool.size))
        if not played and (slow := slow_round_robin(league, schedule, at_a_time)):
            notice(slow)
        for number, seat_result in enumerate(writer.seat_results()):
            self._note(seat_result)
            if number % 1000 == 0:
                await trio.lowlevel.checkpoint()
        self._progress.begin(played, summary.games)
        if played < summary.games:
            await self._play_all(scheduled())

    async def _play_all(self, scheduled: Iterator[ScheduledGame]) -> None:
        backlog = Backlog(self._jobs)
        with first_error():
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._pool.for_each_worker, partial(self._work, backlog))
                for fixture in scheduled:
                    if not self._recorder.results.has(fixture.game):
                        await backlog.add(fixture)
                    elif fixture.number % 100 == 0:
                        await trio.lowlevel.checkpoint()
                await backlog.finish()
                nursery.cancel_scope.cancel()

    async def _work(self, backlog: Backlog, worker: PoolWorker) -> None:
        regulars = Regulars() if self._launch.reuses else None
        while True:
            await backlog.wait(worker.host)
            if not worker.present:
                return
            ticket = backlog.take(worker.host, regulars)
            if await self._play(worker, ticket):
                backlog.settle()
            else:
                backlog.hand_back(ticket, worker.host)
                await trio.sleep(1)  # an idle worker elsewhere gets the first chance

    async def _play(self, worker: PoolWorker, ticket: Ticket) -> bool:
        """Returns whether this run is done with the game."""
        writer, fixture = self._recorder, ticket.fixture
        match = self._bench.applied_to(fixture.match)._replace(launch=self._launch)
        try:
            with suspecting_bots(match):
                record = await worker.do(partial(play_match, match), partial(self._void, fixture))
        except HostError as error:
            if isinstance(error, RetryElsewhereError) and len(ticket.failed_on) < MAX_HANDED_BACK:
                self._void(fixture, error)
                return False
            writer.add_void(fixture.game, error, given_up=True)
            self._progress.notice(f"Game {fixture.number:,} is left unplayed: {error}")
            self.unplayed += 1
            self._unplayed_in_a_row += 1
            if self._unplayed_in_a_row >= MAX_UNPLAYED_IN_A_ROW:
                raise
            return True
        writer.add(fixture, record, worker.host)
        self._unplayed_in_a_row = 0
        for seat_result in writer.seat_results(fixture.game):
            self._note(seat_result)
        self._progress.advance(len(record.faults))
        return True

    def _void(self, fixture: ScheduledGame, error: HostError) -> None:
        self._recorder.add_void(fixture.game, error)
        self._progress.notice(f"Game {fixture.number:,} will be played again: {error}")

    def _note(self, seat_result: SeatResult) -> None:
        if self._bench.note(seat_result):
            reason = self._bench.reasons[seat_result.bot]
            self._progress.notice(
                f"{seat_result.bot} forfeits its remaining games. {reason}. If that was not its "
                "own fault, 'arena annul' has those games played again."
            )


def _sources(league: LeagueSpec, entered: Sequence[Entry], out: Path) -> dict[str, str]:
    found = {entry.name: entry.source for entry in entered}
    if league.fill is not None:
        found |= dict.fromkeys(fillers(league), league.fill.source)
    return {name: s.name if is_shipped(s) else _relative(s, out) for name, s in found.items()}


def _relative(path: Path, out: Path) -> str:
    """From the results, so that both can be moved together."""
    return f"./{os.path.relpath(path.resolve(), out.resolve())}"


def warnings(league: LeagueSpec) -> Iterator[str]:
    if league.passed_over:
        files = ", ".join(league.passed_over)
        yield f"Warning: a bot is a folder, a zip or a tar.gz, so these are not entered: {files}"
    if league.seed is not None and not all(is_shipped(entry.source) for entry in league.entries):
        yield "Warning: a bot that guesses the league's seed can work out the deck."
