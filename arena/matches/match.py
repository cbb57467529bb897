"""The match that a referee is given to play, and the result that it returns."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from arena.matches.conditions import Conditions, Enforcement, Launch
from powergrid import Move, Result, Setup, View
from powergrid.events import Event


class BotId(NamedTuple):
    """A bot's name in a league, and the hash of its files."""

    name: str
    version: str


class Match(NamedTuple):
    """One game to play. `bots` and `seeds` are by seat."""

    id: str
    setup: Setup
    bots: tuple[BotId, ...]
    seeds: tuple[int, ...]
    conditions: Conditions
    unlaunched: tuple[tuple[int, str], ...] = ()
    """The seats that forfeit without being launched, each with the reason."""
    stand_ins: frozenset[int] = frozenset()
    """The seats that the stand-in plays from the start, with no bot and no fault."""
    timed: bool = True
    """Whether the clock applies. If not, requests still show it, but no bot is late or paused."""
    launch: Launch = Launch.FRESH
    deal: str = ""
    """The id that the games on this deck share."""
    any_transport: bool = False
    """Whether a bot may play over a quicker transport than its own. The game is the same."""


class Cause(StrEnum):
    """Why a bot is at fault. The values are stored in results."""

    NO_START = "no start"
    CRASH = "crash"
    TIMEOUT = "timeout"
    ILLEGAL = "illegal move"
    MALFORMED = "malformed reply"
    OVERSIZED = "oversized reply"
    OUT_OF_MEMORY = "out of memory"
    NOT_LAUNCHED = "not launched"


class Fault(NamedTuple):
    seat: int
    decision: int
    """The number of the move, from 1; or 0 before the game."""
    cause: Cause
    detail: str
    forfeit: bool
    """Whether this fault put the bot out of the game."""
    output: str
    """The last output that the bot printed before the fault."""
    reply: str = ""
    """The reply that the bot sent, if the reply is the fault."""


class Timing(NamedTuple):
    """How long a bot took over one game, in seconds."""

    decisions: int
    seconds: float
    slowest: float
    bank_left: float


class MatchResult(NamedTuple):
    """A played game."""

    moves: tuple[Move, ...]
    rounds: int
    result: Result
    """The engine's result, with the seats that forfeited ranked last."""
    faults: tuple[Fault, ...]
    timings: tuple[Timing, ...]
    """The time that each seat took."""
    logs: tuple[str, ...]
    """What each seat printed."""
    enforcement: Enforcement
    notes: Mapping[int, str] = {}
    """The notes that the bots sent with their moves, by the number of the move."""


class Turn(NamedTuple):
    """One move as an `Observer` sees it. A turn with no `events` is the opening position."""

    faults: tuple[Fault, ...]
    events: list[Event]
    after: View
    note: str = ""


def forfeits(faults: Iterable[Fault]) -> set[int]:
    """The seats that forfeited."""
    return {fault.seat for fault in faults if fault.forfeit}


def rank_forfeits_last(result: Result, faults: Iterable[Fault]) -> Result:
    """Rank the seats that forfeited last, tied with each other. The others keep their order."""
    out = forfeits(faults)
    finished = [rank for seat, rank in enumerate(result.ranks) if seat not in out]
    ranks = (
        1 + sum(seat in out or other < rank for other in finished)
        for seat, rank in enumerate(result.ranks)
    )
    return result._replace(ranks=tuple(ranks))
