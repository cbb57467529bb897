"""Says why a results file cannot be used, with advice that fits the cause."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum
from pathlib import Path

from arena.inputs.errors import InputError, Location

DatabaseError = sqlite3.Error
"""What the store raises when its file fails outside `explaining`."""


class Problem(Enum):
    """What is wrong with a results file, and what to do about it."""

    DAMAGED = (
        "the results are damaged",
        "Restore the folder from a copy, or run the league afresh in another folder with --out.",
    )
    NOT_OURS = (
        "cannot read the results, as this is not an arena results file or its start is damaged",
        "If it held results, restore it from a copy. Otherwise give another folder, which "
        "'arena run' takes as --out.",
    )
    FULL = "there is no room for the results", "Make room on that disk."
    LOCKED = "another program has locked the results", "Close that program, and try again."
    READ_ONLY = (
        "the results are read-only, or closed to this user",
        "Check the permissions of the folder and its files, or work on a copy of the whole folder.",
    )
    OTHER = (
        "cannot use the results",
        "Check this path and its disk, or give another folder, which 'arena run' takes as --out.",
    )

    def error(self, file: Path, detail: object) -> InputError:
        cause, fix = self.value
        return InputError(f"{cause} ({detail})", fix, Location(file))


_BY_SQLITE_CODE = {
    # SQLite gives the first two if a table is not as it should be, or its rows contradict another.
    sqlite3.SQLITE_ERROR: Problem.DAMAGED,
    sqlite3.SQLITE_CONSTRAINT: Problem.DAMAGED,
    sqlite3.SQLITE_CORRUPT: Problem.DAMAGED,
    sqlite3.SQLITE_TOOBIG: Problem.DAMAGED,
    sqlite3.SQLITE_NOTADB: Problem.NOT_OURS,
    sqlite3.SQLITE_FULL: Problem.FULL,
    sqlite3.SQLITE_IOERR_SHMSIZE: Problem.FULL,
    sqlite3.SQLITE_BUSY: Problem.LOCKED,
    sqlite3.SQLITE_READONLY: Problem.READ_ONLY,
    sqlite3.SQLITE_PERM: Problem.READ_ONLY,
}
_BY_ERRNO: dict[int | None, Problem] = {
    errno.ENOSPC: Problem.FULL,
    errno.EDQUOT: Problem.FULL,
    errno.EACCES: Problem.READ_ONLY,
    errno.EPERM: Problem.READ_ONLY,
    errno.EROFS: Problem.READ_ONLY,
}


def problem_of(error: sqlite3.Error | OSError) -> Problem:
    if isinstance(error, OSError):
        return _BY_ERRNO.get(error.errno, Problem.OTHER)
    # Python's own error for stored text that is not UTF-8 has no code.
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
    return _BY_SQLITE_CODE.get(code) or _BY_SQLITE_CODE.get(code & 0xFF, Problem.OTHER)


@contextmanager
def explaining(file: Path, *, opening: bool = False) -> Iterator[None]:
    """Turn SQLite's errors into an `InputError`. With `opening`, do the same for an `OSError`."""
    try:
        yield
    except sqlite3.Error as error:
        raise problem_of(error).error(file, error) from None
    except UnicodeDecodeError:
        if not opening:
            raise
        # SQLite's message has quoted a damaged part of the file.
        raise Problem.DAMAGED.error(file, "its list of tables cannot be read") from None
    except OSError as error:
        if not opening:
            raise
        raise problem_of(error).error(file, error.strerror) from None
