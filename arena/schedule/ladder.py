"""The pairing of a ladder: one game at a time, for the bot that needs one most."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence

from arena.schedule.field import Field
from arena.schedule.pairing import Pairing
from arena.schedule.settings import ScheduleSettings, Table

PLACING_GAMES = 100
"""A version has priority, and a provisional rating, until it has this many games."""
PRIORITY_GAMES = 2 * PLACING_GAMES
"""The most recent games in which one bot's versions have priority, however many there are."""
RECENT_GAMES_A_BOT = 50
"""The recent games are the latest ones: this many for each bot of the ladder."""


def retired_name(bot: str, version: str) -> str:
    """The name under which a version is rated once it has left the ladder."""
    return f"{bot}@{version}"


def placing_games(budget: int | None) -> int:
    return min(PLACING_GAMES, budget or PLACING_GAMES)


class LadderPairing(Pairing):
    """Keeps every earlier table, and adds tables until each bot has the budget's games.

    A table is drawn for one bot, and its rivals are drawn by lot. Ratings play no part, so a bot
    that always loses gets no more games than another. Each deal is played once, so that its replay
    can be shown at once.
    """

    name = "ladder 1"
    continuous = True

    def __init__(self, settings: ScheduleSettings, revision: int, earlier: Sequence[Table]) -> None:
        self.kept, self.rotated = list(earlier), False
        self._settings, self._field = settings, Field(settings)
        self._placing = placing_games(settings.budget)
        self._played, self._recent, self._early = Counter[str](), Counter[str](), Counter[str]()
        older = max(0, len(earlier) - RECENT_GAMES_A_BOT * len(self._field))
        self._played.update(bot for table in earlier[:older] for bot in table.bots)
        for table in earlier[older:]:
            self._count(table)
        self._new = list(self._draw(revision))
        self.games = self.deals = Counter(table.format for table in (*earlier, *self._new))

    def missing(self) -> Iterator[Table]:
        return iter(self._new)

    def _count(self, table: Table) -> None:
        for name in table.bots:
            bot = name if name in self._settings.owners else name.rpartition("@")[0]
            self._recent[bot] += 1
            self._early[bot] += self._played[name] < self._placing
            self._played[name] += 1

    def _turn(self, bot: str) -> tuple[bool, int]:
        """The order in which bots get a game: those with priority, and the fewest recent games."""
        has_priority = self._played[bot] < self._placing and self._early[bot] < PRIORITY_GAMES
        return not has_priority, self._recent[bot]

    def _draw(self, revision: int) -> Iterator[Table]:
        field, formats, budget = self._field, self._settings.formats, self._settings.budget
        lot, serial = random.Random(revision).random, (revision + 1) << 32
        turns = {bot: self._turn(bot) for bot in field.names if self._played[bot] < (budget or 0)}
        while turns:
            form = formats[int(lot() * len(formats))]
            seated = [field.numbers[min(turns, key=turns.__getitem__)]]
            while len(seated) < field.seats(form.players):
                if field.apart([*seated, rival := int(lot() * len(field))]):
                    seated.append(rival)
            bots = (*(field.names[bot] for bot in seated), *field.fillers(form.players))
            table = Table(form.map, tuple(sorted(bots, key=lambda _: lot())), serial, 1)
            self._count(table)
            for bot in turns.keys() & bots:
                turns[bot] = self._turn(bot)
                if self._played[bot] >= (budget or 0):
                    del turns[bot]
            serial += 1
            yield table
