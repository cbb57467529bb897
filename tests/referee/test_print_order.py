"""What a bot prints while it decides comes before the move."""

import re
import subprocess

import pytest
import trio

from arena.authoring.session import open_referee
from arena.bots.builder import BotBuilder
from arena.host.process import Process
from arena.matches.conditions import BuildLimits, Launch
from arena.matches.match import Match
from arena.referee.game import play_match
from powergrid import Setup
from tests.harness import ARENA, ENVIRONMENT, write_bot
from tests.referee.games import PATIENT

EXPLAINS = """
asked = 0
def decide(self, view, options):
    self.asked += 1
    self.note = f"move {self.asked}"
    print("thinking\\n" * %d + f"why {self.asked}", end="")
    return options.default
"""


class Transcript:
    def __init__(self):
        self.lines = []

    def watch(self, turn):
        self.lines.extend(filter(None, [turn.note]))

    def on_output(self, seat, line):
        self.lines.append(line)


async def never_read(process):
    await trio.sleep_forever()


def in_order(count):
    return [f"{word} {number}" for number in range(1, count // 2 + 1) for word in ("why", "move")]


@pytest.mark.parametrize(
    ("protocol", "launch"),
    [("grpc", Launch.FRESH), ("stdio", Launch.FRESH), ("grpc", Launch.IN_PROCESS)],
)
def test_even_if_the_task_that_reads_the_output_never_runs(tmp_path, monkeypatch, protocol, launch):
    async def main():
        async with BotBuilder.open(None, BuildLimits()) as builder:
            program = await builder.prepare(bot)
            async with open_referee(None, 1) as referee:
                referee.add_programs([program])
                setup, seated = Setup.deal("usa", 2, 1, round_limit=2), (program.id,) * 2
                match = Match("game", setup, seated, (0, 0), PATIENT, launch=launch)
                await play_match(match._replace(stand_ins=frozenset({1})), referee, told)

    monkeypatch.setattr(Process, "_drain", never_read)
    bot = write_bot(tmp_path / "mine", EXPLAINS % 0, f"run: python bot.py\nprotocol: {protocol}")
    told = Transcript()
    trio.run(main)
    assert len(told.lines) > 6
    assert told.lines == in_order(len(told.lines))


@pytest.mark.slow
def test_in_one_file_for_both_streams(tmp_path):
    bot, file = write_bot(tmp_path / "mine", EXPLAINS % 400), tmp_path / "game.txt"
    with file.open("w") as both:
        command = [*ARENA, "play", bot, "greedy", "--round-limit", "2", "--seed", "1"]
        subprocess.run(command, stdout=both, stderr=both, env=ENVIRONMENT, check=True)
    told = re.findall(r"(?:mine \||Note:) (\w+ \d+)$", file.read_text(), re.MULTILINE)
    assert len(told) > 6
    assert told == in_order(len(told))
