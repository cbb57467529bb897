"""Makes a bot ready to launch: takes a snapshot of it, reads its manifest and builds it."""

from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager
from functools import partial
from itertools import count
from pathlib import Path

import trio

from arena.bots.builds import BuildCache, BuildRequest
from arena.bots.disk_use import count_files
from arena.bots.find import MANIFEST, is_shipped, source_name
from arena.bots.manifest import read_manifest
from arena.bots.parameters import BotSource
from arena.bots.program import Program
from arena.bots.run_line import taking_args
from arena.bots.snapshot import snapshot
from arena.host.advice import blaming_host
from arena.host.confine.sandbox import Sandbox
from arena.host.janitor import delete
from arena.host.launcher import Launcher
from arena.host.python_environment import compile_sdk, create_python
from arena.inputs.errors import InputError, Location
from arena.matches.conditions import BuildLimits

_REQUIREMENTS = "requirements.txt"


class BotBuilder:
    def __init__(self, folder: Path, cache: BuildCache) -> None:
        self.folder = folder
        """A temporary folder, which is deleted when the builder is closed."""
        self.cache = cache
        self._numbers = count()

    @staticmethod
    @asynccontextmanager
    async def open(
        sandbox: Sandbox | None, limits: BuildLimits, *, warm: bool = False
    ) -> AsyncIterator["BotBuilder"]:
        """`warm` keeps downloads and object files, for an author who will rebuild after an edit."""
        if sandbox is not None:
            compile_sdk()
        async with Launcher.open(sandbox) as launcher:
            yield BotBuilder(launcher.folder, BuildCache(launcher, limits, warm=warm))

    async def prepare(
        self,
        bot: Path | BotSource,
        name: str | None = None,
        notice: Callable[[str], None] = lambda _: None,
        echo: Callable[[str], None] | None = None,
    ) -> Program:
        """Make a bot ready to launch. Raises `InputError` if it does not parse or build.

        `name` overrides the bot's own name. `notice` is told when a build begins, and `echo` is
        given each line that it prints.
        """
        source, parameters = BotSource.of(bot)
        number, check = next(self._numbers), trio.from_thread.check_cancelled
        folder, python = self.folder / f"bot{number}", self.folder / f"python{number}"
        with ExitStack() as cleanup:
            cleanup.callback(delete, folder)  # Only a bot with no build is played from this copy.
            with blaming_host(f"bots cannot be copied to {self.folder.parent}"):
                frozen = await trio.to_thread.run_sync(snapshot, source, folder, check)
            manifest = read_manifest(folder, frozen.shown_as)
            if parameters.args and taking_args(manifest.run) is None:
                raise InputError(
                    "the 'run' line has several commands, and any of them might take the arguments",
                    'Write "$@", with its quotes, where they belong.',
                    Location(frozen.shown_as / MANIFEST),
                )
            build, place = (
                manifest.build,
                manifest.build_place or Location(frozen.shown_as / MANIFEST),
            )
            if (folder / _REQUIREMENTS).is_file() and _REQUIREMENTS not in (build or ""):
                install = f"pip install --requirement {_REQUIREMENTS}"
                build = install if build is None else f"{install} || exit\n{build}"
            name = name or manifest.name or source_name(source)
            if build is None:
                with blaming_host(f"a bot's Python cannot be set up in {self.folder.parent}"):
                    await trio.to_thread.run_sync(create_python, python)
                cleanup.pop_all()
            else:
                begin = partial(notice, f"Building {name}: {' '.join(build.split())[:200]}")
                request = BuildRequest(build, place, begin, echo)
                folder, python = await self.cache.build(folder, frozen.content, request)
        return Program(
            name,
            parameters.version(frozen.version),
            manifest.run,
            manifest.protocol,
            folder,
            python,
            is_shipped(source),
            files=await trio.to_thread.run_sync(count_files, (folder, python)),
            parameters=parameters,
        )

    def discard(self, program: Program) -> None:
        """Delete a bot's temporary files. A build stays in the cache."""
        if program.folder.parent == self.folder:
            delete(program.folder)
            delete(program.python)
