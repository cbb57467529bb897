"""Sets up standard output and standard error, so that a failure to write is never a traceback."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class _Stream(io.FileIO):
    """The file under a standard stream. Whatever library writes to it, a failure ends up here.

    A closed pipe ends the command in silence, as its reader has had enough. Any other failure
    ends it with a message if the output is lost, and is ignored if only messages are.
    """

    def __init__(self, descriptor: int, *, is_output: bool) -> None:
        super().__init__(descriptor, "w", closefd=False)
        self._is_output, self._ended = is_output, False

    def write(self, data: "ReadableBuffer", /) -> int:
        try:
            if not self._ended:
                return super().write(data)
        except OSError as error:
            if self._is_output or error.errno == errno.EPIPE:
                self._ended = True
                if error.errno != errno.EPIPE:
                    print(_message(error), file=sys.stderr)
                # Unlike the OSError, this is not taken for a failure of whatever is being done.
                raise SystemExit(1) from None
        return memoryview(data).nbytes


def _message(error: OSError) -> str:
    full = error.errno in (errno.ENOSPC, errno.EDQUOT)
    fix = "Make room, or send it elsewhere." if full else "Send it elsewhere."
    return f"Error: cannot write the output ({error.strerror}). {fix}"


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Guard the standard streams, unless a caller in this process has replaced them."""
    if sys.stdout is sys.__stdout__:
        sys.stdout = _guarded(sys.__stdout__, is_output=True)
    if sys.stderr is sys.__stderr__:
        sys.stderr = _guarded(sys.__stderr__, is_output=False)
    try:
        yield
    finally:
        sys.stdout.flush()  # while a failure can still set the exit status


def _guarded(stream: io.TextIOWrapper | None, *, is_output: bool) -> TextIO:
    """A guarded copy of a stream. If it is None, as it was closed at the start, writes fail."""
    descriptor = stream.fileno() if stream else os.open(os.devnull, os.O_RDONLY)
    return io.TextIOWrapper(
        io.BufferedWriter(_Stream(descriptor, is_output=is_output)),
        stream.encoding if stream else "utf-8",
        errors="backslashreplace",  # the locale may lack the letters of a name
        line_buffering=not stream or stream.line_buffering or stream.write_through,
    )
