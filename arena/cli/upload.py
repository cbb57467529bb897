"""`arena submit` with a server's address."""

import os
import sys
from functools import partial

from arena.inputs.errors import InputError
from arena.server.client import TOKEN_VARIABLE, submit_to
from arena.terminal.console import console, say


def upload(url: str, source: str, *, for_organiser: bool) -> None:
    if for_organiser:
        cause = "--name, --owner and --late are for a league file"
        raise InputError(cause, "Leave them out: on a server, the token says whose bot it is.")
    if not submit_to(url, os.environ.get(TOKEN_VARIABLE, ""), source, partial(say, console())):
        sys.exit(1)
