"""Who meets whom, on which map, how often. Pure: no chance, no bots and no results.

A run keeps its games through a change of the league like this:

1. Read the stored history with `History.from_json`, or take `History()` if there is none.
2. Pass `history.reaching(n)` to `Schedule`, where n is the highest number that a stored game has
   in the last run's schedule, or 0.
3. In one transaction, number the stored games by the first `schedule.horizon` games of the new
   schedule, and store `schedule.history.to_json()`. Then play the games that are not stored.
"""

from arena.schedule.balance import Balance, Range, balance
from arena.schedule.history import History, OtherMethodError
from arena.schedule.schedule import Schedule, empty_seats, filler_names
from arena.schedule.settings import Format, Table

__all__ = [
    "Balance",
    "Format",
    "History",
    "OtherMethodError",
    "Range",
    "Schedule",
    "Table",
    "balance",
    "empty_seats",
    "filler_names",
]
