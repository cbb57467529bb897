"""Gives each game cores of its own."""

import os
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import cycle, islice
from pathlib import Path

from arena.host.confine.cgroups import cpu_quota

CAN_PIN = hasattr(os, "sched_setaffinity")


def usable_cores() -> int:
    """How many cores this process may keep busy."""
    quota = cpu_quota()
    return max(1, min(len(_allowed()), int(quota) if quota else sys.maxsize))


def default_jobs(cores_a_game: int) -> int:
    return max(1, usable_cores() // cores_a_game)


@contextmanager
def claim_cores(games: int, cores_a_game: int) -> Iterator[list[frozenset[int]]]:
    """Claims cores for each game, preferring those that no other arena on this host is using."""
    allowed, ours = _allowed(), list[int]()
    with ExitStack() as claims:
        for core in allowed if CAN_PIN else ():
            if len(ours) < games * cores_a_game:
                with suppress(OSError):  # the kernel frees this name however the process ends
                    claim = claims.enter_context(socket.socket(socket.AF_UNIX))
                    claim.bind(f"\0powergrid-arena core {core}")
                    ours.append(core)
        shared = [core for core in allowed if core not in ours]
        first = os.getpid() % max(1, len(shared))  # so that later runs do not all share one core
        order = cycle(ours + shared[first:] + shared[:first])
        yield [frozenset(islice(order, cores_a_game)) for _ in range(games)]


@contextmanager
def pinned(cores: frozenset[int]) -> Iterator[None]:
    """Pin this process, and so everything that it starts, to these cores."""
    before = frozenset(_allowed())
    _pin(cores)
    try:
        yield
    finally:
        _pin(before)


def _allowed() -> list[int]:
    return sorted(os.sched_getaffinity(0) if CAN_PIN else range(os.cpu_count() or 1))


def _pin(cores: frozenset[int]) -> None:
    for thread in Path("/proc/self/task").iterdir() if CAN_PIN else ():
        with suppress(ProcessLookupError):
            os.sched_setaffinity(int(thread.name), cores)
