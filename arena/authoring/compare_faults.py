"""Keeps the games of a comparison in which a bot faulted, in the file that `arena debug` reads."""

from collections import Counter
from pathlib import Path
from typing import Any

from arena.bots.build_cache import keep_file
from arena.matches.match import BotId, Cause, Fault, Match, MatchResult
from arena.matches.replay import Replay
from arena.store.fault_file import FAULT_FILE, PlayedGame, as_seen_from, pack_fault_file
from powergrid._editions import RULES_VERSIONS

GAMES_PER_CAUSE = 5


class BotFaults:
    """The faults of one bot, from the first that it made."""

    def __init__(self, reference: str, first: Fault) -> None:
        self.reference = reference
        """The bot as the author wrote it."""
        self.first = first
        self.count = 0
        self.games: dict[str, dict[str, Any]] = {}
        """The first few games with each cause of fault, by their ids."""
        self._kept = Counter[Cause]()
        self._name = ""

    def add(self, game: str, match: Match, played: MatchResult, seat: int) -> None:
        """Count the faults of this seat. `game` is the id under which the game may be kept."""
        causes = [fault.cause for fault in played.faults if fault.seat == seat]
        self.count += len(causes)
        if game in self.games or all(self._kept[cause] >= GAMES_PER_CAUSE for cause in causes):
            return
        self._kept.update(set(causes))
        self._name = match.bots[seat].name
        # `arena debug` finds the seat by its bot's name, so no other seat may have that name.
        bots = [
            BotId(f"{bot.name} (seat {other})", "")
            if other != seat and bot.name.casefold() == self._name.casefold()
            else bot
            for other, bot in enumerate(match.bots)
        ]
        replay = Replay(match.setup, played.moves)
        whole = PlayedGame(game, bots, match.seeds, played.faults, replay, match.conditions)
        self.games[game] = as_seen_from(seat, whole, RULES_VERSIONS[match.setup.map.rules])

    def save(self) -> Path:
        """Write the games, and return the folder to give to `arena debug`. May raise `HostError`.

        It is in the cache, because a file in the current folder might change a bot's version.
        """
        packed = pack_fault_file("arena compare", self._name, self.games.values())
        return keep_file("faults", FAULT_FILE, packed)
