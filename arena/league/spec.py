"""A league's bots and settings."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from arena.inputs.errors import Location
from arena.matches.conditions import BuildLimits, Conditions, Launch
from arena.matches.map_settings import MapSettings
from arena.schedule import empty_seats
from powergrid import PLAYER_COUNTS


class Entry(NamedTuple):
    """A bot under the name that the organiser gave it."""

    name: str
    source: Path
    owner: str | None
    place: Location


class LeagueSpec(NamedTuple):
    file: Path
    name: str
    entries: tuple[Entry, ...]
    fill: Entry | None
    """Its unranked copies take the seats that the entries cannot."""
    gauntlet: tuple[str, ...]
    """The bots that play against the field, if only some do."""
    pin: tuple[str, float] | None
    maps: dict[str, MapSettings]
    """By the id of the map."""
    players: tuple[int, ...]
    games: int | None
    rotate: str
    conditions: Conditions
    launch: Launch
    build_limits: BuildLimits
    toolchains: tuple[Path, ...]
    seed: str | None
    passed_over: tuple[str, ...]
    """Files that a pattern under `bots` matches, but that are not bots."""


def largest_table(entries: Iterable[Entry], gauntlet: Collection[str]) -> int:
    """Entries of one owner never share a table, and nor do those that run a gauntlet."""
    most = max(PLAYER_COUNTS)
    return most - empty_seats({entry.name: entry.owner for entry in entries}, most, gauntlet)
