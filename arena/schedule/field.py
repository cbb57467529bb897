"""A league's bots as numbers, and which of them may share a table."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from arena.schedule.settings import ScheduleSettings

Counts = NDArray[np.int64]
Seated = tuple[int, ...]
"""The bots at a table, by number, without any fillers."""


def scrambled(names: Iterable[str], salt: object) -> tuple[str, ...]:
    """The names in a hashed order, which is not alphabetical and is the same on every machine."""

    def digest(name: str) -> bytes:
        return hashlib.sha256(f"{salt}\0{name}".encode(errors="backslashreplace")).digest()

    return tuple(sorted(names, key=digest))


class Field:
    """A league's bots, in teams that never meet: an owner's bots, or one bot with no owner."""

    def __init__(self, settings: ScheduleSettings) -> None:
        self.names = scrambled(settings.owners, "field")
        self.numbers = {name: bot for bot, name in enumerate(self.names)}
        owners = [(settings.owners[n], n if settings.owners[n] is None else "") for n in self.names]
        teams = {owner: team for team, owner in enumerate(dict.fromkeys(owners))}
        self.teams = [teams[owner] for owner in owners]
        self.challengers = sorted(self.numbers[name] for name in settings.challengers)
        self.others = [
            bot for bot, name in enumerate(self.names) if name not in settings.challengers
        ]
        self._challengers = frozenset(self.challengers)
        self._has_teammates = len(teams) < len(self.names)
        self._fillers = settings.fillers
        rivals = {self.teams[bot] for bot in self.others}
        self._largest_table = min(
            (len(rivals | {self.teams[bot]}) for bot in self.challengers), default=len(rivals)
        )

    def __len__(self) -> int:
        return len(self.names)

    def seats(self, players: int) -> int:
        """How many seats the league's own bots take at a table of this size."""
        return min(players, self._largest_table)

    def fillers(self, players: int) -> tuple[str, ...]:
        return self._fillers[: players - self.seats(players)]

    def sides(self, players: int) -> list[tuple[list[int], int]]:
        """Each side's bots, and its number of seats at a table. Challengers come first."""
        if self.challengers:
            return [(self.challengers, 1), (self.others, self.seats(players) - 1)]
        return [(self.others, self.seats(players))]

    def apart(self, bots: Sequence[int]) -> bool:
        """Whether no two of these bots are teammates."""
        return len({self.teams[bot] for bot in bots}) == len(bots)

    def seated(self, names: Sequence[str]) -> Seated | None:
        """The sorted numbers of the league's bots at a table, or None if it is not allowed."""
        numbers, seats = self.numbers, self.seats(len(names))
        bots = sorted([numbers[name] for name in names if name in numbers])
        allowed = (  # A changed league asks this of every stored table, so it takes short cuts.
            len(bots) == seats
            and (seats == len(names) or set(names).issuperset(self.fillers(len(names))))
            and (not self.challengers or len(self._challengers.intersection(bots)) == 1)
            and (not self._has_teammates or self.apart(bots))
        )
        return tuple(bots) if allowed else None

    def count_tables(self, players: int) -> int:
        """The number of tables in a round robin."""
        if not self.challengers:
            return self.combinations(self.others, self.seats(players))
        return sum(
            challengers
            * self.combinations(
                [bot for bot in self.others if self.teams[bot] != team], self.seats(players) - 1
            )
            for team, challengers in Counter(self.teams[bot] for bot in self.challengers).items()
        )

    def combinations(self, bots: Iterable[int], seats: int) -> int:
        ways = [1] + [0] * seats  # ways to seat each number of bots, from the teams so far
        for members in Counter(self.teams[bot] for bot in bots).values():
            for seated in range(seats, 0, -1):
                ways[seated] += ways[seated - 1] * members
        return ways[seats]

    def largest_team(self, bots: Sequence[int]) -> tuple[list[int], list[int]]:
        """The members of the largest team among `bots`, and the other bots."""
        ((team, _),) = Counter(self.teams[bot] for bot in bots).most_common(1)
        members = [bot for bot in bots if self.teams[bot] == team]
        return members, [bot for bot in bots if self.teams[bot] != team]

    def peers(self, players: int) -> list[list[int]]:
        """The groups of bots that can be given equal numbers of games.

        A team whose share is a seat at every table, or more, cannot catch up with the rest. Nor can
        a challenger's teammates, which miss all of its tables.
        """
        barred = {self.teams[bot] for bot in self.challengers}
        groups = [self.challengers]
        groups += ([bot for bot in self.others if self.teams[bot] == t] for t in sorted(barred))
        bots = [bot for bot in self.others if self.teams[bot] not in barred]
        _, seats = self.sides(players)[-1]
        while bots and seats > 1:
            members, rest = self.largest_team(bots)
            if len(members) * seats < len(bots):
                break
            groups.append(members)
            bots, seats = rest, seats - 1
        return [group for group in (*groups, bots) if group]
