"""The simulator's start-up and calls, and compiled playouts beside policies in Python."""

import json
import resource
import runpy
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from arena.host.python_environment import compile_sdk, create_python
from arena.sdk import Bot
from benchmarks.engine import ROOT, cpu_seconds
from powergrid import Game, to_dict

PLAYOUTS = 100
CALLS = 2000


def python_playout(policy_class: Any, game: Game, seed: int, policy: str) -> None:
    """The policy's own source, interpreted, on the compiled engine."""
    chooser, game = policy_class(policy, seed), game.copy()
    while game.result is None:
        game.apply(chooser.move(game._state, game.seat, game.options()))


def bot_playout(bot: Bot, game: Game) -> None:
    """A playout as an author would write it, with the public names alone."""
    game = game.copy()
    while game.result is None:
        game.apply(bot.decide(game.view(game.seat), game.options()))


def show_playouts(game: Game) -> None:
    policy_class = runpy.run_path(str(ROOT / "engine/powergrid/_policies.py"))["Policy"]
    bot = runpy.run_path(str(ROOT / "sample_bots/random/bot.py"))["RandomBot"]()
    bot.random, seeds = Random(1), count()

    def compiled(policy: str) -> Callable[[], object]:
        return lambda: game.playout(next(seeds), policy=policy)

    def interpreted(policy: str) -> Callable[[], object]:
        return lambda: python_playout(policy_class, game, next(seeds), policy)

    for policy, baseline, play in (
        ("random", "The shipped bot `random`", partial(bot_playout, bot, game)),
        ("random", "The same policy, interpreted", interpreted("random")),
        ("sensible", "The same policy, interpreted", interpreted("sensible")),
    ):
        ours, theirs = (1 / cpu_seconds(each, PLAYOUTS) for each in (compiled(policy), play))
        name = f"`{policy}`, from round {game.view(0).round}"
        print(f"| {name} | {ours:,.0f} | {baseline} | {theirs:,.0f} | {ours / theirs:.1f} |")


def session_seconds(program: Path, requests: list[dict[str, Any]]) -> tuple[float, float]:
    """The simulator's CPU time and the wall time, to launch it and make these calls in turn."""
    lines = [f"{json.dumps(request)}\n".encode() for request in requests]
    used, began = children_seconds(), time.perf_counter()
    with subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin is not None and process.stdout is not None
        for line in lines:
            process.stdin.write(line)
            process.stdin.flush()
            assert not process.stdout.readline().startswith(b'{"error"')
        wall = time.perf_counter() - began
    return children_seconds() - used, wall


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def medians(measure: Callable[[], tuple[float, float]], times: int) -> tuple[float, float]:
    runs = [measure() for _ in range(times)]
    return median(cpu for cpu, _ in runs), median(wall for _, wall in runs)


def show_calls(program: Path, game: Game) -> None:
    view = to_dict(game.view(game.seat))
    start = {"start": {"board": view.pop("board"), "rules": view.pop("rules")}}
    deal, move = {"deal": {"view": view}}, to_dict(game.options().default)
    launch = medians(partial(session_seconds, program, [start, deal]), 15)
    print("| Call | The simulator's CPU, ms | Wall, ms |\n| --- | ---: | ---: |")
    print(f"| Launch, `start` and `deal` | {launch[0] * 1e3:.0f} | {launch[1] * 1e3:.0f} |")
    evaluate = {"view": view, "moves": [move], "playouts": PLAYOUTS}
    calls: list[tuple[str, dict[str, Any], int]] = [
        ("`deal`", deal, CALLS),
        ("`options`", {"options": {"game": 1}}, CALLS),
        ("`apply`, in a copy", {"apply": {"game": 1, "moves": [move], "copy": True}}, CALLS),
        (f"`evaluate`, {PLAYOUTS} playouts", {"evaluate": evaluate}, 20),
    ]
    for name, request, times in calls:
        both = medians(partial(session_seconds, program, [start, deal] + [request] * times), 3)
        cpu, wall = ((all - once) / times * 1e3 for all, once in zip(both, launch, strict=True))
        print(f"| {name} | {cpu:.2f} | {wall:.2f} |")


def main() -> None:
    opening = Game.new("germany", 4, seed=1)
    middle, random = opening.copy(), Random(1)
    while middle.view(0).round < 6:
        middle.apply(middle.random_move(random, policy="sensible"))
    print("| Policy | Playouts a CPU-second | Baseline in Python | Its rate | Ratio |")
    print("| --- | ---: | --- | ---: | ---: |")
    for game in opening, middle:
        show_playouts(game)
    print()
    compile_sdk()
    with tempfile.TemporaryDirectory() as folder:
        create_python(Path(folder))
        show_calls(Path(folder, "bin/arena-simulator"), middle)


if __name__ == "__main__":
    main()
