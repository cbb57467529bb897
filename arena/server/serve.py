"""The league's process of a server. It starts the other processes, and restarts what fails."""

import fcntl
import os
import socket
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, contextmanager
from functools import partial

import trio

from arena.host.confine.cores import default_jobs
from arena.host.confine.sandbox import find_sandbox_problem
from arena.host.folders import CACHE_VARIABLE
from arena.host.nurseries import first_error
from arena.inputs.errors import InputError, Location
from arena.inputs.paths import RESULTS_FILE
from arena.league.files.roster import read_roster
from arena.league.files.served import confined, mark_as_served
from arena.league.hosting import open_pool
from arena.presentation.league_events import describe
from arena.referee.live_game import Ending
from arena.server.children import run_child
from arena.server.error_log import log_error
from arena.server.listening import address_of, listen
from arena.server.membership import first_organiser_link
from arena.server.providers import client_secret
from arena.server.served_league import Part, ServedLeague
from arena.server.state import human_games, status, uploads
from arena.server.state.database import Database, create_state, open_state
from arena.server.tasks import upkeep
from arena.server.tasks.challenge_games import play_challenges
from arena.server.tasks.human_games import host_human_games
from arena.server.tasks.phases import Phases
from arena.server.tasks.upload_checks import UploadChecker
from arena.store import events
from arena.store.writer import ResultsWriter
from arena.workers.local import LocalPool
from arena.workers.pool import Notice, Pool

MAX_RESTART_SECONDS = 30


async def serve(
    served: ServedLeague,
    address: tuple[str, int],
    jobs: int | None,
    cluster: str | None,
    tell: Notice,
    notice: Notice,
) -> None:
    """Serve until this is cancelled. The organiser is told the addresses through `tell`."""
    _check_files(served)
    create_state(served.folder)
    async with AsyncExitStack() as stack:
        stack.enter_context(_only_server(served))
        db = stack.enter_context(open_state(served.folder))
        # The socket is this process's, so requests wait while the web application restarts.
        listener = stack.enter_context(listen(*address, "Choose another --port or --host."))
        _prepare(served, db, notice)
        league = served.spec
        # A quarter of the cores are for uploads, pages and people, so that none holds up a game.
        spare = max(1, (usual := default_jobs(league.conditions.cores)) // 4)
        jobs = jobs or (None if cluster else max(1, usual - spare))
        pool = await stack.enter_async_context(open_pool(league, served.out, notice, jobs, cluster))
        local = await stack.enter_async_context(open_pool(league, served.out, notice, spare))
        assert isinstance(local, LocalPool)
        url, public = address_of(listener), league.server.url
        status.update(db, address=public or url, reported=0, activity="admitting")
        tell(f"{league.name} is served at {url}" + (f", behind {public}" if public else ""))
        if link := first_organiser_link(db):
            tell(f"To make the organiser's account, open this link, which works once: {link}")
        with first_error():
            async with trio.open_nursery() as nursery:
                for name, task in _tasks(served, db, pool, local, listener, notice):
                    nursery.start_soon(_keep_running, served, name, task)


def _tasks(
    served: ServedLeague,
    db: Database,
    pool: Pool,
    local: LocalPool,
    listener: socket.socket,
    notice: Notice,
) -> Iterator[tuple[str, Callable[[], Awaitable[None]]]]:
    def hear(event: events.LeagueEvent) -> None:
        if isinstance(event, events.GameVoided | events.BotRefused | events.BotUnresponsive):
            log_error(served, "Games", describe(event) or "")
        elif not isinstance(event, events.Scheduled) and (text := describe(event)):
            notice(text)

    phases, entering = Phases(served, db, pool, hear, notice), trio.Lock()
    yield "Games", phases.run
    yield "Challenges", partial(play_challenges, served, db, pool)
    yield "People's games", partial(host_human_games, served, db, local)
    for _ in range(0 if served.no_uploads else local.dispatcher.capacity):
        yield "Uploads", UploadChecker(served, db, local, entering).run
    yield "Status", partial(upkeep.report, db, pool, phases)
    yield "Cleaning", partial(upkeep.clean, served, [pool, local], phases)
    yield "Audit", partial(upkeep.run_audits, served, db)
    yield "Web application", partial(run_child, "arena.server.web", served, [listener.fileno()])
    yield "Standings", partial(run_child, "arena.server.publishers.standings", served)
    yield "Bots' pages", partial(run_child, "arena.server.publishers.details", served)


async def _keep_running(
    served: ServedLeague, name: str, task: Callable[[], Awaitable[None]]
) -> None:
    """Run a task again whenever it fails, after a wait that grows while it keeps failing."""
    wait = 0.0
    while True:
        began = trio.current_time()
        try:
            with first_error():
                await task()
        except Exception as error:
            log_error(served, name, error)
        lasted = trio.current_time() - began > MAX_RESTART_SECONDS
        await trio.sleep(wait := 0.2 if lasted else min(MAX_RESTART_SECONDS, 2 * wait + 0.2))


def _check_files(served: ServedLeague) -> None:
    """Raise now what would otherwise fail at someone's sign-up."""
    if served.spec.roster:
        read_roster(served.spec.roster)
    for provider in served.spec.server.providers:
        client_secret(provider)


def _prepare(served: ServedLeague, db: Database, notice: Notice) -> None:
    league = served.spec
    if served.has_results(Part.FINALS) and not status.read(db).finals_began:
        if league.stages:
            cause = "this league has already been run here, and its finals need fresh deals"
            fix = "Move that file away, or serve the league in another folder with --out."
            raise InputError(cause, fix, Location(served.out / RESULTS_FILE))
        ladder = served.results(Part.LADDER)
        notice(f"{served.out} has the results of a run. For the ladder's, give commands {ladder}")
    if league.conditions.isolation == "none":
        served.no_uploads = "its league has 'isolation: none', and uploads need the sandbox"
    elif problem := find_sandbox_problem():
        served.no_uploads = f"uploads need the sandbox, and {problem.cause}"
        notice(f"{problem.fix}.")
    if served.no_uploads:
        notice(f"Warning: this server takes no uploads, as {served.no_uploads}.")
    if league.stages and league.deadline is None:
        notice("The league has no deadline, so its finals wait until the organiser sets one.")
    mark_as_served(served.file)
    limits = confined(league.build_limits)._replace(disk=league.server.build_disk)
    served.spec = league._replace(build_limits=limits)
    os.environ[CACHE_VARIABLE] = str(served.folder / "builds")  # Unused builds are deleted there.
    served.uploads.mkdir(exist_ok=True)
    uploads.requeue_unfinished(db)
    human_games.end_all(db, Ending.RESTART)
    if not served.has_results(Part.LADDER):
        with ResultsWriter.open(served.results(Part.LADDER)):
            pass


@contextmanager
def _only_server(served: ServedLeague) -> Iterator[None]:
    with (served.folder / "lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            cause = "another server is using this folder"
            raise InputError(cause, "Stop it, or use --out.", Location(served.out)) from None
        yield
