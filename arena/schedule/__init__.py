"""Who meets whom, on which map, how often. Pure: no chance, no bots and no results."""

from arena.schedule.balance import Balance, Range, balance
from arena.schedule.balanced import BalancedPairing
from arena.schedule.ladder import LadderPairing, placing_games, retired_name
from arena.schedule.pairing import Pairing
from arena.schedule.schedule import Revision, Schedule, empty_seats, filler_names, is_filler
from arena.schedule.settings import Format, ScheduleSettings, Table

__all__ = [
    "Balance",
    "BalancedPairing",
    "Format",
    "LadderPairing",
    "Pairing",
    "Range",
    "Revision",
    "Schedule",
    "ScheduleSettings",
    "Table",
    "balance",
    "empty_seats",
    "filler_names",
    "is_filler",
    "placing_games",
    "retired_name",
]
