"""The folder in which builds are kept. Each build has a lock file, and a log if it failed."""

import fcntl
import hashlib
import os
import time
from collections.abc import AsyncIterator, Collection, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path

import trio

from arena.host.folders import CACHE_VARIABLE, cache_folder
from arena.host.janitor import delete
from arena.host.nurseries import first_error
from arena.matches.errors import HostError

KEEP_DAYS = 30
HUNG_SECONDS = 10
"""A process that has not run for this long is taken to hang, or to have been suspended."""
BUILT = "built"
"""The file that marks a folder as a finished build. It holds the number of the build's files."""


def cache_key(kind: str, *facts: object) -> str:
    return f"{kind}-{hashlib.sha256(ascii(facts).encode()).hexdigest()[:24]}"


def make_cache() -> Path:
    with _writing():
        cache_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    return cache_folder()


def keep_file(kind: str, name: str, content: bytes) -> Path:
    """Write a file into a folder of its own, which is evicted as a build is. Returns the folder."""
    evict()
    entry = make_cache() / cache_key(kind, content)
    with _writing():
        entry.with_suffix(".lock").touch(0o600)
        entry.mkdir(exist_ok=True)
        (entry / name).write_bytes(content)
    return entry


def log_file(entry: Path) -> Path:
    return entry.with_suffix(".log")


@asynccontextmanager
async def locked(key: str) -> AsyncIterator[Path]:
    """Locks and yields the cache's folder of this name, so that no other run touches it.

    If a hung process holds the lock, this yields a second folder instead.
    """
    entry = make_cache() / key
    with _writing():
        lock = os.open(entry.with_suffix(".lock"), os.O_WRONLY | os.O_CREAT, 0o600)
    try:
        if await _wait_for(lock):
            os.utime(lock)
            with first_error():
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(_keep_touching, lock)
                    yield entry
                    nursery.cancel_scope.cancel()
        else:
            async with locked(f"{key}-again") as folder:
                yield folder
    finally:
        os.close(lock)


def evict(seconds: float = KEEP_DAYS * 86400, in_use: Collection[Path] = ()) -> None:
    """Delete the builds that have not been used for so long. Those `in_use` count as used now."""
    for lock in cache_folder().glob("*.lock"):
        with suppress(OSError), lock.open("rb") as file:
            if (entry := lock.with_suffix("")) in in_use:
                os.utime(lock)
            elif _try_lock(file.fileno()) and time.time() - lock.stat().st_mtime > seconds:
                (entry / BUILT).unlink(missing_ok=True)
                delete(entry)
                log_file(entry).unlink(missing_ok=True)
                lock.unlink()


@contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"builds cannot be kept in {cache_folder()} ({error.strerror})"
        raise HostError(f"{cause}. Set {CACHE_VARIABLE} to another folder") from None


async def _wait_for(lock: int) -> bool:
    """Take the lock. Returns False if its holder has stopped touching it."""
    touched, silent = 0, 0.0
    while not _try_lock(lock):  # a waiting `flock` could not be cancelled
        earlier, touched = touched, os.fstat(lock).st_mtime_ns
        silent = silent + 0.1 if touched == earlier else 0
        if silent > HUNG_SECONDS:
            return False
        await trio.sleep(0.1)
    return True


async def _keep_touching(lock: int) -> None:
    while True:
        await trio.sleep(1)
        os.utime(lock)


def _try_lock(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
