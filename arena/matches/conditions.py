"""The limits on a bot's time and resources, and how a host enforced them."""

from enum import StrEnum
from typing import NamedTuple


class Limits(NamedTuple):
    """The resources that one bot may use in one game. Sizes are in bytes."""

    cores: int = 1
    memory: int = 1 << 30
    processes: int = 128
    """The most processes and threads that the bot may have, counted together."""
    scratch: int = 64 << 20


class Conditions(NamedTuple):
    """The clock and the `Limits` that every bot plays under. Times are in seconds."""

    move: float = 1.0
    """The time that each move may take without drawing on the bank."""
    bank: float = 10.0
    """The extra time, for the whole game, that a move draws on when it takes longer than `move`."""
    startup: float = 20.0
    """The time allowed from a bot's launch to its reply to Start."""
    grace: float = 2.0
    """How long the referee waits for a late reply, which it discards. A longer silence forfeits."""
    strikes: int = 3
    """The number of strikes at which a bot forfeits."""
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
    registries: tuple[str, ...] | None = None
    """If this is not None, a sandboxed build's network reaches only the public package registries,
    the host's mirrors and these hosts. Each is a `host` or a `host:port`."""


class Launch(StrEnum):
    """How a game's bots are launched. The values are stored in results."""

    FRESH = "fresh"
    REUSE = "reuse"
    IN_PROCESS = "in-process"
    """Python scripts run inside the referee. Other bots' processes are reused, as under `REUSE`."""

    @property
    def reuses(self) -> bool:
        return self is not Launch.FRESH


class Enforcement(NamedTuple):
    """How the host enforced the limits in one game. The fields and values are stored in results."""

    sandbox: bool
    memory: str
    """How memory was limited: `cgroup` (for the whole bot), `rlimit` (per process) or `none`."""
    processes: str
    """How the number of processes was limited: `cgroup`, `rlimit` or `none`."""
    pause: str
    """How bots were paused: by the cgroup `freezer`, or by a `signal`."""
    cores: bool
    """Whether the game was confined to its cores."""
    overload: bool
    """Whether the host said how long it kept the game waiting for a core."""
    launch: str = Launch.FRESH
    """The game's `Launch`. The other fields do not apply to bots that played in process."""


def size(count: int) -> str:
    """A number of bytes as text, such as "64 MB". A KB is 1,024 bytes, as in a league file."""
    for unit, shift in (("GB", 30), ("MB", 20)):
        if count >> shift:
            return f"{count / (1 << shift):.4g} {unit}"
    return f"{count / 1024:.4g} KB"
