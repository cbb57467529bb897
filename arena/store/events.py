"""What happens in a league. An event is stored as its class's name, and its fields in JSON."""

import json
from dataclasses import dataclass
from typing import dataclass_transform

_KINDS: dict[str, type["LeagueEvent"]] = {}


@dataclass_transform(frozen_default=True)
class LeagueEvent:
    """Each subclass is a frozen dataclass."""

    def __init_subclass__(cls) -> None:
        _KINDS[cls.__name__] = dataclass(frozen=True)(cls)

    def to_row(self) -> tuple[str, str]:
        return type(self).__name__, json.dumps(vars(self), separators=(",", ":"))

    @staticmethod
    def from_row(kind: str, data: str) -> "LeagueEvent":
        return _KINDS[kind](**json.loads(data))


class Notice(LeagueEvent):
    """A pool has something to say about its hosts or a build."""

    text: str


class FilesPassedOver(LeagueEvent):
    """A pattern under `bots` matches files that are not bots."""

    files: list[str]


class SeedExposed(LeagueEvent):
    """The league has both a seed and submitted bots, which could guess it."""


class BotsBarred(LeagueEvent):
    """These entries are left out, as they are disqualified."""

    bots: list[str]


class AdmissionStarted(LeagueEvent):
    bots: list[str]


class BotAdmitted(LeagueEvent):
    bot: str
    version: str
    late: bool
    """Whether it has joined a run that was going on."""


class BotRefused(LeagueEvent):
    bot: str
    reason: str


class BotWithdrawn(LeagueEvent):
    bot: str


class BotUnresponsive(LeagueEvent):
    """A bot forfeits its remaining games without being launched."""

    bot: str
    reason: str


class TablesShrunk(LeagueEvent):
    """Too few bots are left for tables of more than this many players."""

    players: int


class GamesSetAside(LeagueEvent):
    """Stored games have stopped counting, through a change of the league."""

    games: int
    cause: str
    """One of `conditions`, `left`, `version` and `other`."""
    names: list[str]
    """The conditions that have changed, or the bot that has left or has another version."""


class Scheduled(LeagueEvent):
    """A run has begun, or has followed a change."""

    games: int
    played: int
    over_budget: int


class CutMade(LeagueEvent):
    """A stage is over, and these bots go on to the next."""

    stage: str
    next_stage: str
    qualifiers: list[str]


class CutPostponed(LeagueEvent):
    """A stage has been played, but bots may still be submitted until this time."""

    stage: str
    deadline: str


class BotsPromoted(LeagueEvent):
    stage: str
    bots: list[str]


class BotsTooLate(LeagueEvent):
    """These bots were entered after the first cut, so they get no games."""

    bots: list[str]


class ScheduleTooLong(LeagueEvent):
    """A round robin will probably take these seconds, and this budget would take one night."""

    games: int
    seconds: float
    budget: int


class Stalled(LeagueEvent):
    """A change has left a running league with nothing that it can play."""

    reason: str


class GameStarted(LeagueEvent):
    game: str
    number: int
    host: str | None


class GameFinished(LeagueEvent):
    game: str
    number: int
    faults: int


class GameVoided(LeagueEvent):
    """A try at a game has failed through the host."""

    game: str
    number: int
    reason: str
    given_up: bool


class RulingMade(LeagueEvent):
    kind: str
    bot: str
    """The bot's name, or nothing for a ruling on one game."""
    reason: str
    games: list[str]
    """The ids, as they are now, of the games that it has set aside or restored."""
