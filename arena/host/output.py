"""Keeps a bounded part of what a command prints, however much it prints."""

import re
from collections.abc import Callable
from typing import BinaryIO

from arena.inputs.text import counted, printable

RECENT_BYTES = 4 << 10
LOG_BYTES = 32 << 10
FILE_BYTES = 32 << 20

_ERROR = re.compile(r"\berror\b(?![./_-]\w)|\bfatal\b|: not found|undefined\b", re.IGNORECASE)
_EXCEPTION = re.compile(r"(Exception in thread \S+ )?[\w.]*(Error|Exception)( \[\w+])?: ")


class Output:
    def __init__(
        self, echo: Callable[[str], None] | None = None, file: BinaryIO | None = None
    ) -> None:
        """`echo` is called with each line. `file` gets all the output, up to `FILE_BYTES`."""
        self._echo, self._file = echo, file
        self.chunk_size = 1 << 16 if echo is None else 1 << 11
        """The bytes to add at a time. Echoing is slow, and must not hold up a Ctrl-C."""
        self._head = self._tail = self._unechoed = b""
        self._length = self._taken = 0

    def add(self, chunk: bytes) -> None:
        if self._file is not None:
            self._file.write(chunk[: max(0, FILE_BYTES - self._length)])
        self._length += len(chunk)
        self._head += chunk[: LOG_BYTES // 2 - len(self._head)]
        self._tail = (self._tail + chunk)[-LOG_BYTES // 2 :]
        if self._echo is not None:
            *lines, rest = (self._unechoed + chunk).split(b"\n")
            self._unechoed = rest[:LOG_BYTES]
            for line in lines:
                self._echo(line.decode(errors="replace"))

    def add_line(self, text: str) -> None:
        """Add a line of the arena's own, even if the command is in the middle of one."""
        start = "" if self._last(1) in (b"", b"\n") else "\n"
        self.add(f"{start}{text}\n".encode())

    def finish(self) -> None:
        if self._file is not None and (more := self._length - FILE_BYTES) > 0:
            self._file.write(_gap(more - len(self._last(more))) + self._last(more))
        self.echo_rest()

    def echo_rest(self) -> None:
        """Echo the last line, even though it has no end yet."""
        rest, self._unechoed = self._unechoed, b""
        if self._echo is not None and rest:
            self._echo(rest.decode(errors="replace"))

    def take_recent(self) -> str:
        """The end of what was printed since the last call."""
        fresh, self._taken = self._length - self._taken, self._length
        return self._last(min(fresh, RECENT_BYTES)).decode(errors="replace")

    def recent(self) -> str:
        return self._last(RECENT_BYTES).decode(errors="replace")

    def log(self) -> str:
        """The whole output or, if that is too long, its start and its end."""
        gap = _gap(self._length - LOG_BYTES)
        whole = self._head + gap + self._last(self._length - len(self._head))
        return whole.decode(errors="replace")

    def _last(self, count: int) -> bytes:
        return self._tail[-count:] if count else b""


def excerpt(output: str, lines: int = 30) -> str:
    """A command's output, as quoted lines to put after a message.

    If there are more than `lines`, it gives the first, the last and those at the first error.
    """
    every = _lines(output)
    shown = set(range(len(every)))
    if len(every) > lines:
        error = _first_error(every) or 0
        shown &= {*range(lines // 2), *range(error, error + 5)}
        shown |= {*range(len(every) - lines // 2, len(every))}
    quoted, last = [], -1
    for number in sorted(shown):
        if left_out := number - last - 1:
            quoted.append(f"\n  [{counted(left_out, 'line')} left out]")
        line, last = every[number].expandtabs(), number
        cut = len(every) > lines and len(line) > RECENT_BYTES
        quoted.append(f"\n  | {printable(line[:RECENT_BYTES] + ' [...]' if cut else line)}")
    return "".join(quoted)


def main_error(output: str) -> str:
    """The one line of a failed command's output that most likely says what went wrong."""
    every = [line.strip() for line in _lines(output)]
    exceptions = [line for line in every if _EXCEPTION.match(line)]
    if exceptions or not every:
        return exceptions[-1] if exceptions else ""
    first = _first_error(every)
    return every[-1 if first is None else first]


def _lines(output: str) -> list[str]:
    return output.rstrip().replace("\r\n", "\n").split("\n") if output.strip() else []


def _first_error(lines: list[str]) -> int | None:
    return next((n for n, line in enumerate(lines) if _ERROR.search(line, 0, 1000)), None)


def _gap(count: int) -> bytes:
    return f"\n[{count:,} bytes left out]\n".encode() if count > 0 else b""
