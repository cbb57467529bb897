"""The chart of a bot's rating on a ladder, over all of its versions."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

_MAX_POINTS = 300


class RatingPoint(NamedTuple):
    version: str
    time: float
    games: int
    elo: float
    low: float
    high: float


class Stretch(NamedTuple):
    """A time in which one version played. Its shapes are SVG points in a square of 100."""

    last: RatingPoint
    began: float
    line: str
    band: str


class Career(NamedTuple):
    stretches: list[Stretch]
    low: float
    high: float


def career(points: Sequence[RatingPoint]) -> Career | None:
    """Points are spaced evenly, since a version plays in a burst and then rests."""
    if not points:
        return None
    step = ceil(len(points) / _MAX_POINTS)
    runs = [list(run) for _, run in groupby(points, lambda point: point.version)]
    drawn = [run[::-step][::-1] for run in runs]
    drawn = [run * 2 if len(run) == 1 else run for run in drawn]  # A line needs two ends.
    # The first intervals of a version are so wide that they would flatten the line.
    low = min(min(run[-1].low, *(point.elo for point in run)) for run in drawn)
    high = max(max(run[-1].high, *(point.elo for point in run)) for run in drawn)
    margin = 10 + (high - low) / 5
    low, high = low - margin, high + margin
    width, first, stretches = sum(len(run) - 1 for run in drawn), 0, []

    def shape(field: str, run: Sequence[RatingPoint]) -> list[str]:
        return [
            f"{100 * at / width:.1f},{100 * (high - getattr(point, field)) / (high - low):.1f}"
            for at, point in enumerate(run, first)
        ]

    for whole, run in zip(runs, drawn, strict=True):
        line, band = shape("elo", run), [*shape("high", run), *reversed(shape("low", run))]
        stretches.append(Stretch(whole[-1], whole[0].time, " ".join(line), " ".join(band)))
        first += len(run) - 1
    return Career(stretches, low, high)
