"""The shapes of the API's answers."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel, Field

from arena.server.served_league import Part
from arena.server.state.uploads import UploadStatus
from arena.store.reader import Row

RatedPart = Literal["latest", "ladder", "finals"]


class Error(BaseModel):
    detail: str = Field(description="The cause and the fix.")


class Health(BaseModel):
    status: Literal["ok"]


class Standing(BaseModel, extra="allow"):
    bot: str = Field(description="The team's name.")
    rank: int
    elo: float
    low: float = Field(description="The lower end of the 95% interval.")
    high: float
    games: int
    wins: int


class Standings(BaseModel, extra="allow"):
    format: int
    title: str
    notes: list[str]
    provisional: list[str] = Field([], description="On the ladder, the bots with too few games.")
    bots: list[Standing]


class Submission(BaseModel):
    id: int
    status: UploadStatus
    version: str | None = Field(description="The hash of its files, once it has a verdict.")
    place: int | None = Field(description="Its place in the queue, from 1, while it is queued.")
    reason: str | None = Field(description="Why it was rejected.")


class ListedGame(BaseModel):
    id: str
    part: Part
    map: str
    bots: list[str] = Field(description="The bots, by seat.")
    versions: list[str]
    ranks: list[int]
    shown: bool = Field(description="False while its deal has games left to play.")


class Feed(BaseModel):
    games: list[ListedGame]
    next: int


class Game(BaseModel, extra="allow"):
    format: int
    game: str
    map: str
    bots: list[str]
    versions: list[str]
    setup: dict[str, Any]
    moves: list[dict[str, Any]]
    result: dict[str, Any]


def listed(part: Part, seats: Sequence[Row], shown: bool) -> ListedGame:
    return ListedGame(
        id=seats[0].game,
        part=part,
        map=seats[0].map,
        bots=[seat.bot.removesuffix(f"@{seat.version}") for seat in seats],
        versions=[seat.version for seat in seats],
        ranks=[seat.rank for seat in seats],
        shown=shown,
    )
