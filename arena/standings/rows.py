"""The rows of a report's tables. Their fields are the keys of the JSON and the CSV's columns."""

from typing import NamedTuple


class Standing(NamedTuple):
    bot: str
    rank: int
    elo: float
    low: float
    high: float
    games: int
    wins: int
    faults: int
    forfeits: int
    win_rate: float
    mean_place: float
    group: int
    """From 1. Bots of different groups never met, even through others, and cannot be compared."""
    prior_only: bool
    best_rank: int
    worst_rank: int
    stronger_than_next: float | None
    """The chance that it is truly stronger than the next bot of its group."""


class ByPlayers(NamedTuple):
    """A bot in the games of one table size, rated by themselves."""

    bot: str
    players: int
    elo: float
    low: float
    high: float
    games: int
    win_rate: float
    group: int
    prior_only: bool


class ByMap(NamedTuple):
    bot: str
    map: str
    elo: float
    low: float
    high: float
    games: int
    win_rate: float
    group: int
    prior_only: bool


class HeadToHead(NamedTuple):
    """The games in which two bots shared a table. Each pair has a row from either side."""

    bot: str
    rival: str
    games: int
    ahead: int
    tied: int
    behind: int
    score: float
    """The share in which `bot` finished ahead, with a tie as half."""
    expected: float
    """The score that their ratings predict."""


class OpeningPlace(NamedTuple):
    players: int
    start: int
    elo: float
    low: float
    high: float
    games: int
    win_rate: float


class Faults(NamedTuple):
    bot: str
    cause: str
    faults: int
    game: str
    """That of the first such fault, which `detail` describes."""
    detail: str


class TimeUsed(NamedTuple):
    bot: str
    moves: int
    mean_ms: float | None
    slowest_ms: float
    least_bank_ms: float
    """The least that was left in its bank at the end of any game."""


class NotAdmitted(NamedTuple):
    bot: str
    reason: str


class Plants(NamedTuple):
    """Like `FuelShare` and `Cities`, a `rivals_` figure is for the others in the same games."""

    games: int
    """How many of the bot's games were replayed for those three tables."""
    bought: int
    overbid: float | None
    """The mean price paid over a plant's number."""
    rivals_overbid: float | None


class FuelShare(NamedTuple):
    fuel: str
    share: float | None
    """Of the output of the plants that the bot ran."""
    rivals_share: float | None


class Cities(NamedTuple):
    round: int
    games: int
    """Those in which the bot was still playing."""
    cities: float
    rivals_cities: float | None


class BadGame(NamedTuple):
    game: str
    map: str | None
    players: int
    place: int
    expected_place: float
    faults: int
    forfeit: bool


class Clock(NamedTuple):
    """The clock that the games were played under."""

    move_ms: int
    bank_ms: int
    startup_ms: int
    grace_ms: int


def rounded(figure: float) -> float:
    """To more places than mean anything, and fewer than the order of summing can change."""
    return round(float(figure), 4) + 0.0


def ratio(part: float, whole: float) -> float | None:
    return rounded(part / whole) if whole else None
