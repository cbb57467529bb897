"""How often `planner` beats three of `greedy`, and `search` three of `planner`.

Takes the number of games for each, by default 400. Those of `search` take about 3 s each.
"""

import sys
import time
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from statistics import mean
from typing import Any, NamedTuple

from scipy import stats

from arena.batch import Outcome, play_games
from arena.sdk import Bot, Clock
from benchmarks.bots import load
from powergrid import MAPS, Move, Options, View

GAMES = 400
SEATS = 4
SEED = 9_400_127  # Tune on other seeds.
CLOCK = Clock(move=0.1, bank=0.0)


class Thought(NamedTuple):
    seconds: float
    playouts: int


class TimedSearch(Bot):
    """Plays as `search`, and records what each move took."""

    def __init__(self, thoughts: list[Thought]) -> None:
        self._search: Any = load("search")()
        self._thoughts = thoughts

    def decide(self, view: View, options: Options) -> Move:
        self._search.random, self._search.clock = self.random, self.clock
        began = time.perf_counter()
        move: Move = self._search.decide(view, options)
        self._thoughts.append(Thought(time.perf_counter() - began, self._search.playouts))
        return move


def win_rate(outcomes: Sequence[Outcome]) -> tuple[float, float, float]:
    """The first bot's share of wins, and Student's 95% interval over the deals. Ties are shared."""
    deals = defaultdict(list)
    for outcome in outcomes:
        deals[outcome.deal].append((outcome.ranks[0] == 1) / outcome.ranks.count(1))
    shares = [mean(wins) for wins in deals.values()]
    rate, margin = mean(shares), float(stats.t.ppf(0.975, len(shares) - 1) * stats.sem(shares))
    return rate, max(0.0, rate - margin), min(1.0, rate + margin)


def report(title: str, outcomes: Sequence[Outcome]) -> None:
    print(f"\n{title}\n\n| Map | Games | Wins | 95% interval | Times an even share |")
    print("| --- " * 5 + "|")
    maps = defaultdict(list)
    for outcome in outcomes:
        maps[outcome.setup.map.name].append(outcome)
    for name, games in (*maps.items(), ("All", outcomes)):
        rate, low, high = win_rate(games)
        print(f"| {name} | {len(games)} | {rate:.1%} | {low:.1%} to {high:.1%}", end="")
        print(f" | {rate * SEATS:.2f} |", flush=True)


def main(games: int = GAMES) -> None:
    batch = SEATS * len(MAPS)  # Whole deals, as many on each map, and two at least for an interval.
    games = batch * max(2, -(-games // batch))
    outcomes = play_games(["planner", *["greedy"] * 3], games, seed=SEED)
    report("`planner` against three of `greedy`", outcomes)

    thoughts: list[Thought] = []
    table = (partial(TimedSearch, thoughts), "planner", "planner", "planner")
    outcomes = play_games(table, games, seed=SEED, clock=CLOCK)
    report(f"`search` against three of `planner`, at {CLOCK.move * 1000:.0f} ms a move", outcomes)
    times = [thought.seconds * 1000 for thought in thoughts]
    late = sum(thought.seconds > CLOCK.move for thought in thoughts)
    print(f"\nMoves: {len(times) / games:.1f} a game; {late} of {len(times)} over the clock")
    print(f"Time a move: {mean(times):.1f} ms on average, {max(times):.1f} ms at most")
    print(f"Playouts a move: {mean(thought.playouts for thought in thoughts):.0f} on average")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
