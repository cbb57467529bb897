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

from arena.host.process import Child

_LIBC = ctypes.CDLL(None)
_SET_CHILD_SUBREAPER = 36
_SPAWN_SETSIGDEF = 0x04
_SPAWN_SETSID = 0x80 if sys.platform == "linux" else 0x400
_STRUCT_WORDS = 128  # This is more than any of the C library's opaque structures needs.


def spawn(
    arguments: Sequence[str], variables: Mapping[str, str], descriptors: Mapping[int, int]
) -> Child:
    """Start a child in a new session. `descriptors` maps the child's numbers to ours.

    Call it from the main thread: the sandbox dies with the thread that started it, and the threads
    from which trio starts processes end when they are idle.
    """
    spare = {to: fcntl.fcntl(ours, fcntl.F_DUPFD_CLOEXEC, 10) for to, ours in descriptors.items()}
    try:
        pid = _posix_spawn(arguments, variables, spare)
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


def _posix_spawn(
    arguments: Sequence[str], variables: Mapping[str, str], descriptors: Mapping[int, int]
) -> int:
    """Calls the C library's `posix_spawn`, and returns the id of the new process.

    `os.posix_spawn` cannot start a session in a Python that was built for old systems too, as those
    of conda-forge and uv are. `subprocess` cannot choose the numbers of the child's descriptors.
    """
    actions, attributes, signals = ((ctypes.c_long * _STRUCT_WORDS)() for _ in range(3))
    _LIBC.posix_spawn_file_actions_init(actions)
    _LIBC.posix_spawnattr_init(attributes)
    try:
        for to, ours in descriptors.items():
            _check(_LIBC.posix_spawn_file_actions_adddup2(actions, ours, to))
        for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores these two.
            _LIBC.sigaddset(signals, number)
        _check(_LIBC.posix_spawnattr_setsigdefault(attributes, signals))
        _check(_LIBC.posix_spawnattr_setflags(attributes, _SPAWN_SETSIGDEF | _SPAWN_SETSID))
        pid, words = ctypes.c_int(), _c_strings(arguments)
        environment = _c_strings([f"{name}={value}" for name, value in variables.items()])
        _check(
            _LIBC.posix_spawn(ctypes.byref(pid), words[0], actions, attributes, words, environment)
        )
        return pid.value
    finally:
        _LIBC.posix_spawn_file_actions_destroy(actions)
        _LIBC.posix_spawnattr_destroy(attributes)


def _c_strings(texts: Sequence[str]) -> "ctypes.Array[ctypes.c_char_p]":
    return (ctypes.c_char_p * (len(texts) + 1))(*map(os.fsencode, texts))


def _check(error: int) -> None:
    if error:
        raise OSError(error, os.strerror(error))


@contextmanager
def adopting_orphans() -> Iterator[None]:
    """Adopt orphans, to reap them: each sandbox leaves one, and a container may have no init."""
    prctl = _LIBC.prctl if sys.platform == "linux" else lambda *_: 0
    prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        yield
    finally:
        prctl(_SET_CHILD_SUBREAPER, 0, 0, 0, 0)


def keep_inherited_descriptors() -> None:
    """Stop bots from inheriting the descriptors that a shell or `make` left open."""
    for entry in list(Path("/dev/fd").iterdir()):
        with suppress(OSError):
            if int(entry.name) > 2:
                os.set_inheritable(int(entry.name), False)
