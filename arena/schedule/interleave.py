"""Merges several sources of tables so that they advance at the same pace."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")


def interleave(sources: Sequence[tuple[int, Iterable[list[T]]]]) -> Iterator[list[T]]:
    """Merge sources of runs, each given with its total length. The one furthest behind is next."""

    def timed(total: int, runs: Iterable[list[T]]) -> Iterator[tuple[float, list[T]]]:
        done = 0
        for run in runs:
            yield (done + len(run) / 2) / total, run
            done += len(run)

    timelines = [timed(total, runs) for total, runs in sources if total]
    return (run for _, run in heapq.merge(*timelines, key=lambda turn: turn[0]))
