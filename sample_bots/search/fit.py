"""Remakes `weights.py`, by softmax regression of quick games' outcomes on their positions.

The bot does not use this file. Run it after changing the features or the policy.
"""

import argparse
import runpy
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray
from rich.progress import track
from scipy.optimize import minimize
from scipy.special import log_softmax

import arena
from arena.sdk import Bot
from candidates import candidates
from evaluation import STAGES, Features, features, final_value, stage
from playout import BOLDNESS
from policy import Policy
from powergrid import MAPS, Game

FOLDER = Path(__file__).parent
GAMES, FEWEST_GAMES = 20_000, 50  # with fewer, a stage may have no position
TABLES = (2, 3, 4, 4, 4, 4, 4, 5, 6)
PLANNERS = 0.25  # the share of seats that `planner` takes; the playouts' policy has the rest
WHIMS = 0.05  # the share of moves drawn from all the candidates, to show what a mistake costs
RIDGE = 1.0

Array = NDArray[np.float64]
Sample = tuple[Array, Array]  # each seat's features, and its share of the final value


def samples(game: Game, bots: list[Bot], random: Random) -> Iterator[tuple[int, Sample]]:
    """Play the game out. Yields the stage and the sample as each round but the first began."""
    openings, last_round = [], 1
    while (result := game.result) is None:
        view, options = game.view(game.seat), game.options()
        if view.round > last_round:
            openings.append(view)
            last_round = view.round
        move = options.default if options.forced else bots[view.seat].decide(view, options)
        if random.random() < WHIMS:
            move = random.choice(candidates(view, options, move))
        game.apply(move)
    values = np.array([final_value(result, seat) for seat in range(len(bots))])
    for view in openings:
        yield stage(view), (np.array(features(view), float), values)


def regress(known: list[Sample]) -> Array:
    """The weights under which the softmax of the seats' scores best predicts the final values."""
    tables = []
    spread = np.concatenate([rows - rows.mean(0) for rows, _ in known]).std(0) + 1e-9
    for size in set(TABLES):
        if alike := [sample for sample in known if len(sample[1]) == size]:
            rows, values = map(np.array, zip(*alike, strict=True))
            tables.append(((rows - rows.mean(1, keepdims=True)) / spread, values))

    def loss(weights: Array) -> tuple[float, Array]:
        total, slope = RIDGE * weights @ weights / 2, RIDGE * weights
        for rows, values in tables:
            logs = log_softmax(rows @ weights, axis=1)
            total -= (values * logs).sum()
            slope += np.tensordot(np.exp(logs) - values, rows)
        return float(total), slope

    best = minimize(loss, np.zeros(len(spread)), jac=True, method="L-BFGS-B")
    print(f"{len(known)} positions, cross-entropy {best.fun / len(known):.4f}")
    return np.asarray(best.x / spread, float)


def shipped_planner() -> type[Bot]:
    """An install has the shipped bots inside `arena`, and a checkout has them beside it.

    The arena's own look-up is private, and a copy of this file must outlast changes to it.
    """
    scripts = [home / "sample_bots/planner/bot.py" for home in Path(arena.__file__).parents[:2]]
    planner: type[Bot] = runpy.run_path(str(next(filter(Path.is_file, scripts))))["Planner"]
    return planner


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES, help="default: %(default)s")
    if (games := parser.parse_args().games) < FEWEST_GAMES:
        parser.error(f"{games} games are too few to fit; give {FEWEST_GAMES} or more")
    random, planner = Random(0), shipped_planner()
    stages: list[list[Sample]] = [[] for _ in range(STAGES)]
    for _ in track(range(games), "Playing"):
        bots = [
            planner() if random.random() < PLANNERS else Policy(random.uniform(*BOLDNESS))
            for _ in range(random.choice(TABLES))
        ]
        game = Game.new(random.choice(MAPS), len(bots), random.getrandbits(64))
        for index, sample in samples(game, bots, random):
            stages[index].append(sample)
    rows = np.array([regress(known) for known in stages]).T.round(3).tolist()
    lines = [f'    "{name}": {row},\n' for name, row in zip(Features._fields, rows, strict=True)]
    heading = '"""Made by `fit.py`: the weight of each feature by stage, from the end backwards."""'
    (FOLDER / "weights.py").write_text(f"{heading}\n\nWEIGHTS = {{\n{''.join(lines)}}}\n")


if __name__ == "__main__":
    main()
