"""Hashes the code that decides a game, to check that a cluster's machines all have the same."""

import hashlib
import sys
from functools import cache
from pathlib import Path

import arena
import powergrid
from arena.inputs.shipped import opponents

_PACKAGES = ("bots", "host", "inputs", "matches", "protocol", "referee", "sdk", "workers")


@cache
def fingerprint() -> str:
    """The code's hash and Python's version. A checkout and a wheel built from it give the same."""
    folders = [
        Path(powergrid.__file__).parent,
        *(Path(arena.__file__).parent / package for package in _PACKAGES),
        *opponents().values(),
    ]
    digest = hashlib.sha256()
    for folder in folders:
        for file in sorted([*folder.rglob("*.py"), *folder.rglob("*.yaml")]):
            digest.update(f"{folder.name}/{file.relative_to(folder)}\0".encode())
            digest.update(hashlib.sha256(file.read_bytes()).digest())
    python = f"{sys.version_info.major}.{sys.version_info.minor}"  # pickles differ between these
    return f"arena code {digest.hexdigest()[:12]} on Python {python}"
