"""Waits for a file to appear in a folder, which costs less than looking for it again and again."""

import ctypes
import os
import select
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

_LIBC = ctypes.CDLL(None)
_IN_CREATE, _IN_MOVED_TO = 0x100, 0x80
_SHORT_SECONDS, _LONG_SECONDS = 0.001, 0.03


@contextmanager
def watching(folder: Path) -> Iterator[Callable[[], None]]:
    """Gives a function that waits a moment, and returns early once the folder has a new file.

    For a while after that it waits only briefly, since a new socket is not yet listening.
    """
    events, seconds = _inotify(), _SHORT_SECONDS
    mask = _IN_CREATE | _IN_MOVED_TO
    watch = _LIBC.inotify_add_watch(events, os.fsencode(folder), mask) if events >= 0 else -1
    if watch < 0:  # The host has no inotify, or none left.
        yield lambda: time.sleep(3 * _SHORT_SECONDS)
        return
    poll = select.poll()
    poll.register(events, select.POLLIN)

    def wait() -> None:
        nonlocal seconds
        seconds = min(2 * seconds, _LONG_SECONDS)
        if poll.poll(seconds * 1000):
            seconds = _SHORT_SECONDS / 2
            time.sleep(_SHORT_SECONDS)  # or a stream of new files would keep this process busy
            with suppress(BlockingIOError):
                os.read(events, 1 << 16)

    try:
        yield wait
    finally:
        _LIBC.inotify_rm_watch(events, watch)


@cache
def _inotify() -> int:
    """This process's descriptor, or -1. It stays open, since closing one takes milliseconds."""
    return _LIBC.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC) if sys.platform == "linux" else -1
