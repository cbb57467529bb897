"""Makes a bot ready to launch: frozen, parsed and built."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

import trio

from arena.bots.find import is_shipped
from arena.bots.forker import Forker
from arena.bots.freeze import content_hash, freeze
from arena.bots.manifest import read_manifest
from arena.bots.process import Process, excerpt, shell
from arena.bots.python_environment import activation, create_python
from arena.inputs.errors import InputError
from arena.inputs.text import clean_name
from arena.protocol import ADDRESS_VARIABLE

BUILD_SECONDS = 600


class Program(NamedTuple):
    """A bot that is ready to launch, for as long as its `Workshop` is open."""

    name: str
    version: str
    command: str
    folder: Path
    python: Path
    shipped: bool

    def process(
        self, socket: Path, forker: Forker | None, echo: Callable[[str], None] | None
    ) -> Process:
        variables = {**activation(self.python), ADDRESS_VARIABLE: f"unix:{socket}"}
        if forker is not None and self.shipped and self.command == "python bot.py":
            return Process(partial(forker.fork, self.folder, "bot.py", variables), echo)
        return Process(partial(shell, self.command, self.folder, variables), echo)


class Workshop:
    """A temporary folder in which bots are prepared."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._prepared = 0

    @staticmethod
    @contextmanager
    def open() -> Iterator["Workshop"]:
        with tempfile.TemporaryDirectory(prefix="arena-", ignore_cleanup_errors=True) as folder:
            yield Workshop(Path(folder))

    async def prepare(
        self, source: Path, name: str | None = None, echo: Callable[[str], None] | None = None
    ) -> Program:
        """Raises `InputError` if the bot does not parse or build. `name` overrides its own."""
        self._prepared += 1
        copy, python = (
            self._folder / f"bot{self._prepared}",
            self._folder / f"python{self._prepared}",
        )
        inner = await trio.to_thread.run_sync(freeze, source, copy)
        folder = copy / inner
        manifest = read_manifest(folder, shown_as=source / inner)
        # Letters lead, so that no spreadsheet takes a version for a number.
        version = "v" + (await trio.to_thread.run_sync(content_hash, folder))[:16]
        create_python(python)
        if manifest.build is not None:
            if echo is not None:
                echo(f"$ {manifest.build}")
            build = Process(partial(shell, manifest.build, folder, activation(python)), echo)
            with trio.move_on_after(BUILD_SECONDS):
                await build.run()
            if build.status != 0:
                outcome = (
                    f"took over {BUILD_SECONDS} s"
                    if build.status is None
                    else build.describe_exit()
                )
                fix = f"Try it in the bot's folder.{excerpt(build.take_output())}"
                raise InputError(f"the build {outcome}", fix, manifest.build_place)
        name = name or manifest.name or source_name(source)
        return Program(name, version, manifest.run, folder, python, is_shipped(source))


def source_name(source: Path) -> str:
    """The name of a bot's folder or zip."""
    path = Path(os.path.abspath(source))  # noqa: PTH100 - a link keeps its own name
    return clean_name(path.name if path.is_dir() else path.stem)
