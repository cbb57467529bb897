"""Opens a results file to read it, without holding up a run or needing the right to write."""

import os
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

from arena.store.errors import Problem, problem_of
from arena.store.schema import connect


def open_to_read(file: Path, *, copy: bool) -> sqlite3.Connection:
    """A connection that shows the results as they stand at this moment.

    No run can start while a reader has the file open, so with `copy` the connection is to a
    temporary copy. If there is no room for a copy, the connection is to the file itself.
    """
    while True:
        with ExitStack() as stack:
            changed = file.stat().st_mtime_ns
            options = _lock_free_options(file)
            database = stack.enter_context(closing(connect(file, write=False, options=options)))
            database.execute("BEGIN")
            database.execute("SELECT count() FROM sqlite_master").fetchone()  # takes the lock
            copied = _temporary_copy(database) if copy else None
            if copied is None:
                stack.pop_all()
                return database
            if not options or file.stat().st_mtime_ns == changed:
                return copied
            copied.close()  # another user wrote to the file while it was copied without a lock


def _lock_free_options(file: Path) -> str:
    """The options with which a user who may not write here can read a file that is not in use.

    To lock a file in WAL mode, SQLite makes two files beside it. This user either cannot make
    them, or would leave them behind, where they would stop the owner's next run.
    """
    real = file.resolve()
    beside = {end for end in ("wal", "shm", "journal") if Path(f"{real}-{end}").exists()}
    if os.access(real, os.W_OK) and os.access(real.parent, os.W_OK):
        return ""
    if beside == {"wal"}:  # a copy of a killed run's folder, whose last games are in that file
        return "mode=ro&vfs=unix-none"
    return "" if beside & {"wal", "journal"} else "mode=ro&immutable=1"


def _temporary_copy(database: sqlite3.Connection) -> sqlite3.Connection | None:
    """A copy of the database in a nameless file that is deleted on closing, or None if no room."""
    with ExitStack() as stack:
        copied = stack.enter_context(closing(sqlite3.connect("")))
        try:
            database.backup(copied)
        except sqlite3.Error as error:
            if problem_of(error) is Problem.DAMAGED:
                raise
            return None
        stack.pop_all()
    return copied
