"""One running command, with every process that it starts."""

import os
import re
import signal
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import trio

from arena.host.confine.cgroups import BotCgroup, Counters
from arena.host.janitor import kill_group
from arena.host.output import Output
from arena.matches.conditions import size
from arena.matches.errors import HostError

# What runtimes print when an allocation is refused, or their heap is full.
_OUT_OF_MEMORY = re.compile(
    "MemoryError|out of memory|bad_alloc|memory allocation of .* failed|cannot allocate memory",
    re.IGNORECASE,
)


class Child(NamedTuple):
    """The leader of a new process group."""

    pid: int
    wait: Callable[[], Awaitable[int]]
    """Waits for the process, and returns its exit status or minus the signal's number."""


class Process:
    """A command that `Launcher.run` started. Other threads may call only `pause` and `resume`."""

    def __init__(self, child: Child, cgroup: BotCgroup, pipe: int, output: Output) -> None:
        self._child, self._cgroup, self._pipe = child, cgroup, pipe
        self._scope = trio.CancelScope()
        self._ended = trio.Event()
        self._counters: Counters | None = None
        self.output = output
        self.socket = Path()
        """Where a gRPC bot will listen, as this process sees it."""
        self.status: int | None = None
        """The exit status, or minus the signal, once the command has ended by itself."""

    async def supervise(self, ready: Callable[[], Awaitable[None]]) -> None:
        """Wait until all of the command's processes have ended. Cancelling this kills them."""
        try:
            with self._scope:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(self._drain)
                    await ready()
                    self.status = await self._child.wait()
                    nursery.cancel_scope.cancel()
        finally:
            with trio.CancelScope(shield=True):
                kill_group(self._child.pid)
                if self.status is None:
                    await self._child.wait()
                while self._cgroup.kill() or self._reap_orphans():  # noqa: ASYNC110 - no event
                    await trio.sleep(0.001)
            self._counters = self._cgroup.counters()
            self.catch_up()
            self.output.finish()
            self._ended.set()

    def kill(self) -> None:
        self._scope.cancel()

    def pause(self) -> None:
        if not self._ended.is_set() and not self._cgroup.freeze(True):
            kill_group(self._child.pid, signal.SIGSTOP)

    def resume(self) -> None:
        if not self._ended.is_set() and not self._cgroup.freeze(False):
            kill_group(self._child.pid, signal.SIGCONT)

    async def wait(self, seconds: float) -> None:
        """Wait up to `seconds` for the command to end."""
        with trio.move_on_after(seconds):
            await self._ended.wait()

    def catch_up(self) -> None:
        """Read what the command has printed so far."""
        with suppress(BlockingIOError):
            if not self._ended.is_set():
                self.output.add(os.read(self._pipe, 1 << 20))

    def clear_output(self) -> None:
        self.catch_up()
        self.output = Output()

    def describe_exit(self) -> str:
        assert self.status is not None
        # A shell, and the sandbox, report a signal as 128 more than its number.
        number = self.status - 128 if 128 < self.status < 160 else -self.status
        if number <= 0:
            return f"exited with status {self.status}"
        return f"was killed by signal {number} ({signal.strsignal(number)})"

    def memory_failure(self, limit: int, complaint: str | None = "") -> str | None:
        """How a failed command ran out of memory, if it did. Raises `HostError` if the host did.

        Its output counts as evidence only if `complaint` is not None, which shows that it gave up.
        """
        counters = self.counters()
        if counters.memory_kills and not counters.memory_limit_hits:
            raise HostError(
                "the host ran out of memory, and killed a bot that was within its limit"
            )
        if counters.memory_kills:
            return f"went over its limit of {size(limit)} of memory, and was killed"
        if complaint is not None and _OUT_OF_MEMORY.search(f"{complaint}\n{self.output.recent()}"):
            return f"ran out of memory under its limit of {size(limit)}"
        return None

    def counters(self) -> Counters:
        return self._counters or self._cgroup.counters()

    def peak_memory(self) -> int | None:
        """The sum of the living processes' peak memory, in bytes, or None without /proc."""
        peaks = []
        for folder in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if os.getpgid(int(folder.name)) == self._child.pid:
                    peaks += re.findall(rb"VmHWM:\s*(\d+)", (folder / "status").read_bytes())
        return sum(map(int, peaks)) << 10 if peaks else None

    def _reap_orphans(self) -> bool:
        """Reap the group's dead processes. Returns whether any is still dying."""
        try:
            while os.waitpid(-self._child.pid, os.WNOHANG)[0]:
                pass
        except ChildProcessError:
            return False
        kill_group(self._child.pid)
        return True

    async def _drain(self) -> None:
        while True:
            await trio.lowlevel.wait_readable(self._pipe)
            with suppress(BlockingIOError):
                if not (chunk := os.read(self._pipe, self.output.chunk_size)):
                    return
                self.output.add(chunk)
