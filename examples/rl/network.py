"""A small neural network, and the bot that plays it. `train.py` copies this into a bot's folder."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arena.rl import Observation, PolicyBot, layout
from arena.sdk import serve
from powergrid import Board, Rules

Array = NDArray[Any]

# The network ignores the cities' fields, which come last. The action `cheapest_city` lets it build.
INPUTS = int(layout.FIELDS["city.in_play"].indices[0])


def forward(
    weights: Mapping[str, Array], inputs: Array, masks: Array
) -> tuple[Array, Array, Array]:
    """For a batch: the hidden layer, each action's probability, and each position's value."""
    hidden = np.maximum(inputs @ weights["hidden"] + weights["hidden_bias"], 0)
    outputs = hidden @ weights["output"] + weights["output_bias"]
    scores = np.where(masks, outputs[:, :-1], -np.inf)
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return hidden, odds / odds.sum(axis=1, keepdims=True), outputs[:, -1]


class TrainedBot(PolicyBot):
    def start(self, seat: int, board: Board, rules: Rules) -> None:
        with np.load(Path(__file__).with_name("weights.npz")) as file:
            self.weights = dict(file)
        self.layout_version = int(self.weights["layout_version"])

    def act(self, observation: Observation) -> int:
        inputs, masks = observation["observation"][None, :INPUTS], observation["action_mask"][None]
        _, chances, _ = forward(self.weights, inputs, masks)
        return self.random.choices(range(layout.ACTION_COUNT), chances[0].tolist())[0]


if __name__ == "__main__":
    serve(TrainedBot)
