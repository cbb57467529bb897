"""The wall time of `arena --help` and of a Python bot's start, against a bare Python's.

A bot's start runs from its launch to its reply to Start, as the referee times it.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import median

import trio

from arena.bots.builder import BotBuilder
from arena.host.confine.cores import claim_cores
from arena.host.confine.sandbox import Sandbox
from arena.inputs.shipped import shipped_bots
from arena.matches.conditions import BuildLimits, Conditions
from arena.matches.match import Match
from arena.referee.game import start
from arena.referee.referee import Referee
from arena.referee.seat import Seat
from powergrid import Game, Setup

REPEATS = 21


def command_seconds(*command: str | Path) -> float:
    runs = []
    for _ in range(REPEATS):
        began = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        runs.append(time.perf_counter() - began)
    return median(runs)


def _time_start(setup: Setup, seats: Sequence[Seat]) -> float:
    faults = start(Game(setup), seats)
    assert not faults, faults
    return seats[0].player.startup


async def bot_seconds(bot: Path, sandbox: Sandbox | None) -> float:
    setup = Setup.deal("germany", 4, seed=1)
    async with BotBuilder.open(sandbox, BuildLimits()) as builder:
        program = await builder.prepare(bot)
        match = Match("start", setup, (program.id,), (0,), Conditions())
        with claim_cores(1, 1) as (cores,):
            async with Referee.open(sandbox, cores) as referee:
                referee.add_programs([program])
                job = partial(_time_start, setup)
                return median([await referee.run(match, job) for _ in range(REPEATS)])


def main() -> None:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    python, greedy = Path(sys.executable), shipped_bots()["greedy"]
    with tempfile.TemporaryDirectory() as name:
        copy = shutil.copytree(greedy, Path(name, "bot"))
        on_stdio = shutil.copytree(greedy, Path(name, "stdio"))
        (on_stdio / "bot.yaml").write_text("run: python bot.py\nprotocol: stdio")
        times = {
            "A bare Python": (bare := command_seconds(python, "-c", "pass")),
            "Python importing grpcio": command_seconds(python, "-c", "import grpc"),
            "`arena --help`": command_seconds(python.with_name("arena"), "--help"),
            "A Python bot": trio.run(bot_seconds, copy, None),
            "A Python bot, in the sandbox": trio.run(bot_seconds, copy, Sandbox.plan()),
            "The same on stdio": trio.run(bot_seconds, on_stdio, Sandbox.plan()),
            "A shipped bot, which is forked": trio.run(bot_seconds, greedy, None),
        }
    print("| Start of | ms | Against a bare Python |\n| --- | ---: | ---: |")
    for label, seconds in times.items():
        print(f"| {label} | {seconds * 1000:.0f} | {seconds / bare:.1f} |")


if __name__ == "__main__":
    main()
