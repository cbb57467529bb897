"""Finds the bots that only waste the league's time. They then forfeit without being launched."""

from collections import Counter

from arena.matches.match import Cause, Match
from arena.store.past_games import SeatResult

HANGS = (Cause.NO_START, Cause.TIMEOUT)
DEAD_GAMES = 5
"""The limit of games in a row in which a bot did not start, or hung before its first move."""
HUNG_GAMES = 10
"""The limit of games in a row in which a bot did not start, or hung at any point."""


class UnresponsiveBots:
    def __init__(self) -> None:
        self._dead, self._hung = Counter[str](), Counter[str]()
        self.reasons: dict[str, str] = {}

    def note(self, seat: SeatResult) -> bool:
        """Count one more game of a bot. Returns whether that has taken it to a limit."""
        bot, hung = seat.bot, seat.forfeit in HANGS
        if bot in self.reasons:
            return False
        self._hung[bot] = self._hung[bot] + 1 if hung else 0
        self._dead[bot] = self._dead[bot] + 1 if hung and seat.moves == 0 else 0
        if self._dead[bot] >= DEAD_GAMES:
            self.reasons[bot] = (
                f"It had failed to start or hung at once in {DEAD_GAMES} games in a row"
            )
        elif self._hung[bot] >= HUNG_GAMES:
            self.reasons[bot] = f"It had failed to start or hung in {HUNG_GAMES} games in a row"
        return bot in self.reasons

    def applied_to(self, match: Match) -> Match:
        names = enumerate(bot.name for bot in match.bots)
        return match._replace(
            unlaunched=tuple((s, self.reasons[n]) for s, n in names if n in self.reasons)
        )
