"""Plays one game in this process, with real bot processes."""

import shutil
from pathlib import Path

import trio

from arena.bots.builder import BotBuilder
from arena.host.confine.cores import claim_cores
from arena.host.confine.sandbox import Sandbox, find_sandbox_problem
from arena.inputs.shipped import shipped_bots
from arena.matches.conditions import BuildLimits, Conditions
from arena.matches.match import Match, rank_forfeits_last
from arena.matches.replay import Replay
from arena.referee.game import play_match
from arena.referee.referee import Referee
from powergrid import Setup
from tests.harness import write_bot

SETUP = Setup.deal("germany", 2, seed=3, round_limit=4)._replace(order=(0, 1))
PATIENT = Conditions(move=30, bank=0, startup=60, grace=30)


def best_sandbox():
    return None if find_sandbox_problem() else Sandbox.plan()


class OutputCollector:
    def __init__(self, lines):
        self._lines = lines

    def watch(self, turn):
        pass

    def on_output(self, seat, line):
        self._lines.append(line)


def play(
    folder,
    conditions=PATIENT,
    *,
    setup=SETUP,
    rival=None,
    sandboxed=True,
    printed=None,
    any_transport=False,
):
    """The result of a game in which this bot has seat 0, and its rival must make no fault.

    With no `rival`, the referee itself makes the moves of `greedy`, which saves a process.
    """
    sandbox = best_sandbox() if sandboxed else None

    async def main():
        async with BotBuilder.open(sandbox, BuildLimits()) as builder:
            bots = folder, rival or shipped_bots()["greedy"]
            programs = [await builder.prepare(bot) for bot in bots]
            match = Match("game-1", setup, tuple(p.id for p in programs), (11, 12), conditions)
            match = match._replace(any_transport=any_transport)
            match = match if rival else match._replace(stand_ins=frozenset({1}))
            with claim_cores(1, conditions.cores) as (cores,):
                async with Referee.open(sandbox, cores) as referee:
                    referee.add_programs(programs)
                    return await play_match(
                        match, referee, None if printed is None else OutputCollector(printed)
                    )

    record = trio.run(main)
    result, _ = Replay(setup, record.moves).play()  # whatever happened, the game went on to its end
    assert rank_forfeits_last(result, record.faults) == record.result
    assert all(fault.seat == 0 for fault in record.faults)
    return record


def raw_bot(parent, mischief, name="bot"):
    folder = write_bot(parent / name, manifest=f"run: python raw_bot.py {mischief}")
    shutil.copy(Path(__file__).with_name("raw_bot.py"), folder)
    return folder
