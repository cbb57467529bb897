"""A bot that is ready to launch."""

from pathlib import Path
from typing import NamedTuple

from arena.bots.disk_use import count_files
from arena.bots.parameters import NO_PARAMETERS, Parameters
from arena.bots.run_line import preamble, taking_args
from arena.host.command import Command, replacing_shell
from arena.host.fork_client import SCRIPT
from arena.inputs.text import clean_name
from arena.matches.conditions import Limits
from arena.matches.errors import HostError
from arena.matches.match import BotId


class Program(NamedTuple):
    """A bot that is ready to launch, for as long as its `BotBuilder` is open."""

    name: str
    version: str
    line: str
    protocol: str
    folder: Path
    python: Path
    shipped: bool = False
    address: str | None = None
    """The address of a bot that is already listening. Such a bot is neither launched nor timed."""
    files: int = 0
    """How many files `folder` and `python` held when the bot became ready."""
    parameters: Parameters = NO_PARAMETERS

    @staticmethod
    def listening(address: str) -> "Program":
        return Program(clean_name(address), "", "", "grpc", Path(), Path(), address=address)

    @property
    def id(self) -> BotId:
        return BotId(self.name, self.version)

    @property
    def forkable(self) -> bool:
        return self.shipped and self.line == f"python {SCRIPT}" and not self.parameters

    def check_files(self) -> None:
        """Raise `HostError` if any of the bot's files is gone. Call it in a trio worker thread."""
        if self.files and count_files((self.folder, self.python)) < self.files:
            raise HostError(
                f"files of {self.name} have been deleted from {self.folder.parent}, perhaps by a "
                "program that cleans up old files. The next run copies them again"
            )

    def command(self, limits: Limits) -> Command:
        line = taking_args(self.line) if self.parameters.args else self.line
        assert line is not None  # The builder refuses such a bot.
        line = preamble(self.parameters) + replacing_shell(line)
        return Command(line, self.folder, self.python, limits, self.forkable)
