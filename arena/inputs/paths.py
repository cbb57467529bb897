"""Finds files from paths as people write them."""

import os
import unicodedata
from pathlib import Path

from arena.inputs.values import Value

RESULTS_FILE = "results.sqlite"
ENTRIES_SUFFIX = ".entries"
LADDER = "ladder"
"""The folder, inside a served league's results folder, that has the results of its ladder."""


def usual_results(league_file: Path) -> Path:
    """The folder in which a league is run unless another is given."""
    return Path("results", league_file.stem)


def existing_path(reference: str, base: Path) -> Path | None:
    """The path if it exists, allowing for backslashes and either Unicode spelling of an accent."""
    for slashed in (reference, reference.replace("\\", "/")):
        for spelling in (slashed, *(unicodedata.normalize(f, slashed) for f in ("NFC", "NFD"))):
            # Unlike Path's methods, these do not raise for a name that no file can have.
            path = base / os.path.expanduser(spelling)  # noqa: PTH111
            if os.path.exists(path):  # noqa: PTH110
                return path
    return None


def split_unless_path(value: Value, base: Path) -> list[Value]:
    """The members of a list of names or paths, with or without its brackets."""
    unbracketed = isinstance(value.content, str) and existing_path(value.text(), base) is None
    return value.words() if unbracketed else value.items()
