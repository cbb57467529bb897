"""The arguments and environment variables that a bot is started with."""

import hashlib
import json
import shlex
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple


@dataclass(frozen=True, order=True)
class Parameters:
    """A bot's `args` and `env`. They are part of its version, and no part of its build."""

    args: tuple[str, ...] = ()
    env: tuple[tuple[str, str], ...] = ()
    """Each variable's name and value, in the order of the names."""

    def __bool__(self) -> bool:
        return bool(self.args or self.env)

    def then(self, later: "Parameters") -> "Parameters":
        """These with further arguments, and with further variables or new values for them."""
        env = dict(self.env) | dict(later.env)
        return Parameters(self.args + later.args, tuple(sorted(env.items())))

    def version(self, of_files: str) -> str:
        """The version of a bot whose files alone have this one. Stored results depend on it."""
        if not self:
            return of_files
        facts = json.dumps([of_files, self.args, self.env])
        return f"v{hashlib.sha256(facts.encode()).hexdigest()[:16]}"

    def assignments(self) -> list[str]:
        """The variables as a shell line has them."""
        return [f"{name}={_quoted(value)}" for name, value in self.env]

    def around(self, bot: str) -> str:
        """The BOT argument that gives these to the bot of this path or name."""
        if not self:
            return bot
        return " ".join([*self.assignments(), shlex.join([bot, *self.args])])


NO_PARAMETERS = Parameters()


class BotSource(NamedTuple):
    """A bot's folder or archive, and what the bot is started with."""

    path: Path
    parameters: Parameters = NO_PARAMETERS

    @staticmethod
    def of(source: "Path | BotSource") -> "BotSource":
        """A plain path stands for a bot with no parameters."""
        return source if isinstance(source, BotSource) else BotSource(source)


def _quoted(value: str) -> str:
    """A bare value that ends in a comma is refused as a mistake, so that one is quoted too."""
    word = shlex.quote(value)
    return f"'{word}'" if word.endswith(",") else word
