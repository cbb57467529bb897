"""The bots that a worker keeps between games, as the run that chooses its games pictures them.

A process never sees a deal twice, so the rotations of one deal, which a schedule lists together,
are the worst games to play one after another. The worker's `IdleProcesses` enforces that rule: a
wrong picture here costs only time.
"""

from arena.matches.deals import ScheduledGame
from arena.referee.players.idle_processes import MAX_GAMES_PER_PROCESS


class Regulars:
    def __init__(self) -> None:
        self._seen: dict[str, set[str]] = {}

    def changes(self, fixture: ScheduledGame) -> int:
        """The launches that this game costs: now, and later for each bot that it sends away."""
        seen = self._seen
        kept = sum([bot in seen and fixture.deal not in seen[bot] for bot in fixture.bots])
        return len(fixture.bots) + len(seen) - 2 * kept

    def note(self, fixture: ScheduledGame) -> None:
        """The worker plays this game."""
        earlier, self._seen = self._seen, {}
        for bot in fixture.bots:
            deals = earlier.get(bot, set())
            relaunched = fixture.deal in deals or len(deals) >= MAX_GAMES_PER_PROCESS
            self._seen[bot] = {fixture.deal} if relaunched else deals | {fixture.deal}
