"""`arena run`, and the organiser's rulings."""

import sqlite3
import sys
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from arena.cli import session
from arena.host.confine.cores import default_jobs
from arena.host.signals import SignalledError, run_until_signal
from arena.inputs.errors import InputError
from arena.inputs.paths import RESULTS_FILE
from arena.inputs.text import counted
from arena.league.dry_run import forecast
from arena.league.files.entries import list_files_of_copies
from arena.league.files.league_file import find_league, read_league
from arena.league.run import run_league, warnings
from arena.league.spec import LeagueSpec
from arena.matches.errors import HostError
from arena.store import rulings
from arena.store.errors import Problem, problem_of
from arena.terminal.console import console, say
from arena.terminal.dry_run import show_plan
from arena.terminal.progress import RunProgress
from arena.workers.pool import OpenPool, crowding, open_local_pool

_CARRY_ON = "Finished games are kept: the same command carries on."


def run(
    reference: str, out: Path | None, jobs: int | None, cluster: str | None, *, dry_run: bool
) -> None:
    league, stderr = read_league(find_league(reference)), console(stderr=True)
    folder = out or Path("results", league.file.stem)
    if cluster is not None and find_spec("distributed") is None:
        fix = """In the arena's source folder, run: pip install ".[cluster]" """
        raise InputError("--cluster needs Dask's 'distributed', which is missing", fix.strip())
    if dry_run:
        _show_plan(league, folder, jobs, cluster)
        return
    list_files_of_copies(league.file)
    open_pool: OpenPool
    if cluster is None:
        open_pool = partial(open_local_pool, jobs or default_jobs(league.conditions.cores), folder)
    else:
        from arena.workers.cluster.pool import open_cluster

        open_pool = partial(open_cluster, cluster)
    try:
        with RunProgress.open(stderr) as progress:
            job = partial(run_league, league, folder, open_pool, jobs, progress)
            unplayed = run_until_signal(job)
    except SignalledError as stop:
        say(stderr, f"Stopped. {_CARRY_ON}")
        sys.exit(stop.exit_status)
    except sqlite3.Error as error:
        problem = problem_of(error)
        say(stderr, f"Error: {problem.error(folder / RESULTS_FILE, error)}", "red")
        if problem is not Problem.DAMAGED:
            say(stderr, f"The run cannot go on ({error}). {_CARRY_ON}", "red")
        sys.exit(1)
    except (HostError, OSError) as error:
        say(stderr, f"Error: the run cannot go on ({error}). {_CARRY_ON}", "red")
        sys.exit(1)
    say(stderr, f"The results are in {folder}\n")

    from arena.cli import ratings  # SciPy takes half a second to import

    ratings.show_after_run(folder)
    if unplayed:
        say(stderr, f"The host left {counted(unplayed, 'game')} unplayed. {_CARRY_ON}", "red")
        sys.exit(1)


def _show_plan(league: LeagueSpec, folder: Path, jobs: int | None, cluster: str | None) -> None:
    notice = partial(say, console(stderr=True))
    for warning in warnings(league):
        notice(warning)
    if cluster is None:
        jobs = jobs or default_jobs(league.conditions.cores)
        if crowded := crowding(league, jobs):
            notice(crowded)
    else:
        from arena.workers.cluster.pool import survey

        size = session.run_job(partial(survey, cluster, league, notice))
        if not size:
            notice("No worker can play this league yet. --jobs N gives the time for N at a time.")
        jobs = min(size, jobs or size) or jobs or 1
    show_plan(console(), forecast(league, folder, notice), jobs)


def disqualify(folder: Path, bot: str, reason: str, *, undo: bool) -> None:
    if undo:
        rulings.reinstate(folder, bot, reason)
        say(console(), f"{bot} is reinstated. Run the league again to bring its games back.")
    else:
        games = counted(rulings.disqualify(folder, bot, reason), "game")
        say(console(), f"{bot} is disqualified. That takes {games} out of the standings.")
        say(console(), "Run the league again to replace them. --dry-run shows what that takes.")


def annul(folder: Path, bot: str, reason: str) -> None:
    kept_as = rulings.annul_faulted_games(folder, bot, reason)
    games = counted(len(kept_as), "game")
    say(console(), f"Annulled {games} with a fault by {bot}. Run the league again to replay them.")
    say(console(), f"They are kept as {' '.join(kept_as)}", "dim")
