"""`arena run`."""

import os
import sqlite3
import sys
from functools import partial
from pathlib import Path

from arena.inputs.text import counted
from arena.league.config import League, find_league, read_league
from arena.league.run import plan, run_league, warnings
from arena.league.workers import WorkerError
from arena.referee.signals import SignalledError, run_until_signal
from arena.reports.progress import RunProgress
from arena.reports.terminal import console, say, show_table

_CARRY_ON = "Finished games are kept: the same command carries on."


def run(reference: str, out: Path | None, jobs: int | None, *, dry_run: bool) -> None:
    file = find_league(reference)
    league = read_league(file)
    if dry_run:
        _show_plan(league)
        return
    folder = out or Path("results", file.stem)
    stderr = console(stderr=True)
    try:
        with RunProgress.open(stderr) as progress:
            run_until_signal(partial(run_league, league, folder, jobs or _cores(), progress))
    except SignalledError as stop:
        say(stderr, f"Stopped. {_CARRY_ON}")
        sys.exit(stop.exit_status)
    except (WorkerError, sqlite3.Error, OSError) as error:
        say(stderr, f"Error: the run cannot go on ({error}). {_CARRY_ON}", "red")
        sys.exit(1)
    say(stderr, f"The results are in {folder}\n")

    from arena.cli import ratings  # SciPy takes half a second to import

    ratings.show(folder)


def _show_plan(league: League) -> None:
    schedule = plan(league, league.entries)
    rows = [
        (form.map, form.players, f"{schedule.deals(form):,}", f"{games:,}")
        for form, games in schedule.games.items()
    ]
    title = f"{league.name}: {counted(schedule.total, 'game')} between {len(league.entries)} bots"
    for warning in warnings(league):
        say(console(stderr=True), warning)
    out = console()
    show_table(out, title, ["Map", "Players", "Deals", "Games"], rows, words=[0])
    say(out, f"\nBots: {', '.join(entry.name for entry in league.entries)}")
    say(out, f"Deals are {'' if schedule.rotated else 'not '}rotated through the seats.")
    say(out, "This counts games already played, and takes every bot to be admitted.")
    for venue in league.venues.values():
        regions = "any" if venue.regions is None else ", ".join(venue.regions)
        variants = ", ".join(venue.variants) or "none"
        say(
            out,
            f"{venue.id}: regions {regions}; variants {variants}; round limit {venue.round_limit}",
        )
    terms = league.conditions
    say(
        out,
        f"Clock: move {terms.move:g} s, bank {terms.bank:g} s, startup {terms.startup:g} s.",
    )


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
