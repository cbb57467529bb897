"""`arena run`, and the organiser's rulings."""

import sqlite3
import sys
from functools import partial
from pathlib import Path

from arena.bots.confine.cores import default_jobs
from arena.bots.confine.limits import HostError
from arena.bots.signals import SignalledError, run_until_signal
from arena.inputs.text import counted
from arena.league import rulings
from arena.league.config import find_league, read_league
from arena.league.forecast import forecast
from arena.league.run import run_league, warnings
from arena.reports.dry_run import show_plan
from arena.reports.progress import RunProgress
from arena.reports.terminal import console, say

_CARRY_ON = "Finished games are kept: the same command carries on."


def run(reference: str, out: Path | None, jobs: int | None, *, dry_run: bool) -> None:
    league, stderr = read_league(find_league(reference)), console(stderr=True)
    jobs = jobs or default_jobs(league.conditions.cores)
    folder = out or Path("results", league.file.stem)
    if dry_run:
        for warning in warnings(league, jobs):
            say(stderr, warning)
        show_plan(console(), forecast(league, folder, partial(say, stderr)), jobs)
        return
    try:
        with RunProgress.open(stderr) as progress:
            unplayed = run_until_signal(partial(run_league, league, folder, jobs, progress))
    except SignalledError as stop:
        say(stderr, f"Stopped. {_CARRY_ON}")
        sys.exit(stop.exit_status)
    except (HostError, sqlite3.Error, OSError) as error:
        say(stderr, f"Error: the run cannot go on ({error}). {_CARRY_ON}", "red")
        sys.exit(1)
    say(stderr, f"The results are in {folder}\n")

    from arena.cli import ratings  # SciPy takes half a second to import

    ratings.show(folder)
    if unplayed:
        say(stderr, f"The host left {counted(unplayed, 'game')} unplayed. {_CARRY_ON}", "red")
        sys.exit(1)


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
