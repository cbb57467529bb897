"""Remembers that a league has been served, so that every command confines its strangers' builds."""

import os
from pathlib import Path

from arena.inputs.paths import ENTRIES_SUFFIX
from arena.matches.conditions import BuildLimits

_TEXT = "This league has been served, so its bots' builds may reach only package registries.\n"


def mark_as_served(league_file: Path) -> None:
    if not was_served(league_file):
        (file := _file(league_file)).parent.mkdir(exist_ok=True)
        file.write_text(_TEXT, "utf-8")


def was_served(league_file: Path) -> bool:
    return os.path.isfile(_file(league_file))  # noqa: PTH113 - its name may be too long


def confined(limits: BuildLimits) -> BuildLimits:
    """The limits, with no more of the network than the package registries."""
    return limits._replace(registries=limits.registries or ()) if limits.network else limits


def _file(league_file: Path) -> Path:
    return league_file.with_suffix(ENTRIES_SUFFIX) / "served.txt"
