"""Names the code that decides a game, so that a cluster's machines can be shown to agree."""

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
    """The same for a checkout and for a wheel that was built from it."""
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
