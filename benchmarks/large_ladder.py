"""Stores a large ladder without playing it: 200 teams, 2,000 versions and 100,000 games."""

import shutil
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random

from arena.bots.snapshot import snapshot
from arena.inputs.paths import LADDER
from arena.league.files import entries
from arena.league.files.league_file import read_league
from arena.league.files.record import Row
from arena.league.ladder import as_ladder
from arena.league.plan import Plan, relative_path
from arena.matches.match import BotId
from arena.store.writer import ResultsWriter
from benchmarks.staging import played
from powergrid import Setup

TEAMS, VERSIONS, GAMES = 200, 10, 100_000
_BOT = """from arena.sdk import Bot, serve

class Passive(Bot):  # {}
    def decide(self, view, options):
        return options.default

serve(Passive)
"""


def store_ladder(file: Path, out: Path) -> None:
    """Enter each team's versions in the league of `file`, and give the games made-up ranks.

    A third of the teams upload at a time. Every game has the moves of one whole game.
    """
    record, lot = played(setup := Setup.deal("germany", 4, seed=1)), Random(1)
    bots, strength, stored, match = dict[str, BotId](), dict[BotId, float](), 0, None
    steps = [range(TEAMS)] + [range(n % 3, TEAMS, 3) for n in range(3 * (VERSIONS - 1))]
    with ResultsWriter.open(out / LADDER) as writer:
        for step, teams in enumerate(steps, 1):
            for bot in (_enter(file, f"team {team}", step) for team in teams):
                bots[bot.name], strength[bot] = bot, lot.gauss(0, 1)
            league = as_ladder(read_league(file, complete=False))._replace(games=1000)
            with writer.transaction():
                plan = Plan(league, bots, writer.results)
                writer.set_league(
                    plan.summary({}), relative_path(file, out / LADDER), plan.secret, ()
                )
                plan.renumber(writer)
                wanted = GAMES * step // len(steps) - stored
                for game in islice(plan.new_games(plan.schedule.undrawn()), wanted):
                    plan.hand_out(game, writer)
                    match = (match or game.match)._replace(setup=setup, bots=game.bots)
                    scores = [lot.gauss(strength[bot], 1) for bot in game.bots]
                    ranks = tuple(1 + sum(other > own for other in scores) for own in scores)
                    ranked = record._replace(result=record.result._replace(ranks=ranks))
                    writer.add_game(replace(game, prepare=match._replace), ranked)
                    stored += 1


def _enter(file: Path, team: str, step: int) -> BotId:
    (source := file.with_name("bot.py")).write_text(_BOT.format(f"{team}, upload {step}"))
    version = snapshot(source, copy := file.with_name("copy"), assumed=lambda _: None).version
    row = Row(kind="submission", name=team, version=version, verdict="accepted")
    entries.enter(file, row, copy, replace=True)
    shutil.rmtree(copy)
    source.unlink()
    return BotId(team, version)
