"""Chooses each worker's next game so that it can keep the bots of its last one."""

from collections.abc import Callable, Hashable, Iterable
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

from arena.referee.lounge import MOST_GAMES

_T = TypeVar("_T")

WINDOW = 512
"""How many games are looked ahead. None waits for more than twice that many others."""


class _Waiting(NamedTuple):
    since: int
    deal: str
    bots: tuple[str, ...]


class Lineup(Generic[_T]):
    """`describe` gives a game's deal and bots. A process never sees a deal twice, so rotations of
    one deal, which a schedule lists together, are the worst games to play one after another.
    """

    def __init__(
        self, games: Iterable[_T], describe: Callable[[_T], tuple[str, tuple[str, ...]]]
    ) -> None:
        self._games, self._describe = iter(games), describe
        self._waiting: list[tuple[_Waiting, _T]] = []
        self._taken = 0
        self._seen: dict[Hashable, dict[str, set[str]]] = {}  # by worker and living bot

    def next_for(self, worker: Hashable) -> _T | None:
        for game in islice(self._games, WINDOW - len(self._waiting)):
            self._waiting.append((_Waiting(self._taken, *self._describe(game)), game))
        if not self._waiting:
            return None
        seen, best, fewest = self._seen.get(worker, {}), 0, 99
        overdue = self._taken - self._waiting[0][0].since >= 2 * WINDOW
        for place, ((_, deal, bots), _) in enumerate([] if overdue else self._waiting):
            kept = sum(bot in seen and deal not in seen[bot] for bot in bots)
            # A bot that is dropped will have to be launched again, like one that is added.
            if (changes := len(bots) + len(seen) - 2 * kept) < fewest:
                best, fewest = place, changes
                if not changes:
                    break
        (_, deal, bots), game = self._waiting.pop(best)
        self._seen[worker] = {bot: _after(seen.get(bot, set()), deal) for bot in bots}
        self._taken += 1
        return game


def _after(seen: set[str], deal: str) -> set[str]:
    return {deal} if deal in seen or len(seen) >= MOST_GAMES else seen | {deal}
