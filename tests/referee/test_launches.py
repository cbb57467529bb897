"""Bots that are kept between games, or that play inside the referee."""

import os
import re
import signal

import pytest
import trio

from arena.bots.builder import BotBuilder
from arena.host.confine.cores import claim_cores
from arena.inputs.shipped import shipped_bots
from arena.matches.conditions import BuildLimits, Launch
from arena.matches.match import Cause, Match
from arena.referee.game import play_match
from arena.referee.players import idle_processes
from arena.referee.referee import Referee
from powergrid import Setup
from tests.harness import descendants, is_running, processes_named, write_bot
from tests.referee.games import PATIENT, best_sandbox

COUNTER = """
import os, time
from arena.sdk import Bot, serve
from powergrid import Build
GAMES = []

class Counter(Bot):
    def start(self, seat, board, rules):
        GAMES.append(seat)
        print(f"game {len(GAMES)} of process {os.getpid()}")
%s
serve(Counter)
"""
OVER_STDIO = """
import json, sys
games = 0
for line in sys.stdin:
    (kind, request), = json.loads(line).items()
    reply = {"reusable": True} if kind == "end" else {}
    if kind == "start":
        games += 1
        print(f"game {games} of process 0", file=sys.stderr)
    if kind == "decide":
        reply = {key: request[key] for key in ("game_id", "decision_id")}
        reply["move"] = request["default_move"]
    print(json.dumps(reply), flush=True)
"""


def counter(parent, methods="", manifest="run: python bot.py", script=None):
    folder = write_bot(parent / "counter", manifest=manifest)
    (folder / "bot.py").write_text(script or COUNTER % methods)
    return folder


def play(games, launch, conditions=PATIENT, sandbox=None, between=lambda record: None):
    """Each game is a deal's seed and its bots. One referee plays them all."""

    async def main():
        async with BotBuilder.open(sandbox, BuildLimits()) as builder:
            folders = {bot: shipped_bots().get(bot, bot) for _, *bots in games for bot in bots}
            ready = {bot: await builder.prepare(folder) for bot, folder in folders.items()}
            with claim_cores(1, 1) as (cores,):
                async with Referee.open(sandbox, cores) as referee:
                    referee.add_programs(ready.values())
                    for seed, *bots in games:
                        setup = Setup.deal("usa", len(bots), seed, round_limit=3)
                        seated, seeds = tuple(ready[b].id for b in bots), tuple(range(len(bots)))
                        match = Match("game", setup, seated, seeds, conditions, launch=launch)
                        records.append(await play_match(match, referee))
                        between(records[-1])

    records, before = [], set(descendants(os.getpid()))
    trio.run(main)
    left = set(descendants(os.getpid())) - before - set(processes_named("arena.host.janitor"))
    assert not any(map(is_running, left))
    return records


def games_played(records, seat=0):
    """How many games the process in this seat had played, as its log of each game says."""
    return [int(*re.findall(r"game (\d+) of", record.logs[seat])) for record in records]


@pytest.mark.slow
def test_every_launch_gives_the_same_games():
    games = [(seed, "random", "hoarder", "random") for seed in (1, 2)]
    fresh, *others = (play(games, launch) for launch in Launch)
    for launch, records in zip(list(Launch)[1:], others, strict=True):
        assert [(r.moves, r.result, r.faults) for r in records] == [
            (r.moves, r.result, ()) for r in fresh
        ]
        assert records[0].enforcement.launch == launch


@pytest.mark.parametrize("protocol", ["grpc", "stdio"])
def test_a_process_is_kept_but_never_sees_a_deal_twice(tmp_path, protocol):
    script = OVER_STDIO if protocol == "stdio" else None
    bot = counter(tmp_path, "", f"run: python bot.py\nprotocol: {protocol}", script)
    games = [(seed, bot, "greedy") for seed in (1, 2, 3, 1, 2, 2)]
    records = play(games, Launch.REUSE, sandbox=best_sandbox())
    assert games_played(records) == [1, 2, 3, 1, 2, 1]
    assert [record.faults for record in records] == [()] * 6


def test_by_default_no_process_is_kept(tmp_path):
    bot = counter(tmp_path)
    assert games_played(play([(1, bot, "greedy"), (2, bot, "greedy")], Launch.FRESH)) == [1, 1]


@pytest.mark.slow
@pytest.mark.parametrize(
    "methods",
    [
        "    reusable = False",
        "    def end(self, result): os._exit(0)",
        "        assert len(GAMES) == 1",
        "    def build(self, view, options): return Build(['atlantis'] * (view.round == 1))",
    ],
    ids=["declines", "exits", "cannot start again", "has a strike"],
)
def test_a_bot_that_is_not_fit_for_another_game_is_launched_again_at_no_cost(tmp_path, methods):
    bot = counter(tmp_path, methods)
    records = play([(1, bot, "greedy"), (2, bot, "greedy")], Launch.REUSE)
    assert games_played(records) == [1, 1]
    assert [len(record.faults) for record in records] == ["atlantis" in methods] * 2


def test_a_bot_that_dies_while_it_waits_is_not_at_fault(tmp_path):
    def kill(record):
        os.kill(int(*re.findall(r"process (\d+)", record.logs[0])), signal.SIGKILL)

    bot = counter(tmp_path)
    records = play([(1, bot, "greedy"), (2, bot, "greedy")], Launch.REUSE, between=kill)
    assert (games_played(records), records[1].faults) == ([1, 1], ())


@pytest.mark.slow
def test_only_the_last_games_bots_live_and_none_for_too_long(tmp_path, monkeypatch):
    def count(record):
        born.update(int(pid) for log in record.logs for pid in re.findall(r"process (\d+)", log))
        living.append(len(born & set(descendants(os.getpid()))))

    monkeypatch.setattr(idle_processes, "MAX_GAMES_PER_PROCESS", 3)
    bot, born, living = counter(tmp_path), set(), []
    games = [(1, bot, bot, bot), (2, bot, "greedy"), (3, bot, "greedy"), (4, bot, bot)]
    records = play([*games, (5, "green", "greedy")], Launch.REUSE, between=count)
    assert (games_played(records[:4]), living) == ([1, 2, 3, 1], [3, 1, 0, 2, 0])


@pytest.mark.parametrize(
    ("methods", "cause", "detail"),
    [
        ("        1 / 0", Cause.NO_START, r"ZeroDivisionError: .* \(bot.py, line 11\)"),
        ("    def buy(self, view, options): raise SystemExit", Cause.CRASH, "SystemExit"),
        ("    def buy(self, view, options): pass", Cause.CRASH, "Counter.buy returned None"),
        ("    def buy(self, view, options):\n        while True: pass", Cause.TIMEOUT, "no reply"),
        ("    def buy(self, view, options): open('bot.py')", Cause.CRASH, "only while it loads"),
    ],
    ids=["no start", "exit", "no move", "endless", "late file"],
)
def test_a_fault_in_process_is_a_forfeit_and_the_game_goes_on(tmp_path, methods, cause, detail):
    terms = PATIENT._replace(move=0.3, grace=0.1)
    (record,) = play([(1, counter(tmp_path, methods), "greedy")], Launch.IN_PROCESS, terms)
    ((fault,), log) = record.faults, record.logs[0]
    assert (fault.seat, fault.cause, fault.forfeit, record.result.ranks) == (0, cause, True, (2, 1))
    assert re.search(detail, fault.detail)
    assert log.startswith(f"game 1 of process {os.getpid()}\n")


def test_a_bot_that_cannot_play_in_process_is_kept_in_its_own(tmp_path):
    bot = counter(tmp_path, "", "run: python bot.py\nprotocol: stdio", OVER_STDIO)
    records = play([(1, bot, "greedy"), (2, bot, "greedy")], Launch.IN_PROCESS)
    assert games_played(records) == [1, 2]
