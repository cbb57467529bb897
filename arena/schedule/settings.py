"""What a schedule is made from, and what it is made of."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Format(NamedTuple):
    """A map at a table size."""

    map: str
    players: int


class Table(NamedTuple):
    """Some bots, and the one deal that they play."""

    map: str
    bots: tuple[str, ...]
    """The bots, in the opening order of the first game."""
    cycle: int
    """A number that tells apart the deals of the same bots on the same map.

    In a rotated round robin it is the round robin's number, from 0. Otherwise it is a large serial.
    """
    games: int
    """How many times the deal is played, each time with every bot one seat further on."""

    @property
    def format(self) -> Format:
        return Format(self.map, len(self.bots))


class ScheduleSettings(NamedTuple):
    """All that a league's settings say to its schedule. `Schedule` describes each field."""

    owners: Mapping[str, str | None]
    versions: Mapping[str, str]
    formats: tuple[Format, ...]
    budget: int | None
    rotate: str
    challengers: tuple[str, ...]
    fillers: tuple[str, ...]
    stage: int = 0

    @staticmethod
    def from_json(stored: Mapping[str, Any]) -> "ScheduleSettings":
        return ScheduleSettings(
            stored["owners"],
            stored["versions"],
            tuple(Format(*form) for form in stored["formats"]),
            stored["budget"],
            stored["rotate"],
            tuple(stored["challengers"]),
            tuple(stored["fillers"]),
            stored.get("stage", 0),
        )
