"""Builds a bot, and keeps the result by its content for later runs."""

import fcntl
import hashlib
import os
import shutil
import sys
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import trio

from arena.bots.command import Command
from arena.bots.confine.limits import BuildLimits, HostError, Limits, size
from arena.bots.confine.mirrors import mirror_settings
from arena.bots.janitor import delete
from arena.bots.launcher import Launcher
from arena.bots.output import excerpt
from arena.bots.process import Process
from arena.bots.python_environment import create_python
from arena.bots.signals import first_error
from arena.inputs.errors import InputError, Place

CACHE_VARIABLE = "ARENA_CACHE"
KEEP_DAYS = 30

_BUILT = "built"
_MIN_FREE_BYTES = 64 << 20

_in_thread = partial(trio.to_thread.run_sync, abandon_on_cancel=True)


def cache_folder() -> Path:
    shared = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "powergrid-arena")
    return Path(os.environ.get(CACHE_VARIABLE) or shared).resolve()


class Order(NamedTuple):
    line: str
    place: Place
    """Where the line is written."""
    begin: Callable[[], None]
    """Called unless the build is cached."""
    echo: Callable[[str], None] | None


class Builder:
    """With `warm`, a bot's downloads and object files are kept for its next version."""

    def __init__(self, launcher: Launcher, limits: BuildLimits, *, warm: bool) -> None:
        self._launcher, self._limits, self._warm = launcher, limits, warm

    async def build(self, copy: Path, content: str, order: Order) -> tuple[Path, Path]:
        """The built folder and its Python. `copy` is used up. Raises `InputError` if it fails."""
        terms = (self._launcher.sandbox is not None, self._limits.network, sys.prefix, sys.version)
        async with _locked(_key("bot", content, *terms)) as entry:
            folder, python = entry / "bot", entry / "python"
            if not (entry / _BUILT).exists():
                await _in_thread(_evict)
                # The source's own path: no other author's build can leave anything there.
                whose = order.place.file.absolute() if self._warm else entry.name
                home = _key("home", whose, mirror_settings(), *terms)
                try:
                    await _in_thread(_lay_out, copy, folder, python)
                    await self._run_in(home, folder, python, order)
                except Exception:
                    await _in_thread(delete, entry)
                    raise
                (entry / _BUILT).touch()
        return folder, python

    async def _run_in(self, home_key: str, folder: Path, python: Path, order: Order) -> None:
        limits = self._limits
        async with _locked(home_key) as home:
            if not home.exists():  # once a build has been there, nothing in it can be trusted
                home.mkdir()
                for name, text in mirror_settings().items():
                    (home / name).parent.mkdir(parents=True, exist_ok=True)
                    (home / name).write_text(text)
            its_limits = Limits(1, limits.memory, limits.processes, scratch=limits.memory // 2)
            command = Command(order.line, folder, python, its_limits, False, home, limits.network)
            order.begin()
            with first_error():
                async with trio.open_nursery() as nursery:
                    process = await nursery.start(self._launcher.run, command, order.echo)
                    failure = await self._watch(process, [folder.parent, home])
                    process.kill()
            full = failure and shutil.disk_usage(folder).free < _MIN_FREE_BYTES
            if not self._warm or full:
                await _in_thread(delete, home)
        if full:
            raise HostError(f"the disk that holds {cache_folder()} is full")
        if failure is not None:
            offline = "" if limits.network else " This league's builds have no network."
            fix = f"Try it in the bot's folder.{offline}{excerpt(process.output.recent())}"
            raise InputError(f"the build {failure}", fix, order.place)

    async def _watch(self, process: Process, folders: list[Path]) -> str | None:
        """How the build failed, if it did."""
        limits = self._limits
        deadline = trio.current_time() + limits.seconds
        while process.status is None:
            await process.wait(min(2, max(0, deadline - trio.current_time())))
            if await trio.to_thread.run_sync(_disk_use, folders) > limits.disk:
                return f"wrote more than its limit of {size(limits.disk)}"
            if process.status is None and trio.current_time() >= deadline:
                return f"took over {limits.seconds:g} s"
        if process.status == 0:
            return None
        await process.wait(1)
        return process.memory_failure(limits.memory) or process.describe_exit()


def _key(kind: str, *facts: object) -> str:
    return f"{kind}-{hashlib.sha256(ascii(facts).encode()).hexdigest()[:24]}"


@asynccontextmanager
async def _locked(key: str) -> AsyncIterator[Path]:
    """The cache's folder of this name, which no other run may touch meanwhile."""
    cache = cache_folder()
    try:
        cache.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = os.open(cache / f"{key}.lock", os.O_WRONLY | os.O_CREAT, 0o600)
    except OSError as error:
        fix = f"set {CACHE_VARIABLE} to another folder"
        raise HostError(f"builds cannot be kept in {cache} ({error.strerror}); {fix}") from None
    try:
        while not _try_lock(lock):  # noqa: ASYNC110 - a waiting `flock` could not be cancelled
            await trio.sleep(0.1)
        os.utime(lock)
        yield cache / key
    finally:
        os.close(lock)


def _try_lock(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _evict() -> None:
    for lock in cache_folder().glob("*.lock"):
        with suppress(OSError), lock.open("rb") as file:
            if time.time() - lock.stat().st_mtime > KEEP_DAYS * 86400 and _try_lock(file.fileno()):
                (lock.with_suffix("") / _BUILT).unlink(missing_ok=True)
                delete(lock.with_suffix(""))
                lock.unlink()


def _lay_out(copy: Path, folder: Path, python: Path) -> None:
    delete(folder.parent)  # what an interrupted build left
    folder.parent.mkdir()
    shutil.move(copy, folder)
    create_python(python)


def _disk_use(folders: list[Path]) -> int:
    used, waiting = 0, list(map(str, folders))
    while waiting:
        trio.from_thread.check_cancelled()
        with suppress(OSError), os.scandir(waiting.pop()) as entries:
            for entry in entries:
                used += entry.stat(follow_symlinks=False).st_blocks * 512
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(entry.path)
    return used
