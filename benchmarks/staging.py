"""Results folders with real replays, made without launching a bot. For a benchmark, and tests."""

import hashlib
import sqlite3
import time
from collections import deque
from collections.abc import Collection, Iterable, Sequence
from contextlib import closing
from itertools import groupby
from pathlib import Path

from arena.inputs.paths import RESULTS_FILE
from arena.matches.conditions import Conditions, Enforcement
from arena.matches.deals import Deal, ScheduledGame
from arena.matches.match import BotId, Match, MatchResult, Timing
from arena.referee.game import move_in, take_turn
from arena.schedule import Format, Schedule, Table
from arena.store.reader import LeagueSummary
from arena.store.writer import ResultsWriter
from powergrid import Game, Move, Setup

_UNCONFINED = Enforcement(False, "none", "none", "signal", cores=False, overload=True)


def played(setup: Setup) -> MatchResult:
    """A game with `greedy` in every seat."""
    game, players = Game(setup), len(setup.order)
    moves: list[Move] = []
    while (result := game.result) is None:
        events, _ = take_turn(game, None, len(moves) + 1)
        moves.append(move_in(events))
    timings, logs = (Timing(50, 0.1, 0.01, 10),) * players, ("",) * players
    return MatchResult(tuple(moves), game.view(0).round, result, (), timings, logs, _UNCONFINED)


def fixture(
    number: int, deal: str, map_id: str, setup: Setup, bots: Sequence[str]
) -> ScheduledGame:
    game = f"g{_digest(str(number))}"
    seated = tuple(BotId(bot, _digest(bot)) for bot in bots)
    match = Match(game, setup, seated, tuple(range(len(bots))), Conditions())
    return ScheduledGame(number, game, deal, map_id, seated, lambda: match)


def store(
    folder: Path,
    summary: LeagueSummary,
    games: Iterable[tuple[ScheduledGame, MatchResult]],
    unplayed: Collection[str] = (),
) -> Path:
    """Each deal's games come together. A deal that is `unplayed` has one more to come."""
    schedule = Schedule({"a": None, "b": None}, [Format("usa", 2)], None, "auto")
    with ResultsWriter.open(folder) as writer, writer.transaction():
        writer.set_league(summary, "", None, ())
        for key, (deal, group) in enumerate(groupby(games, lambda game: game[0].deal), 1):
            (first, _), *_ = own = list(group)
            bots = tuple(bot.name for bot in first.bots)
            table = Table(first.map, bots, key, len(own) + (deal in unplayed))
            writer.add_deals(schedule, [Deal(key, 0, table, first.number, deal)], last=False)
            for game in own:
                writer.add_game(*game)
    return folder


def seconds_to_read(folder: Path) -> float:
    """A baseline for reports: the CPU time to fetch each row of the games and seats."""
    began = time.process_time()
    with closing(sqlite3.connect(folder / RESULTS_FILE)) as database:
        for table in ("games", "seats"):
            deque(database.execute(f"SELECT * FROM {table}"), maxlen=0)
    return time.process_time() - began


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:13]
