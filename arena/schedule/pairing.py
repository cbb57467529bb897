"""The interface of a way to decide who meets whom."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import ClassVar

from arena.schedule.settings import Format, ScheduleSettings, Table


class Pairing(ABC):
    """The tables of one revision of a league: the earlier ones that it keeps, then new ones.

    The same arguments must always give the same tables, since a stopped league draws them again.
    """

    name: ClassVar[str]
    """Results store this name. A pairing that comes to draw other tables needs a new one."""
    continuous: ClassVar[bool] = False
    """Whether it is a ladder's. Its budget is then for each bot, and every plan is a revision."""
    kept: list[Table]
    """The very objects from `earlier` that still count, in their order."""
    games: dict[Format, int]
    """How many games each format has, kept and new."""
    deals: dict[Format, int]
    rotated: bool
    """Whether new deals are rotated through the seats."""

    @abstractmethod
    def __init__(self, settings: ScheduleSettings, revision: int, earlier: Sequence[Table]) -> None:
        """`earlier` are the tables of earlier revisions whose bots have the same versions now."""

    @abstractmethod
    def missing(self) -> Iterator[Table]:
        """The new tables, in the order of play. They may be too many to hold in memory."""
