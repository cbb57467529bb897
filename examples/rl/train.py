"""Learn Power Grid from random weights by proximal policy optimisation (PPO), and write a bot.

python examples/rl/train.py learner
arena check learner
"""

import os

# The matrices are small, so more threads would only use more CPU time. NumPy reads this on import.
os.environ.setdefault("OMP_NUM_THREADS", "1")

import argparse
import shutil
import time
from pathlib import Path
from typing import Any, NamedTuple

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv

import network
from arena.rl import layout
from network import INPUTS, Array, forward

GAMES_AT_ONCE = 32
STEPS_EACH = 128  # in each game, between updates
HIDDEN = 64
EPOCHS = 2
BATCH = 256
LEARNING_RATE = 2e-3
DISCOUNT = 0.995
TRACE_DECAY = 0.9  # the lambda of generalised advantage estimation
CLIP = 0.2
ENTROPY_BONUS = 0.01
CITY_REWARD = 0.1


class Steps(NamedTuple):
    """Some steps, with a row of each array for each step."""

    inputs: Array
    masks: Array
    actions: Array
    chances: Array
    """The probability with which each action was taken."""
    advantages: Array
    returns: Array


class Games:
    """Plays many games at once, and remembers which were won."""

    def __init__(self, envs: VectorEnv[Any, Any, Any], seed: int) -> None:
        self.envs, self.random = envs, np.random.default_rng(seed)
        self.seen, _ = envs.reset(seed=seed * GAMES_AT_ONCE)
        self.wins: list[bool] = []

    def play(self, weights: dict[str, Array]) -> Steps:
        taken, outcomes = [], []
        for _ in range(STEPS_EACH):
            before, masks = self.seen["observation"], self.seen["action_mask"]
            _, chances, values = forward(weights, before[:, :INPUTS], masks)
            # Dividing by exponential noise and taking the largest draws from the probabilities.
            actions = (chances / self.random.standard_exponential(chances.shape)).argmax(axis=1)
            self.seen, rewards, over, _, info = self.envs.step(actions)
            # A win comes hundreds of steps after its causes, so progress earns a little too.
            gains = supplied(self.seen["observation"]) - supplied(before)
            rewards = rewards + CITY_REWARD * gains * ~over
            if over.any():
                self.wins += (info["final_info"]["rank"][over] == 1).tolist()
            chosen = chances[np.arange(len(actions)), actions]
            taken.append((before[:, :INPUTS].copy(), masks, actions, chosen))
            outcomes.append((values, rewards, over))

        _, _, later = forward(
            weights, self.seen["observation"][:, :INPUTS], self.seen["action_mask"]
        )
        advantage, estimates = np.zeros_like(later), []
        for values, rewards, over in reversed(outcomes):
            future = DISCOUNT * ~over * (later + TRACE_DECAY * advantage)
            advantage, later = (rewards + future - values).astype(np.float32), values
            estimates.append((advantage, advantage + values))
        columns = *zip(*taken, strict=True), *zip(*reversed(estimates), strict=True)
        return Steps(*map(np.concatenate, columns))


def supplied(observations: Array) -> Array:
    """How many of the agent's cities its plants could power, given fuel."""
    cities, capacity = layout.FIELDS["player.cities"], layout.FIELDS["player.capacity"]
    least: Array = np.minimum(
        observations[:, cities.indices[0]] * cities.scale,
        observations[:, capacity.indices[0]] * capacity.scale,
    )
    return least


def gradients(weights: dict[str, Array], steps: Steps) -> dict[str, Array]:
    """The gradient of PPO's loss: the clipped objective, the entropy and the value's error."""
    hidden, chances, values = forward(weights, steps.inputs, steps.masks)
    rows = np.arange(len(values))
    advantages = (steps.advantages - steps.advantages.mean()) / (steps.advantages.std() + 1e-8)
    ratios = chances[rows, steps.actions] / steps.chances
    unclipped = np.where(advantages > 0, ratios < 1 + CLIP, ratios > 1 - CLIP)
    pull = advantages * ratios * unclipped
    by_score = chances * pull[:, None]
    by_score[rows, steps.actions] -= pull
    logs = np.log(chances + 1e-12)
    by_score += ENTROPY_BONUS * chances * (logs - (chances * logs).sum(axis=1, keepdims=True))
    by_output = np.column_stack([by_score, values - steps.returns]) / len(rows)
    by_hidden = by_output @ weights["output"].T * (hidden > 0)
    return {
        "hidden": steps.inputs.T @ by_hidden,
        "hidden_bias": by_hidden.sum(axis=0),
        "output": hidden.T @ by_output,
        "output_bias": by_output.sum(axis=0),
    }


class Adam:
    """The optimiser, which changes `weights` in place."""

    def __init__(self, weights: dict[str, Array]) -> None:
        self.weights, self.updates = weights, 0
        self.means = {name: np.zeros_like(array) for name, array in weights.items()}
        self.squares = {name: np.full_like(array, 1e-12) for name, array in weights.items()}

    def descend(self, slopes: dict[str, Array], rate: float) -> None:
        self.updates += 1
        rate *= (1 - 0.999**self.updates) ** 0.5 / (1 - 0.9**self.updates)
        for name, slope in slopes.items():
            self.means[name] += 0.1 * (slope - self.means[name])
            self.squares[name] += 0.001 * (slope * slope - self.squares[name])
            self.weights[name] -= rate * self.means[name] / (np.sqrt(self.squares[name]) + 1e-6)


def train(envs: VectorEnv[Any, Any, Any], steps: int, seed: int) -> dict[str, Array]:
    games, outputs = Games(envs, seed), layout.ACTION_COUNT + 1
    random = games.random
    weights: dict[str, Array] = {
        "hidden": 0.05 * random.standard_normal((INPUTS, HIDDEN), np.float32),
        "hidden_bias": np.zeros(HIDDEN, np.float32),
        "output": 0.01 * random.standard_normal((HIDDEN, outputs), np.float32),
        "output_bias": np.zeros(outputs, np.float32),
    }
    optimiser, size = Adam(weights), GAMES_AT_ONCE * STEPS_EACH
    for update, done in enumerate(range(0, steps, size), start=1):
        played = games.play(weights)
        for _ in range(EPOCHS):
            for rows in random.permutation(size).reshape(-1, BATCH):
                slopes = gradients(weights, Steps(*(column[rows] for column in played)))
                optimiser.descend(slopes, LEARNING_RATE * (1 - done / steps))
        if update % 10 == 0 and games.wins:
            print(
                f"{done + size:>9,} steps, {time.process_time():3.0f} CPU-seconds: "
                f"won {np.mean(games.wins):.0%} of the last {len(games.wins)} games",
                flush=True,
            )
            games.wins.clear()
    return weights


def write_bot(folder: Path, weights: dict[str, Any]) -> None:
    shutil.copy(network.__file__, folder / "bot.py")
    np.savez(folder / "weights.npz", layout_version=layout.VERSION, **weights)
    (folder / "bot.yaml").write_text("run: python bot.py\nprotocol: stdio\n")


def main() -> None:
    parser = argparse.ArgumentParser(description="Train a policy, and write it as a bot.")
    parser.add_argument("folder", type=Path, help="a new folder for the bot")
    parser.add_argument("--steps", type=int, default=300_000, help="default: %(default)s")
    parser.add_argument("--opponents", nargs="+", default=["random"], help="default: random")
    parser.add_argument("--maps", nargs="+", default=["germany"], help="default: germany")
    parser.add_argument("--players", nargs="+", type=int, default=[4], help="default: 4")
    parser.add_argument("--seed", type=int, default=0, help="default: %(default)s")
    given = parser.parse_args()
    try:
        envs = gymnasium.make_vec(
            "arena.rl.gym:PowerGrid-v1",
            GAMES_AT_ONCE,
            vector_kwargs={"autoreset_mode": AutoresetMode.SAME_STEP},
            map=given.maps,
            players=given.players,
            opponents=given.opponents,
            strict=True,
        )
        given.folder.mkdir(parents=True)
    except (ValueError, OSError) as error:
        parser.error(str(error))
    write_bot(given.folder, train(envs, given.steps, given.seed))
    print(f"Wrote the bot. Try: arena check {given.folder}")


if __name__ == "__main__":
    main()
