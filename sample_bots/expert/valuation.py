"""Values a position with small neural networks. A value is the log-odds of the expected score."""

import json
from collections.abc import Sequence
from math import log
from operator import mul
from pathlib import Path
from typing import NamedTuple

from features import features, largest_network
from powergrid import Phase, View
from prospects import prospects, score, wins

SURE_WIN = 10  # lifts a win that is counted out above any that is only expected
WEIGHTS = Path(__file__).with_name("expert_weights.json")
NETWORKS: dict[str, list[list[list[float]]]] = json.loads(WEIGHTS.read_bytes())
"""By name, each network's layers. A layer has a row for each unit: its weights, then its bias."""


class Estimate(NamedTuple):
    """A value, as a known part and what a network, if any, adds to it."""

    known: float
    network: str | None = None
    inputs: Sequence[float] = ()

    @property
    def value(self) -> float:
        return self.known + (predict(self.network, self.inputs) if self.network else 0)


def value(view: View) -> float:
    return estimate(view).value


def estimate(view: View) -> Estimate:
    """The worth of a position to the player who has just had its turn in this phase."""
    rules, everyone = view.rules, prospects(view)
    ended = view.phase is Phase.BUILDING and largest_network(view) >= rules.end_cities
    if ended or view.round >= rules.round_limit:
        own = everyone.pop(view.seat)
        result = score(own, everyone)
        return Estimate(log(result / (1 - result)) + SURE_WIN * wins(own, everyone))
    return Estimate(0, view.phase, features(view, everyone))


def predict(network: str, inputs: Sequence[float]) -> float:
    """The output of one of `NETWORKS`, whose hidden units are rectified."""
    for layer in NETWORKS[network]:
        sums = [sum(map(mul, unit, inputs), unit[-1]) for unit in layer]
        inputs = [max(0.0, total) for total in sums]
    return sums[0]
