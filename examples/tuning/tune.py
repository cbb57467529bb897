"""Tunes a bot's arguments with Optuna, and then tests the best of them on fresh deals.

It uses only the `arena` command and its JSON, so the bot may be in any language. To tune your own,
change `BOT` and `suggest_weights`. docs/tuning.md explains the method.
"""

import argparse
import json
import shlex
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import optuna

BOT = Path(__file__).with_name("bot")


def suggest_weights(trial: optuna.Trial) -> dict[str, float]:
    """The options of the bot, each with the range to search."""
    return {
        "margin": trial.suggest_float("margin", 0, 8, step=0.5),
        "thrift": trial.suggest_float("thrift", 0, 2, step=0.25),
        "spare": trial.suggest_int("spare", 0, 6),
        "ahead": trial.suggest_int("ahead", 0, 2),
    }


def with_weights(weights: Mapping[str, float]) -> str:
    """The bot with these options, as one BOT argument of the `arena` command."""
    return shlex.join([str(BOT), *(f"--{name}={value:g}" for name, value in weights.items())])


def compare(weights: Mapping[str, float], games: int, seed: str, more: list[str]) -> dict[str, Any]:
    """Play the bot with these weights against the bot with its defaults."""
    command = [sys.executable, "-m", "arena", "compare", with_weights(weights), str(BOT)]
    # This launch is the quickest, but it has no sandbox. For a stranger's bot, use "reuse".
    command += ["--games", str(games), "--seed", seed, "--launch", "in-process", *more]
    done = subprocess.run([*command, "--format", "json"], capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    result: dict[str, Any] = json.loads(done.stdout)
    if result["faults"]:  # A fault would be taken for a bad setting, and so hide a bug.
        sys.exit(done.stderr)
    return result


def main() -> None:
    parser = argparse.ArgumentParser(
        description="Tune a bot with Optuna.",
        epilog="Other options, such as --maps and --jobs, go to 'arena compare'.",
        allow_abbrev=False,
    )
    parser.add_argument("--trials", type=int, default=20, help="how many settings to try")
    parser.add_argument("--games", type=int, default=100, help="the games of each trial")
    parser.add_argument("--confirm", type=int, default=400, help="the games of the last test")
    parser.add_argument("--seed", type=int, default=1, help="fixes the search and the deals")
    options, more = parser.parse_known_args()

    def objective(trial: optuna.Trial) -> float:
        # Every trial has the same deals, so that less of the difference between two is luck.
        result = compare(suggest_weights(trial), options.games, f"tune {options.seed}", more)
        return float(result["elo"])

    sampler = optuna.samplers.TPESampler(seed=options.seed)
    study = optuna.create_study(direction="maximize", sampler=sampler)
    study.optimize(objective, n_trials=options.trials)

    # The best trial was also the luckiest, so only deals that chose nothing can measure it.
    fresh = compare(study.best_params, options.confirm, f"confirm {options.seed}", more)
    print(f"Best: {with_weights(study.best_params)}")
    print(f"On the tuning deals: {study.best_value:+.0f} Elo")
    print("On fresh deals: {elo:+.0f} Elo (likely {low:+.0f} to {high:+.0f})".format_map(fresh))
    if fresh["leader"] != "new":
        sys.exit("That does not show a gain. Give each trial more --games, or try more --trials.")


if __name__ == "__main__":
    main()
