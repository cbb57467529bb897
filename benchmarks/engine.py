"""The engine's speed, compiled and as pure Python, which is the baseline.

With --alone, this measures the build that it imports, and prints the figures as JSON.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path

from arena.batch import play_games
from arena.sdk import cheapest_cities, cheapest_fuel
from powergrid import (
    Bid,
    BidOptions,
    BuildOptions,
    BuyOptions,
    Game,
    Move,
    Offer,
    OfferOptions,
    Pass,
    PowerOptions,
)
from powergrid._record import COMPILED

ROOT = Path(__file__).resolve().parents[1]
GAMES = 300
REPEATS = 7


def simple_move(game: Game) -> Move:
    """Buy a plant when the cities have caught up, fuel one round, and build what can be powered."""
    options = game.options()
    if type(options) is PowerOptions:
        return options.runs[0].move
    view = game.view(game.seat)
    if type(options) is BuyOptions:
        return cheapest_fuel(view, options)
    me = view.me
    spare = me.capacity - len(me.cities)
    if type(options) is BuildOptions:
        return cheapest_cities(view, options, spare if view.deck.size or view.step < 3 else None)
    if spare > 0:
        return options.default
    if type(options) is OfferOptions and options.lots:
        best = options.lots[-1]
        return Offer(best.plant, best.min_bid)
    if type(options) is BidOptions and not options.forced:
        return Bid(options.min_bid) if options.min_bid <= options.plant.number + 2 else Pass()
    return options.default


def simple_games(seeds: "count[int]") -> tuple[float, float]:
    """Deal and play; returns the mean of rounds, and of moves."""
    rounds = moves = 0
    for _ in range(GAMES):
        game = Game.new("germany", 4, next(seeds))
        while game.result is None:
            game.apply(simple_move(game))
            moves += 1
        rounds += game.view(0).round
    return rounds / GAMES, moves / GAMES


def cpu_seconds(action: Callable[[], object], times: int = 1) -> float:
    """For one call: the median of several runs."""
    runs = []
    for _ in range(REPEATS):
        began = time.process_time()
        for _ in range(times):
            action()
        runs.append((time.process_time() - began) / times)
    return sorted(runs)[REPEATS // 2]


def measure() -> dict[str, float]:
    game, seeds = Game.new("germany", 4, seed=1), count()
    while game.view(0).round < 6:
        game.apply(simple_move(game))
    view = game.view(0)
    rounds, moves = simple_games(seeds)

    def greedy_games() -> None:
        play_games(["greedy"] * 4, GAMES, maps=["germany"], seed=next(seeds))

    return {
        "Rounds a game, simple policy": rounds,
        "Moves a game, simple policy": moves,
        "Games a CPU-second, simple policy": GAMES / cpu_seconds(lambda: simple_games(seeds)),
        "Games a CPU-second, four `greedy`": GAMES / cpu_seconds(greedy_games),
        "copy(), µs": cpu_seconds(game.copy, 20_000) * 1e6,
        "from_view(), µs": cpu_seconds(lambda: Game.from_view(view, 1), 1000) * 1e6,
    }


def measure_pure() -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        for package in ("engine/powergrid", "arena", "sample_bots"):
            copy = Path(folder, Path(package).name)
            shutil.copytree(ROOT / package, copy, ignore=shutil.ignore_patterns("*.so"))
        command = [sys.executable, __file__, "--alone"]
        printed = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": folder})
    figures: dict[str, float] = json.loads(printed)
    return figures


def main() -> None:
    if "--alone" in sys.argv:
        print(json.dumps(measure()))
        return
    if not COMPILED:
        sys.exit("The engine is not compiled: install a C compiler, and then the arena again.")
    compiled, pure = measure(), measure_pure()
    print("| Figure | Compiled | Pure Python | Ratio |\n| --- | ---: | ---: | ---: |")
    for name, figure in compiled.items():
        print(f"| {name} | {figure:,.2f} | {pure[name]:,.2f} | {figure / pure[name]:.2f} |")


if __name__ == "__main__":
    main()
