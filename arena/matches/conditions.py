"""What a bot may use, and what a host can hold it to."""

from enum import StrEnum
from typing import NamedTuple


class Limits(NamedTuple):
    """For one bot in one game. Sizes are in bytes."""

    cores: int = 1
    memory: int = 1 << 30
    processes: int = 128
    """Threads count too."""
    scratch: int = 64 << 20


class Conditions(NamedTuple):
    """What every bot plays under. Times are in seconds, and the limits are those of `Limits`."""

    move: float = 1.0
    """Free for each move."""
    bank: float = 10.0
    """For a whole game's overruns of `move`."""
    startup: float = 20.0
    """From launch to the reply to Start."""
    grace: float = 2.0
    """How long a late reply is waited for, and then thrown away. Longer silence is a forfeit."""
    strikes: int = 3
    """The strike at which a bot forfeits."""
    cores: int = Limits().cores
    memory: int = Limits().memory
    processes: int = Limits().processes
    scratch: int = Limits().scratch
    isolation: str = "sandbox"

    @property
    def limits(self) -> Limits:
        return Limits(self.cores, self.memory, self.processes, self.scratch)


class BuildLimits(NamedTuple):
    network: bool = True
    seconds: float = 600
    memory: int = 4 << 30
    processes: int = 1024
    disk: int = 8 << 30


class Launch(StrEnum):
    """How a game gets its bots. These words are stored."""

    FRESH = "fresh"
    REUSE = "reuse"
    IN_PROCESS = "in-process"
    """Bots that cannot be loaded, as they are not Python scripts, are reused."""

    @property
    def reuses(self) -> bool:
        return self is not Launch.FRESH


class Enforcement(NamedTuple):
    """How a game's bots were held in. These fields and words are stored."""

    sandbox: bool
    memory: str
    """By `cgroup` for the whole bot, by `rlimit` for each of its processes, or `none`."""
    processes: str
    """By `cgroup`, by `rlimit`, or `none`."""
    pause: str
    """By the cgroup `freezer`, or by a `signal`."""
    cores: bool
    """Whether the game was confined to its cores."""
    overload: bool
    """Whether the host said how long it kept the game waiting for a core."""
    launch: str = Launch.FRESH
    """In process, none of the above held for Python bots."""


def size(count: int) -> str:
    """Such as "64 MB", in the 1,024s that a league file counts in."""
    for unit, shift in (("GB", 30), ("MB", 20)):
        if count >> shift:
            return f"{count / (1 << shift):.4g} {unit}"
    return f"{count / 1024:.4g} KB"
