"""A bot that is known to be good, which tells a failure of the host from a failure of a bot.

When a bot fails to start or to build, this one is tried in the same way. It is written afresh each
time, so that no other bot can have damaged it.
"""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from arena.host.advice import blaming_host
from arena.host.fork_client import SCRIPT
from arena.host.janitor import delete
from arena.host.python_environment import create_python

RUN_FILE = "./start"
"""A program in the bot's own folder, which runs the command that it is given."""
RUN_LINE = f"{RUN_FILE} python {SCRIPT}"


class KnownGood(NamedTuple):
    folder: Path
    python: Path


@contextmanager
def known_good_bot(parent: Path) -> Iterator[KnownGood]:
    """Write the bot below `parent`, for as long as the block lasts."""
    with ExitStack() as stack:
        with blaming_host(f"a bot's files cannot be written to {parent}"):
            home = Path(tempfile.mkdtemp(prefix="known-good-", dir=parent))
            stack.callback(delete, home)
            (folder := home / "bot").mkdir()
            (folder / SCRIPT).write_text("from arena.sdk import Bot, serve\nserve(Bot)\n")
            (folder / RUN_FILE).write_text('#!/bin/sh\nexec "$@"\n')
            (folder / RUN_FILE).chmod(0o755)
            create_python(home / "python")
        yield KnownGood(folder, home / "python")
