"""`arena run`."""

import sys
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import trio

from arena.cli import session
from arena.host.confine.cores import default_jobs
from arena.host.signals import SignalledError, run_until_signal
from arena.inputs.errors import InputError, Location
from arena.inputs.paths import LADDER, RESULTS_FILE, usual_results
from arena.inputs.text import counted
from arena.league.competition import Competition
from arena.league.disqualifications import with_rulings_of
from arena.league.dry_run import dry_run
from arena.league.files.entries import list_files_of_copies
from arena.league.files.league_file import find_league, read_league
from arena.league.files.watch import watch_rulings, watch_submissions
from arena.league.hosting import crowding, open_pool, pool_settings
from arena.league.spec import LeagueSpec
from arena.matches.errors import HostError
from arena.presentation.league_events import describe
from arena.store.errors import DatabaseError, Problem, problem_of
from arena.store.events import Notice
from arena.terminal.console import console, say
from arena.terminal.dry_run import show_plan
from arena.terminal.progress import RunProgress

_CARRY_ON = "Finished games are kept: the same command carries on."


def run(
    reference: str, out: Path | None, jobs: int | None, cluster: str | None, *, dry: bool
) -> None:
    league, stderr = read_league(file := find_league(reference)), console(stderr=True)
    folder = out or usual_results(file)
    need_dask(cluster)
    if league.stages and (folder / LADDER / RESULTS_FILE).exists() and not dry:
        cause = "this folder is a server's, which plays the finals there after the deadline"
        raise InputError(cause, "Use 'arena serve', or give another --out.", Location(folder))
    league = with_rulings_of((usual_results(file), folder), league, write=not dry)
    if dry:
        _show_plan(league, folder, jobs, cluster)
        return
    list_files_of_copies(file)

    async def play(progress: RunProgress) -> int:
        with Competition.open(folder, league, progress.show) as cup:
            async with (
                open_pool(league, folder, lambda t: cup.emit(Notice(t)), jobs, cluster) as pool,
                trio.open_nursery() as nursery,
            ):
                nursery.start_soon(watch_submissions, file, league, cup.enter, cup.withdraw)
                nursery.start_soon(watch_rulings, file, cup.follow_record)
                unplayed = await cup.run(pool)
                nursery.cancel_scope.cancel()
        return unplayed

    try:
        with RunProgress.open(stderr) as progress:
            unplayed = run_until_signal(partial(play, progress))
    except SignalledError as stop:
        say(stderr, f"Stopped. {_CARRY_ON}")
        sys.exit(stop.exit_status)
    except DatabaseError as error:
        problem = problem_of(error)
        say(stderr, f"Error: {problem.error(folder / RESULTS_FILE, error)}", "red")
        if problem is not Problem.DAMAGED:
            say(stderr, f"The run cannot go on ({error}). {_CARRY_ON}", "red")
        sys.exit(1)
    except (HostError, OSError) as error:
        say(stderr, f"Error: the run cannot go on ({error}). {_CARRY_ON}", "red")
        sys.exit(1)
    say(stderr, f"The results are in {folder}\n")

    from arena.cli import standings  # SciPy takes half a second to import

    standings.show_after_run(folder)
    if unplayed:
        say(stderr, f"The host left {counted(unplayed, 'game')} unplayed. {_CARRY_ON}", "red")
        sys.exit(1)


def need_dask(cluster: str | None) -> None:
    if cluster is not None and find_spec("distributed") is None:
        fix = """In the arena's source folder, run: pip install ".[cluster]" """
        raise InputError("--cluster needs Dask's 'distributed', which is missing", fix.strip())


def _show_plan(league: LeagueSpec, folder: Path, jobs: int | None, cluster: str | None) -> None:
    notice = partial(say, console(stderr=True))
    if cluster is None:
        jobs = jobs or default_jobs(league.conditions.cores)
        if crowded := crowding(league, jobs):
            notice(crowded)
    else:
        from arena.workers.cluster.pool import survey

        size = session.run_job(partial(survey, cluster, pool_settings(league), notice))
        if not size:
            notice("No worker can play this league yet. --jobs N gives the time for N at a time.")
        jobs = min(size, jobs or size) or jobs or 1
    plan = dry_run(league, folder, lambda event: notice(describe(event) or ""))
    show_plan(console(), plan, folder, jobs)
