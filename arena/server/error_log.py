"""Reports a failure on standard error and on the organiser's page."""

import sys
import traceback
from contextlib import suppress

from arena.inputs.errors import InputError
from arena.matches.errors import HostError
from arena.server.served_league import ServedLeague
from arena.server.state import messages
from arena.server.state.database import open_state
from arena.store.errors import DatabaseError
from arena.terminal.console import console, say

HOST_FAILURES = (HostError, InputError, OSError, DatabaseError)
"""The errors that a full disk, a damaged file or a lost worker can cause. Others are defects."""


def log_error(served: ServedLeague, source: str, error: Exception | str) -> None:
    """This never raises an error, since the disk may be full."""
    if isinstance(error, Exception) and not isinstance(error, HOST_FAILURES):
        error = "".join(traceback.format_exception(error))
    with suppress(OSError, SystemExit):
        say(console(stderr=True), f"{source}: {error}", "red")
        sys.stderr.flush()
    with suppress(DatabaseError), open_state(served.folder) as db:
        text = str(error)[-4000:].encode(errors="backslashreplace").decode()
        if [(m.author, m.text) for m in messages.latest(db, "error", 1)] != [(source, text)]:
            messages.add(db, "error", source, text)
