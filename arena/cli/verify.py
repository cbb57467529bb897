"""`arena verify`."""

import sys
from pathlib import Path

from arena.inputs.text import counted
from arena.store.errors import Problem
from arena.store.reader import Results
from arena.store.verify import find_flaws
from arena.terminal.console import console, say


def verify(folder: Path) -> None:
    out, flaws = console(), []
    with Results.open(folder) as results:
        for flaw in find_flaws(results):
            flaws.append(flaw)
            say(out, f"{str(flaw)[0].upper()}{str(flaw)[1:]}.", "red")
        games = set(results.game_ids())
    if all(flaw.game in games for flaw in flaws):
        replayed = counted(len(games), "game")
        say(out, f"{replayed} replayed through the rules: {len(flaws):,} failed.")
    else:
        say(out, str(Problem.DAMAGED.error(folder, f"{counted(len(flaws), 'flaw')}, listed above")))
    sys.exit(1 if flaws else 0)
