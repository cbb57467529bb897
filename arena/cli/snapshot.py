"""`arena snapshot`."""

import shlex
from pathlib import Path

from arena.inputs.errors import quoted
from arena.standings.notes import damage_warnings
from arena.standings.snapshots import take_snapshot
from arena.store.reader import Results
from arena.terminal.console import console, say


def snapshot(folder: Path, name: str, *, replace: bool) -> None:
    with Results.open(folder) as results:
        kept, file = take_snapshot(results, name, replace=replace)
        for warning in damage_warnings(results):
            say(console(stderr=True), warning)
    command = shlex.join(["arena", "standings", str(folder), "--at", kept.name])
    say(out := console(), f"Kept {quoted(kept.name)} in {file}. {kept.title}.")
    say(out, f"To see it: {command}", "dim")
