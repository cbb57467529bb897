"""Hashes the code that decides a game, to check that a cluster's machines all have the same."""

import sys
from functools import cache
from pathlib import Path

import arena
import powergrid
from arena.inputs.shipped import opponents
from arena.inputs.source_hash import source_hash

_PACKAGES = (
    "bots", "host", "inputs", "matches", "protocol", "referee", "rl", "sdk", "simulator", "workers",
)  # fmt: skip


@cache
def fingerprint() -> str:
    """The code's hash and Python's version. A checkout and a wheel built from it give the same."""
    folders = [
        Path(powergrid.__file__).parent,
        *(Path(arena.__file__).parent / package for package in _PACKAGES),
        *opponents().values(),
    ]
    python = f"{sys.version_info.major}.{sys.version_info.minor}"  # pickles differ between these
    return f"arena code {source_hash(folders, ('.json', '.py', '.yaml'))} on Python {python}"
