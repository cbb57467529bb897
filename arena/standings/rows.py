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
    """The bot's group, from 1. Groups never met, even indirectly, so they cannot be compared."""
    prior_only: bool
    best_rank: int
    worst_rank: int
    stronger_than_next: float | None
    """The chance that the bot is truly stronger than the next bot of its group."""
    stage: str | None = None
    """The last stage that the bot has reached, in a league with stages."""


class StageResult(NamedTuple):
    """How a stage has ended. The last four fields are empty until it has."""

    stage: str
    bots: int
    games: int
    played: int
    pooled: bool
    promoted: str
    """The bots that took the places of others that left, with commas between them."""
    last_in: str | None = None
    """The last bot that went on, or in the last stage, the winner."""
    first_out: str | None = None
    right: float | None = None
    """How many of the bots that went on are expected to be truly that many strongest."""
    best_went_on: float | None = None
    """The chance that the stage's truly strongest bot went on, or won."""


class ByPlayers(NamedTuple):
    """A bot's figures from the games of one table size alone."""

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
    """The share of those games in which `bot` finished ahead. A tie counts as half."""
    expected: float
    """The score that the two bots' ratings predict."""


class OpeningPlace(NamedTuple):
    players: int
    start: int
    elo: float
    low: float
    high: float
    games: int
    win_rate: float


class TimeUsed(NamedTuple):
    bot: str
    moves: int
    mean_ms: float | None
    slowest_ms: float
    least_bank_ms: float
    """The least that was left in the bot's bank at the end of any game."""


class NotAdmitted(NamedTuple):
    bot: str
    reason: str


class Losses(NamedTuple):
    lost: int
    """The games that the bot did not win. A shared first place is a win."""
    forfeited: int
    compared: int
    """How many of the other losses were replayed for `AgainstWinners` and `Ending`."""


class AgainstWinners(NamedTuple):
    """A figure's mean over a bot's losses, for the bot and for the winners of those games."""

    figure: str
    games: int
    mean: float
    winners_mean: float
    low: float | None
    """`low` and `high` bound `mean` less `winners_mean`. With too few deals, they are None."""
    high: float | None
    game: str | None = None
    """A game that is typical of the difference, unless that could be chance."""

    @property
    def differs(self) -> bool:
        """Whether the difference is too large to be chance."""
        return self.low is not None and self.high is not None and not self.low <= 0 <= self.high


class Ending(NamedTuple):
    """A bot's losses that ended in one way."""

    ended_by: str
    games: int
    share: float


class Plants(NamedTuple):
    """The plants that a bot bought. Any row's `rivals_` field is for the others in its games."""

    games: int
    """How many of the bot's games were replayed for `Plants`, `FuelShare` and `Cities`."""
    bought: int
    overbid: float | None
    """The mean price paid over a plant's number."""
    rivals_overbid: float | None


class FuelShare(NamedTuple):
    fuel: str
    share: float | None
    """The fuel's share of the output of the plants that the bot ran."""
    rivals_share: float | None


class Cities(NamedTuple):
    round: int
    games: int
    """The number of games in which the bot was still playing in this round."""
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
    """A figure to 4 places: more than are meaningful, too few for the order of sums to show."""
    return round(float(figure), 4) + 0.0


def ratio(part: float, whole: float) -> float | None:
    return rounded(part / whole) if whole else None
