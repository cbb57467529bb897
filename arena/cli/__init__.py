"""The `arena` command. Each subcommand imports what it needs, so that `--help` is quick."""

import atexit
import gc
import os
import sys

from arena.cli.commands import app
from arena.cli.streams import guarded_streams
from arena.inputs.errors import InputError


def main() -> None:
    # Read when NumPy loads. On a busy machine, threads that wait for each other triple the time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports and replays make many objects and few cycles, and no cycle matters at the exit.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    with guarded_streams():
        try:
            app(prog_name="arena")
        except InputError as error:
            from arena.terminal.console import console, say

            say(console(stderr=True), f"Error: {error}", "red")
            sys.exit(2)
