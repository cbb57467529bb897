"""How long a league of 50,000 stored games takes to follow a change, without its bots' builds."""

import gc
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from arena.league.plan import Plan
from arena.league.spec import Entry, LeagueSpec
from arena.matches.match import BotId
from arena.store.reader import LeagueSummary
from arena.store.writer import ResultsWriter
from benchmarks.staging import played
from powergrid import Setup

GAMES = 50_000


def plan(writer: ResultsWriter, bots: int, first_version: str = "v1") -> Plan:
    """Plan a league of so many bots, and make the results follow the plan."""
    ids = [BotId(f"bot {n}", "v1" if n else first_version) for n in range(bots)]
    entries = tuple(Entry(bot.name, Path()) for bot in ids)
    league = LeagueSpec(entries=entries, games=GAMES, rotate="never")
    made = Plan(league, {bot.name: bot for bot in ids}, writer.results)
    writer.set_league(LeagueSummary(league.name, made.schedule.total, {}), "", made.secret, ())
    made.renumber(writer)
    return made


def prepare(folder: Path) -> None:
    """Every game has its own deal and id, and the moves of one short game."""
    record = played(setup := Setup.deal("germany", 4, seed=1, round_limit=1))
    with ResultsWriter.open(folder) as writer, writer.transaction():
        first, match = plan(writer, 60), None
        for game in first.new_games(first.schedule.undrawn()):
            first.hand_out(game, writer)
            match = (match or game.match)._replace(setup=setup, bots=game.bots)
            writer.add_game(replace(game, prepare=match._replace), record)


@contextmanager
def timed(what: str) -> Iterator[None]:
    began = time.perf_counter()
    yield
    print(f"| {what} | {time.perf_counter() - began:.2f} s |")


def main() -> None:
    gc.set_threshold(100_000)  # as the command does
    with tempfile.TemporaryDirectory() as name:
        prepare(sound := Path(name, "sound"))
        print(f"| With {GAMES:,} games of 60 bots stored | Time |\n| --- | ---: |")
        for change, bots, version in [
            ("A bot is added", 61, "v1"),
            ("A bot is withdrawn", 59, "v1"),
            ("A bot is replaced", 60, "v2"),
        ]:
            with (
                ResultsWriter.open(shutil.copytree(sound, Path(name, change))) as writer,
                timed(change),
                writer.transaction(),
            ):
                plan(writer, bots, version)
        with timed("The check of the file when a run opens it"), ResultsWriter.open(sound):
            pass


if __name__ == "__main__":
    main()
