"""Keeps count of the bots that only waste the league's time, which then forfeit unlaunched."""

from collections import Counter
from typing import NamedTuple

from arena.matches.match import Cause, Match

DEAD_GAMES = 5
"""In a row, in which a bot did not start, or ran out of time without making a move."""
HUNG_GAMES = 10
"""In a row, in which it did not start, or ran out of time at any point."""


class SeatResult(NamedTuple):
    """One bot's part in one game."""

    bot: str
    forfeit: Cause | None
    moves: int
    """Those that it made itself."""


class UnresponsiveBots:
    def __init__(self) -> None:
        self._dead, self._hung = Counter[str](), Counter[str]()
        self.reasons: dict[str, str] = {}

    def note(self, seat_result: SeatResult) -> bool:
        """Returns whether this benches the bot."""
        bot, cause = seat_result.bot, seat_result.forfeit
        if bot in self.reasons:
            return False
        hung = cause in (Cause.NO_START, Cause.TIMEOUT)
        self._hung[bot] = self._hung[bot] + 1 if hung else 0
        self._dead[bot] = self._dead[bot] + 1 if hung and seat_result.moves == 0 else 0
        if self._dead[bot] >= DEAD_GAMES:
            self.reasons[bot] = (
                f"It had failed to start or hung at once in {DEAD_GAMES} games in a row"
            )
        elif self._hung[bot] >= HUNG_GAMES:
            self.reasons[bot] = f"It had failed to start or hung in {HUNG_GAMES} games in a row"
        return bot in self.reasons

    def applied_to(self, match: Match) -> Match:
        names = enumerate(program.name for program in match.programs)
        return match._replace(
            unlaunched=tuple((s, self.reasons[n]) for s, n in names if n in self.reasons)
        )
