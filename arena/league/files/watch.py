"""Passes on the changes to a league's entries and record that are made while it is running."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import trio

from arena.inputs.errors import InputError
from arena.league.files.entries import submissions, submissions_folder
from arena.league.files.record import Row, read_rulings, record_file
from arena.league.spec import Entry, LeagueSpec

POLL_SECONDS = 0.3


async def watch_submissions(
    file: Path, league: LeagueSpec, enter: Callable[[Entry], None], withdraw: Callable[[str], None]
) -> None:
    """Report each change to the submitted entries of `league`, which was read from `file`."""
    folder = submissions_folder(file)
    known = {e.name: e for e in league.entries if e.place and e.place.file.parent == folder}
    while True:
        await trio.sleep(POLL_SECONDS)
        with suppress(InputError):  # An index that cannot be read changes nothing until it can be.
            now = {submitted.name: Entry(*submitted) for submitted in submissions(file)}
            for name in known.keys() - now.keys():
                withdraw(name)
            for name, entry in now.items():
                if known.get(name) != entry:
                    enter(entry)
            known = now


async def watch_rulings(file: Path, follow: Callable[[tuple[Row, ...]], None]) -> None:
    """Report the rulings in a league's record whenever the record has grown."""
    records, known = (record_file(file), record_file(file.resolve())), [0, 0]  # noqa: ASYNC240
    while True:
        await trio.sleep(POLL_SECONDS)
        with suppress(InputError, OSError):
            if (sizes := [r.stat().st_size if r.exists() else 0 for r in records]) != known:
                follow(read_rulings(file))
                known = sizes
