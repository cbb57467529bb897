"""A league's bots and settings. A league file is one way to make them."""

from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from arena.bots.parameters import NO_PARAMETERS, BotSource, Parameters
from arena.inputs.errors import Location
from arena.league.files.record import Row
from arena.league.server_settings import ServerSettings
from arena.matches.conditions import BuildLimits, Conditions, Launch
from arena.matches.map_settings import MapSettings
from arena.schedule import BalancedPairing, Pairing, empty_seats
from powergrid import PLAYER_COUNTS, Map

MAX_BOTS = 500
MAX_GAMES = 100_000_000
USUAL_TABLE = 4


class Entry(NamedTuple):
    """A bot under the name that the organiser gave it."""

    name: str
    source: Path
    owner: str | None = None
    place: Location | None = None
    """Where a file enters it."""
    parameters: Parameters = NO_PARAMETERS

    @property
    def bot(self) -> BotSource:
        """What a pool needs to admit it."""
        return BotSource(self.source, self.parameters)


class Stage(NamedTuple):
    """One stage of a league, with the settings that it has in place of the league's own."""

    name: str
    top: int | None
    """How many bots of the stage before go on to this one. The first stage has every bot."""
    games: int
    maps: Mapping[str, MapSettings]
    players: tuple[int, ...]
    conditions: Conditions
    pooled: bool = True
    """Whether its ratings also count the games that the stage before was rated on."""


class LeagueSpec(NamedTuple):
    """The defaults are those of a league file that leaves the key out."""

    name: str = "league"
    entries: tuple[Entry, ...] = ()
    fill: Entry | None = None
    """The bot whose unranked copies take the seats that the entries cannot."""
    gauntlet: tuple[str, ...] = ()
    """The bots that play against the field, if only some do."""
    roster: Path | None = None
    """The CSV file that lists the people and their teams."""
    pin: tuple[str, float] | None = None
    maps: Mapping[str, MapSettings] = {"germany": MapSettings("germany", Map.load("germany"))}
    """The settings of each map, by its id."""
    players: tuple[int, ...] = (USUAL_TABLE,)
    players_follow_field: bool = False
    """Whether no table size was chosen, so that it is the usual one or the largest that is full."""
    games: int | None = None
    stages: tuple[Stage, ...] = ()
    """If there are any, the maps, players, games and conditions here are those of the first."""
    rotate: str = "auto"
    pairing: type[Pairing] = BalancedPairing
    conditions: Conditions = Conditions()
    launch: Launch = Launch.FRESH
    build_limits: BuildLimits = BuildLimits()
    toolchains: tuple[Path, ...] = ()
    seed: str | None = None
    deadline: datetime | None = None
    written_deadline: datetime | None = None
    """The deadline in the league file. It differs if the organiser has moved it on the server."""
    server: ServerSettings = ServerSettings()
    rulings: tuple[Row, ...] = ()
    """The disqualifications and reinstatements in the league's record, oldest first."""
    passed_over: tuple[str, ...] = ()
    """The files that a pattern under `bots` matches, but that are not bots."""
    file: Path | None = None
    """The league file that this was read from."""

    def sources(self) -> list[Path]:
        return [entry.source for entry in (*self.entries, self.fill) if entry]


def largest_table(entries: Iterable[Entry], gauntlet: Collection[str]) -> int:
    """The most of these bots that may share a table. Teammates and challengers never meet."""
    most = max(PLAYER_COUNTS)
    return most - empty_seats({entry.name: entry.owner for entry in entries}, most, gauntlet)
