"""Reports what the server is doing, deletes what it no longer needs, and runs audits."""

import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress

import trio

from arena.bots.build_cache import evict
from arena.server.intake import delete_finished_uploads
from arena.server.served_league import Part, ServedLeague
from arena.server.state import status
from arena.server.state.database import Database
from arena.server.tasks.phases import Phases
from arena.store.errors import DatabaseError
from arena.workers.local import LocalPool
from arena.workers.pool import Pool

POLL_SECONDS = 0.3
REPORT_SECONDS = 5
CLEANING_SECONDS = 20
UNUSED_BUILD_SECONDS = 120
"""A build that no bot uses is kept this long, so that the ladder finds the one from a check."""


async def report(db: Database, pool: Pool, phases: Phases) -> None:
    """Follow the organiser's pause, and keep the status up to date."""
    while True:
        known = status.read(db)
        pool.dispatcher.pause(known.paused)
        if phases.activity != known.activity or time.time() - known.reported > REPORT_SECONDS:
            workers = pool.dispatcher.load
            with suppress(DatabaseError):  # If the disk is full, the silence shows that.
                status.update(db, reported=time.time(), activity=phases.activity, workers=workers)
        await trio.sleep(POLL_SECONDS)


async def clean(served: ServedLeague, pools: Sequence[Pool], phases: Phases) -> None:
    while True:
        await trio.to_thread.run_sync(delete_finished_uploads, served)
        if phases.activity not in ("admitting", "failing"):  # The bots' builds are now in use.
            local = (pool for pool in pools if isinstance(pool, LocalPool))
            in_use = {bot.folder.parent for pool in local for bot in pool.programs.values()}
            await trio.to_thread.run_sync(evict, UNUSED_BUILD_SECONDS, in_use)
        await trio.sleep(CLEANING_SECONDS)


async def run_audits(served: ServedLeague, db: Database) -> None:
    """Run `arena audit` on the part that is being played, whenever the organiser asks."""
    while True:
        await trio.sleep(1)
        if (known := status.read(db)).audit:
            status.update(db, audit="running")
            folder = served.results(Part.FINALS if known.finals_began else Part.LADDER)
            options = ["--jobs", "1", "--moves" if known.audit_moves else "--no-moves"]
            command = [sys.executable, "-P", "-m", "arena", "audit", str(folder), *options]
            with served.audit_file.open("wb") as file:
                await trio.run_process(command, stdout=file, stderr=subprocess.STDOUT, check=False)
            status.update(db, audit=None)
