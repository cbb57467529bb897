"""What a command prints, kept within bounds however much it is."""

from collections.abc import Callable

from arena.inputs.text import printable

RECENT_BYTES = 4 << 10
LOG_BYTES = 32 << 10


class Output:
    def __init__(self, echo: Callable[[str], None] | None = None) -> None:
        self._echo = echo
        self.bite = 1 << 16 if echo is None else 1 << 11
        """How much to add at a time. Echoing is slow, and must not hold up a Ctrl-C."""
        self._head = self._tail = self._unechoed = b""
        self._length = self._taken = 0

    def add(self, chunk: bytes) -> None:
        self._length += len(chunk)
        self._head += chunk[: LOG_BYTES // 2 - len(self._head)]
        self._tail = (self._tail + chunk)[-LOG_BYTES // 2 :]
        if self._echo is not None:
            *lines, rest = (self._unechoed + chunk).split(b"\n")
            self._unechoed = rest[:LOG_BYTES]
            for line in lines:
                self._echo(line.decode(errors="replace"))

    def finish(self) -> None:
        if self._echo is not None and self._unechoed:
            self._echo(self._unechoed.decode(errors="replace"))

    def take_recent(self) -> str:
        """The last of what was printed since this was last asked."""
        fresh, self._taken = self._length - self._taken, self._length
        return self._last(min(fresh, RECENT_BYTES)).decode(errors="replace")

    def recent(self) -> str:
        return self._last(RECENT_BYTES).decode(errors="replace")

    def log(self) -> str:
        """All of it, or else its start and its end."""
        dropped = self._length - LOG_BYTES
        gap = f"\n[{dropped:,} bytes left out]\n".encode() if dropped > 0 else b""
        whole = self._head + gap + self._last(self._length - len(self._head))
        return whole.decode(errors="replace")

    def _last(self, count: int) -> bytes:
        return self._tail[-count:] if count else b""


def excerpt(output: str, lines: int = 20) -> str:
    """The end of some output, as quoted lines to put after a message."""
    last = output.rstrip().replace("\r\n", "\n").split("\n")[-lines:] if output.strip() else []
    return "".join(f"\n  | {printable(line.expandtabs())}" for line in last)
