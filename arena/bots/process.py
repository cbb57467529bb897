"""One command in a process group of its own, which cannot outlive its trio task."""

import os
import signal
import subprocess
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Protocol

import trio

from arena.inputs.text import printable

OUTPUT_TAIL_BYTES = 4096

# Runs "$1" beside a guard that kills the group when stdin closes, as it does if we are killed.
_GUARDED = """
exec 3<&0 </dev/null
( { read -r _ <&3; kill -9 0; } >/dev/null 2>&1 & )
exec /bin/sh -c "$1" 3<&-
"""


class Child(Protocol):
    """The leader of a new process group, with its stdout and stderr on one pipe."""

    pid: int
    stdin: trio.abc.SendStream | None
    stdout: trio.abc.ReceiveStream | None

    async def wait(self) -> int: ...


def bot_environment() -> dict[str, str]:
    return {
        **os.environ,
        "PYTHONDONTWRITEBYTECODE": "",  # or each start would compile the SDK again
        "PYTHONHASHSEED": "0",  # sets of city ids iterate alike in every game
        "PYTHONUNBUFFERED": "1",  # the last prints arrive even if the bot is killed
    }


async def shell(command: str, folder: Path, variables: Mapping[str, str]) -> Child:
    return await trio.lowlevel.open_process(
        ["/bin/sh", "-c", _GUARDED, "sh", command],
        cwd=folder,
        env={**bot_environment(), **variables},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    )


class Process:
    """Start `run` in a nursery. Cancelling it kills the command and its children."""

    def __init__(
        self, spawn: Callable[[], Awaitable[Child]], echo: Callable[[str], None] | None = None
    ) -> None:
        self._spawn = spawn
        self._echo = echo
        self._tail = b""
        self._unechoed = b""
        self._scope = trio.CancelScope()
        self._ended = trio.Event()
        self.status: int | None = None
        """The exit status, or minus the signal, once the command has ended by itself."""

    async def run(self, task_status: trio.TaskStatus[None] = trio.TASK_STATUS_IGNORED) -> None:
        process = await self._spawn()
        assert process.stdout is not None
        try:
            task_status.started()
            with self._scope:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(self._drain, process.stdout)
                    self.status = await process.wait()
                    _kill_group(process)
                    nursery.cancel_scope.relative_deadline = 0.2  # for the last of the output
        finally:
            with trio.CancelScope(shield=True):
                if self.status is None:
                    _kill_group(process)
                    await process.wait()
                await process.stdout.aclose()
                if process.stdin is not None:
                    await process.stdin.aclose()
            self._ended.set()

    def kill(self) -> None:
        self._scope.cancel()

    async def wait(self, seconds: float) -> None:
        """Give the command this long to end, and its output to arrive."""
        with trio.move_on_after(seconds):
            await self._ended.wait()

    def take_output(self) -> str:
        """The last of what the command wrote to stdout and stderr, since this was last asked."""
        tail, self._tail = self._tail, b""
        return tail.decode(errors="replace")

    def describe_exit(self) -> str:
        assert self.status is not None
        if self.status >= 0:
            return f"exited with status {self.status}"
        return f"was killed by signal {-self.status} ({signal.strsignal(-self.status)})"

    async def _drain(self, stream: trio.abc.ReceiveStream) -> None:
        try:
            async for chunk in stream:
                self._tail = (self._tail + chunk)[-OUTPUT_TAIL_BYTES:]
                if self._echo is not None:
                    *lines, rest = (self._unechoed + chunk).split(b"\n")
                    self._unechoed = rest[:OUTPUT_TAIL_BYTES]
                    for line in lines:
                        self._echo(line.decode(errors="replace"))
                        await trio.lowlevel.checkpoint()
        finally:
            if self._echo is not None and self._unechoed:
                self._echo(self._unechoed.decode(errors="replace"))


def excerpt(output: str, lines: int = 20) -> str:
    """The end of some output, as quoted lines to put after a message."""
    last = output.rstrip().replace("\r\n", "\n").split("\n")[-lines:] if output.strip() else []
    return "".join(f"\n  | {printable(line.expandtabs())}" for line in last)


def _kill_group(process: Child) -> None:
    with suppress(ProcessLookupError, PermissionError):  # macOS refuses a group of zombies
        os.killpg(process.pid, signal.SIGKILL)
