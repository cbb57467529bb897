"""Makes a bot ready to launch: frozen, parsed and built."""

import os
import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

import trio

from arena.bots.builds import Builder, Order
from arena.bots.command import Command, replacing_shell
from arena.bots.confine.limits import BuildLimits, HostError, Limits
from arena.bots.confine.sandbox import Sandbox
from arena.bots.disk_use import count_files
from arena.bots.find import ARCHIVE_SUFFIX, MANIFEST, is_shipped
from arena.bots.forker import SCRIPT
from arena.bots.freeze import snapshot
from arena.bots.host_advice import blaming_host
from arena.bots.launcher import Launcher
from arena.bots.manifest import read_manifest
from arena.bots.python_environment import compile_sdk, create_python
from arena.inputs.errors import Place
from arena.inputs.text import clean_name

_REQUIREMENTS = "requirements.txt"


class Program(NamedTuple):
    """A bot that is ready to launch, for as long as its `Workshop` is open."""

    name: str
    version: str
    line: str
    protocol: str
    folder: Path
    python: Path
    shipped: bool = False
    address: str | None = None
    """Set for a bot that is already listening there, and is neither launched nor timed."""
    files: int = 0
    """How many files its two folders held when it was ready."""

    @staticmethod
    def listening(address: str) -> "Program":
        return Program(clean_name(address), "", "", "grpc", Path(), Path(), address=address)

    @staticmethod
    def unbuilt(name: str, version: str, *, shipped: bool = False) -> "Program":
        """All that a schedule needs of a bot. It cannot be launched."""
        return Program(name, version, "", "", Path(), Path(), shipped)

    @property
    def forkable(self) -> bool:
        return self.shipped and self.line == f"python {SCRIPT}"

    def check_files(self) -> None:
        """Raises `HostError` if some of its files have gone. Call it in a thread of trio's."""
        if self.files and count_files((self.folder, self.python)) < self.files:
            raise HostError(
                f"files of {self.name} have been deleted from {self.folder.parent}, perhaps by a "
                "program that cleans up old files. The next run copies them again"
            )

    def command(self, limits: Limits) -> Command:
        line = replacing_shell(self.line) if self.protocol == "stdio" else self.line
        return Command(line, self.folder, self.python, limits, self.forkable)


class Workshop:
    def __init__(self, folder: Path, builder: Builder) -> None:
        self.folder = folder
        """A temporary folder, which goes when the workshop does."""
        self.builder = builder
        self._numbers = count()

    @staticmethod
    @asynccontextmanager
    async def open(
        sandbox: Sandbox | None, limits: BuildLimits, *, warm: bool = False
    ) -> AsyncIterator["Workshop"]:
        """`warm` is for an author, who will build the same folder again after an edit."""
        if sandbox is not None:
            compile_sdk()
        async with Launcher.open(sandbox) as launcher:
            yield Workshop(launcher.folder, Builder(launcher, limits, warm=warm))

    async def prepare(
        self,
        source: Path,
        name: str | None = None,
        notice: Callable[[str], None] = lambda _: None,
        echo: Callable[[str], None] | None = None,
    ) -> Program:
        """Raises `InputError` if the bot does not parse or build. `name` overrides its own.

        `notice` hears when a build begins, and `echo` each line that it prints.
        """
        number, check = next(self._numbers), trio.from_thread.check_cancelled
        folder, python = self.folder / f"bot{number}", self.folder / f"python{number}"
        with blaming_host(f"bots cannot be copied to {self.folder.parent}"):
            frozen = await trio.to_thread.run_sync(snapshot, source, folder, check)
        manifest = read_manifest(folder, frozen.shown_as)
        build, place = manifest.build, manifest.build_place or Place(frozen.shown_as / MANIFEST)
        if (folder / _REQUIREMENTS).is_file() and _REQUIREMENTS not in (build or ""):
            install = f"pip install --requirement {_REQUIREMENTS}"
            build = install if build is None else f"{install} || exit\n{build}"
        name = name or manifest.name or source_name(source)
        if build is None:
            with blaming_host(f"a bot's Python cannot be set up in {self.folder.parent}"):
                await trio.to_thread.run_sync(create_python, python)
        else:
            begin = partial(notice, f"Building {name}: {' '.join(build.split())[:200]}")
            order = Order(build, place, begin, echo)
            folder, python = await self.builder.build(folder, frozen.content, order)
        return Program(
            name,
            frozen.version,
            manifest.run,
            manifest.protocol,
            folder,
            python,
            is_shipped(source),
            files=await trio.to_thread.run_sync(count_files, (folder, python)),
        )


def source_name(source: Path) -> str:
    """The name of a bot's folder or archive."""
    path = Path(os.path.abspath(source))  # noqa: PTH100 - a link keeps its own name
    return clean_name(path.name if path.is_dir() else re.sub(ARCHIVE_SUFFIX, "", path.name))
