"""Runs the ladder until the deadline, and then the finals."""

import fcntl
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count

import trio

from arena.inputs.errors import InputError, Location
from arena.inputs.paths import RESULTS_FILE
from arena.league.competition import Competition
from arena.league.disqualifications import publish_rulings
from arena.league.files.record import Row
from arena.league.files.watch import watch_rulings, watch_submissions
from arena.league.ladder import as_ladder
from arena.server.served_league import Part, ServedLeague
from arena.server.state import messages, status, uploads
from arena.server.state.database import Database, transaction
from arena.store.copies import copy_database
from arena.store.events import LeagueEvent
from arena.store.writer import ResultsWriter
from arena.workers.pool import Notice, Pool

POLL_SECONDS = 0.5


class Phases:
    def __init__(
        self,
        served: ServedLeague,
        db: Database,
        pool: Pool,
        listener: Callable[[LeagueEvent], None],
        notice: Notice,
    ) -> None:
        self._served, self._db, self._pool = served, db, pool
        self._listener, self._notice = listener, notice
        self.activity = "admitting"
        """As `Status.activity`."""

    async def run(self) -> None:
        """The clock alone decides which part is played, so a restart changes nothing."""
        try:
            while True:
                if self._finals_are_due():
                    self._notice("The deadline has passed, and the finals are being played.")
                    await self._play(Part.FINALS, lambda: not self._finals_are_due())
                else:
                    with self._no_other_run():
                        self._set_finals_aside()
                        await self._play(Part.LADDER, self._finals_are_due)
        finally:
            self.activity = "failing"

    def _finals_are_due(self) -> bool:
        """They begin once every upload that came in time has a verdict."""
        if not (self._served.spec.stages and self._served.is_closed()):
            return False
        if not status.read(self._db).finals_began:
            with transaction(self._db):  # An upload that is being stored now is waited for.
                if uploads.queue(self._db):
                    return False
                self.activity = "admitting"  # The ladder's "done" must not pass for the finals'.
                status.update(self._db, finals_began=True, activity=self.activity)
        return True

    async def _play(self, part: Part, is_over: Callable[[], bool]) -> None:
        served, league = self._served, self._served.present()
        league = as_ladder(league) if part is Part.LADDER else league
        self.activity = "admitting"
        with Competition.open(served.results(part), league, self._listener) as cup:

            def follow(rulings: tuple[Row, ...]) -> None:
                cup.follow_record(rulings)
                if part is Part.FINALS:
                    self._rule_on_ladder(rulings)

            async def run() -> None:
                await cup.run(self._pool, until_done=False)

            try:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(run)
                    nursery.start_soon(
                        watch_submissions, served.file, league, cup.enter, cup.withdraw
                    )
                    nursery.start_soon(watch_rulings, served.file, follow)
                    while not is_over():
                        await trio.sleep(POLL_SECONDS)
                        self.activity = cup.activity
                    nursery.cancel_scope.cancel()
            finally:
                cup.release_all(self._pool)

    def _rule_on_ladder(self, rulings: tuple[Row, ...]) -> None:
        """Take a bot that is disqualified in the finals out of the ladder's last standings too."""
        if rulings:
            with ResultsWriter.open(self._served.results(Part.LADDER), to_rule=True) as writer:
                publish_rulings(rulings, writer)

    def _set_finals_aside(self) -> None:
        """The deadline has been moved, so later finals need deals that nobody has seen."""
        out = self._served.out
        if not status.read(self._db).finals_began:
            return
        if (file := out / RESULTS_FILE).exists():
            # Beside `out`, the paths that the results hold still lead to the league.
            folders = (out.with_name(f"{out.name}-finals-{number}") for number in count(1))
            folder = next(folder for folder in folders if not (folder / RESULTS_FILE).exists())
            copy_database(file, folder / RESULTS_FILE)
            if (snapshots := out / "snapshots").exists():
                snapshots.rename(folder / snapshots.name)
            for suffix in ("-wal", "-shm", ""):
                file.with_name(file.name + suffix).unlink(missing_ok=True)
            text = f"The deadline is open again, so the finals so far were moved to {folder}."
            self._notice(text)
            messages.add(self._db, "act", "the server", text)
        status.update(self._db, finals_began=False, finals_released=False)

    @contextmanager
    def _no_other_run(self) -> Iterator[None]:
        """Keep `arena run` out of the finals' folder, as the finals themselves do."""
        lock = os.open(self._served.out, os.O_RDONLY)
        try:
            try:
                fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError:
                cause, place = "a run is writing to this folder", Location(self._served.out)
                raise InputError(cause, "Let it end.", place) from None
            yield
        finally:
            os.close(lock)
