"""Builds a bot, and keeps the result by its content for later runs."""

import os
import shutil
import socket
import sys
from collections.abc import Callable
from errno import ENOSPC
from functools import partial
from pathlib import Path
from typing import NamedTuple

import trio

from arena.bots.build_cache import (
    BUILT,
    HUNG_SECONDS,
    cache_key,
    evict,
    locked,
    log_file,
    make_cache,
)
from arena.bots.disk_use import bytes_used, count_files
from arena.host.advice import blaming_host, host_failure
from arena.host.command import Command
from arena.host.confine.mirrors import mirror_settings
from arena.host.folders import cache_folder
from arena.host.janitor import delete
from arena.host.known_good import RUN_FILE, known_good_bot
from arena.host.launcher import Launcher
from arena.host.nurseries import first_error
from arena.host.output import Output, excerpt, main_error
from arena.host.process import Process
from arena.host.python_environment import create_python
from arena.host.registries.allowed import AllowedHosts
from arena.host.registries.proxy import RegistryProxy
from arena.host.registries.tool_settings import proxied_settings
from arena.inputs.errors import InputError, Location
from arena.matches.conditions import BuildLimits, Limits, size

_MIN_FREE_BYTES = 64 << 20
_MIN_FREE_INODES = 10_000

_in_thread = partial(trio.to_thread.run_sync, abandon_on_cancel=True)


class BuildRequest(NamedTuple):
    line: str
    place: Location
    """Where the build line is written, for error messages."""
    begin: Callable[[], None]
    """A function to call when the build starts. It is not called for a cached build."""
    echo: Callable[[str], None] | None


class BuildCache:
    """Builds bots and caches them. `warm` keeps downloads and object files for the next version."""

    def __init__(self, launcher: Launcher, limits: BuildLimits, *, warm: bool) -> None:
        self._launcher, self._limits, self._warm = launcher, limits, warm
        self._registries = limits.registries if limits.network and launcher.sandbox else None
        """The further hosts that builds may reach, or None if they do not go through the proxy."""

    async def build(self, copy: Path, content: str, request: BuildRequest) -> tuple[Path, Path]:
        """The built folder and its Python. Consumes `copy`. Raises `InputError` on failure."""
        network = self._limits.network if self._registries is None else sorted(self._registries)
        facts = (self._launcher.sandbox is not None, network, sys.prefix, sys.version)
        async with locked(cache_key("bot", content, *facts)) as entry:
            folders = entry / "bot", entry / "python"
            with blaming_host(f"builds cannot be kept in {cache_folder()}"):
                if not await trio.to_thread.run_sync(_is_built, entry, folders):
                    # The key is the source's path, so no other author's build can write there.
                    owner = request.place.file.absolute() if self._warm else entry.name
                    home = cache_key("home", owner, self._home_files(), *facts)
                    await self._build_in(entry, home, copy, *folders, request)
                    files = await trio.to_thread.run_sync(count_files, folders)
                    (entry / BUILT).write_text(str(files))
        return folders

    async def _build_in(
        self, entry: Path, home: str, copy: Path, folder: Path, python: Path, request: BuildRequest
    ) -> None:
        await _in_thread(evict)
        log = log_file(entry)
        try:
            await _in_thread(_lay_out, copy, folder, python)
            failure = await self._run_in(home, folder, python, request, log)
        except Exception:
            await _in_thread(delete, entry)
            raise
        if failure is not None:
            await _in_thread(delete, entry)
            await self.check_host(pip="pip" in request.line)
            raise self._refusal(failure, log, request.place)
        log.unlink()

    async def check_host(self, *, pip: bool) -> None:
        """Raises `HostError` unless a build that is known to be good works on this host."""
        line, usual = f"{RUN_FILE} {'pip --version' if pip else 'true'}", BuildLimits()
        with known_good_bot(make_cache()) as (folder, python):
            command = _command(line, folder, python, folder, usual._replace(network=False))
            failure = await self._run(command, output := Output(), usual, [])
        if failure is not None:
            complaint = main_error(output.log()) or f"it {failure}"
            raise host_failure("this host cannot run even a known-good build", complaint)

    async def _run_in(
        self, home_key: str, folder: Path, python: Path, request: BuildRequest, log: Path
    ) -> str | None:
        """Run the build, and write what it prints to `log`. Returns how it failed, if it did."""
        async with locked(home_key) as home:
            if not home.exists():  # once a build has been there, nothing in it can be trusted
                home.mkdir()
                for name, text in self._home_files().items():
                    (home / name).parent.mkdir(parents=True, exist_ok=True)
                    (home / name).write_text(text)
            command = _command(request.line, folder, python, home, self._limits)
            request.begin()
            with log.open("wb") as file:
                output = Output(request.echo, file)
                run = self._run if self._registries is None else self._run_with_proxy
                failure = await run(command, output, self._limits, [folder.parent, home])
            full = failure and _is_full(folder)
            if not self._warm or full:
                await _in_thread(delete, home)
        if full:
            raise host_failure(f"the disk that holds {cache_folder()} is full", os.strerror(ENOSPC))
        return failure

    def _home_files(self) -> dict[str, str]:
        files = mirror_settings()
        return files if self._registries is None else proxied_settings(files)

    async def _run_with_proxy(
        self, command: Command, output: Output, limits: BuildLimits, folders: list[Path]
    ) -> str | None:
        """Like `_run`, but the command's only network is a proxy to the package registries."""
        proxy = RegistryProxy(AllowedHosts.on_this_host(limits.registries or ()), output)
        ours, theirs = socket.socketpair()
        with ours, theirs, first_error():
            async with trio.open_nursery() as nursery:
                nursery.start_soon(proxy.serve_sandbox, ours)
                command = command._replace(proxy_channel=theirs.fileno())
                failure = await self._run(command, output, limits, folders)
                nursery.cancel_scope.cancel()
        return failure

    async def _run(
        self, command: Command, output: Output, limits: BuildLimits, folders: list[Path]
    ) -> str | None:
        """Run a command, and return how it failed, if it did. `folders` count as its disk use."""
        with first_error():
            async with trio.open_nursery() as nursery:
                process = await nursery.start(self._launcher.run, command, output)
                failure = await _watch(process, limits, folders)
                process.kill()
        return failure

    def _refusal(self, failure: str, log: Path, place: Location) -> InputError:
        printed = log.read_text("utf-8", errors="replace")
        network = "" if self._limits.network else " This league's builds have no network."
        if self._registries is not None:
            network = " This league's builds reach only the package registries."
        kept = f" All of its output is in {log}." if printed.strip() else ""
        fix = f"Try it in the bot's folder.{kept}{network}{excerpt(printed)}"
        return InputError(f"the build {failure}", fix, place)


def _command(line: str, folder: Path, python: Path, home: Path, limits: BuildLimits) -> Command:
    its_limits = Limits(1, limits.memory, limits.processes, scratch=limits.memory // 2)
    return Command(line, folder, python, its_limits, False, home, limits.network)


async def _watch(process: Process, limits: BuildLimits, folders: list[Path]) -> str | None:
    """Enforce the build's time and disk limits. Returns how it failed, if it did."""
    left = limits.seconds
    while process.status is None:
        began = trio.current_time()
        await process.wait(min(2, left))
        if await trio.to_thread.run_sync(bytes_used, folders) > limits.disk:
            return f"wrote more than its limit of {size(limits.disk)}"
        left -= min(trio.current_time() - began, HUNG_SECONDS)  # Time spent suspended is free.
        if process.status is None and left <= 0:
            return f"took over {limits.seconds:g} s"
    if process.status == 0:
        return None
    await process.wait(1)
    return process.memory_failure(limits.memory) or process.describe_exit()


def _is_built(entry: Path, folders: tuple[Path, Path]) -> bool:
    """Whether a build is complete. It is not if it has lost files, as to a cache cleaner."""
    marker = entry / BUILT
    return marker.exists() and count_files(folders) >= int(marker.read_text() or 0)


def _lay_out(copy: Path, folder: Path, python: Path) -> None:
    delete(folder.parent)  # what an interrupted build left
    folder.parent.mkdir()
    shutil.move(copy, folder)
    create_python(python)


def _is_full(folder: Path) -> bool:
    disk = os.statvfs(folder)
    counts_inodes = disk.f_files > 0
    return disk.f_bavail * disk.f_frsize < _MIN_FREE_BYTES or (
        counts_inodes and disk.f_favail < _MIN_FREE_INODES
    )
