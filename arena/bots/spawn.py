"""Starts a child with exactly the descriptors that it is given."""

import ctypes
import fcntl
import os
import signal
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import trio

from arena.bots.process import Child

_SET_CHILD_SUBREAPER = 36


def spawn(
    arguments: Sequence[str], variables: Mapping[str, str], descriptors: Mapping[int, int]
) -> Child:
    """In a session of its own. `descriptors` has ours, by the number that each gets in the child.

    Call it from the main thread: the sandbox dies with the thread that started it, and the
    threads from which trio starts processes retire.
    """
    spare = {to: fcntl.fcntl(ours, fcntl.F_DUPFD_CLOEXEC, 10) for to, ours in descriptors.items()}
    try:
        pid = os.posix_spawn(
            arguments[0],
            list(arguments),
            variables,
            file_actions=[(os.POSIX_SPAWN_DUP2, ours, to) for to, ours in spare.items()],
            setsid=True,
            setsigdef=(signal.SIGPIPE, signal.SIGXFSZ),  # Python ignores these
        )
    finally:
        for descriptor in spare.values():
            os.close(descriptor)
    ended, statuses, token = trio.Event(), list[int](), trio.lowlevel.current_trio_token()

    def reap() -> None:
        statuses.append(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))

    def announce(_: object) -> None:
        with suppress(trio.RunFinishedError):
            token.run_sync_soon(ended.set)

    async def wait() -> int:
        await ended.wait()
        return statuses[0]

    trio.lowlevel.start_thread_soon(reap, announce)
    return Child(pid, wait)


@contextmanager
def adopting_orphans() -> Iterator[None]:
    """Each sandbox leaves an orphan. A container may have no init to reap those, so we do."""
    prctl = ctypes.CDLL(None).prctl if sys.platform == "linux" else lambda *_: 0
    prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        yield
    finally:
        prctl(_SET_CHILD_SUBREAPER, 0, 0, 0, 0)


def keep_inherited_descriptors() -> None:
    """What a shell or `make` left open for this process is not for its bots."""
    for entry in list(Path("/dev/fd").iterdir()):
        with suppress(OSError):
            if int(entry.name) > 2:
                os.set_inheritable(int(entry.name), False)
