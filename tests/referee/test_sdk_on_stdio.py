"""The Python SDK plays the same games over stdio as over gRPC."""

import json
import os
import subprocess
import sys

import pytest

from arena.inputs.shipped import shipped_bots
from arena.matches.conditions import Conditions, Launch
from arena.matches.match import Cause, Match
from arena.referee.requests import requests_of
from arena.referee.transports.stdio import request_line
from powergrid import Offer, Setup
from tests.harness import first_decision, write_bot
from tests.referee import test_launches
from tests.referee.games import SETUP, play

STDIO = "run: python bot.py\nprotocol: stdio"
USES_EVERYTHING = """
def start(self, seat, board, rules):
    print(seat, hash(repr((board._asdict(), rules._asdict()))), repr(sys.stdin.read()))
    os.system("echo from a child")
def decide(self, view, options):
    self.note = f"süß {self.random.random()} {self.events}"
    print(hash(repr((view, options, self.events))))
    os.write(1, b"%d\\n" % self.clock.move)
    building = isinstance(options, BuildOptions)
    return cheapest_cities(view, options, 1) if building else options.default
def end(self, result):
    print(result)
"""


def with_first_line(bot, line):
    (bot / "bot.py").write_text(f"{line}\n{(bot / 'bot.py').read_text()}")
    return bot


def test_moves_notes_events_and_logs_are_the_same(tmp_path):
    setup = Setup.deal("europe", 2, 1, round_limit=3)
    over_grpc = play(write_bot(tmp_path / "grpc", USES_EVERYTHING), setup=setup)
    over_stdio = play(write_bot(tmp_path / "stdio", USES_EVERYTHING, STDIO), setup=setup)
    assert over_stdio._replace(timings=()) == over_grpc._replace(timings=())
    assert over_stdio.faults == ()
    assert "from a child\n" in over_stdio.logs[0]
    assert "\n30\n" in over_stdio.logs[0]
    assert any("süß" in note and "Moved" in note for note in over_stdio.notes.values())


def test_it_imports_neither_grpcio_nor_protobuf(tmp_path):
    bot = write_bot(tmp_path / "bot", "def end(self, result): print(*sys.modules)", STDIO)
    loaded = play(bot).logs[0].split()
    assert "powergrid._json.view" in loaded
    assert [name for name in loaded if name.startswith(("grpc", "google."))] == []


@pytest.mark.parametrize("printed", ["print('hello')", "print('hello', end='')", "print({}, 1)"])
def test_what_it_prints_before_it_serves_is_log(tmp_path, printed):
    record = play(with_first_line(write_bot(tmp_path / "bot", manifest=STDIO), printed))
    assert record.faults == ()
    assert record.logs[0] in ("hello\n", "{} 1\n")


def test_an_early_print_that_looks_like_the_reply_to_start_costs_nothing(tmp_path):
    bot = with_first_line(write_bot(tmp_path / "bot", manifest=STDIO), "print({}); print('more')")
    assert play(bot).faults == ()


@pytest.mark.parametrize(
    ("body", "cause", "detail"),
    [
        (first_decision("{}['coal']"), Cause.CRASH, "KeyError: 'coal' (bot.py, line 11)"),
        (first_decision("sys.exit(0)"), Cause.CRASH, "SystemExit: 0"),
        ("def start(self, *table): print('last words'); 1 / 0", Cause.NO_START, "ZeroDivision"),
        ("print('last words'); import torchh", Cause.NO_START, "exited with status 1"),
    ],
)
def test_an_error_is_reported_with_its_place_and_the_last_output(tmp_path, body, cause, detail):
    (fault,) = play(write_bot(tmp_path / "bot", body, STDIO)).faults
    assert (fault.cause, fault.forfeit, detail in fault.detail) == (cause, True, True), fault
    assert "last words" in fault.output
    assert "Traceback" in fault.output


@pytest.mark.parametrize("launch", [Launch.REUSE, Launch.IN_PROCESS])
def test_it_can_be_reused_and_can_play_in_process(tmp_path, launch):
    bot = test_launches.counter(tmp_path, manifest=STDIO)
    records = test_launches.play([(1, bot, "greedy"), (2, bot, "greedy")], launch)
    assert test_launches.games_played(records) == [1, 2]
    assert (f"process {os.getpid()}" in records[0].logs[0]) == (launch is Launch.IN_PROCESS)


def test_run_by_hand_it_answers_saved_requests_and_a_kind_it_does_not_know():
    match = Match("g", SETUP, (), (1, 2), Conditions())
    start, (_, decide) = requests_of(match, 0, [Offer(3, 3)])
    later = {**decide, "options": {"bribe": {}}, "default_move": {"bribe": {"amount": 0}}}
    lines = [request_line(*start), request_line("Decide", decide), request_line("Decide", later)]
    script = shipped_bots()["greedy"] / "bot.py"
    replies = subprocess.check_output([sys.executable, script], input=b"\n".join(lines))
    started, known, unknown = map(json.loads, replies.splitlines())
    assert (started, list(known["move"]), unknown["move"]) == ({}, ["offer"], later["default_move"])
