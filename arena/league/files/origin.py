"""Finds the league that a results folder came from, and what has been ruled there since."""

import os
from pathlib import Path

from arena.league.files.record import read_rulings
from arena.store.circumstances import rulings
from arena.store.reader import Results


def league_file_of(results: Results) -> Path | None:
    """The league's file, unless it is no longer where it was when the league was last run."""
    path = os.path.normpath(results.folder.resolve() / (results.setting("file") or ""))
    return Path(path) if os.path.isfile(path) else None  # noqa: PTH113 - This never raises.


def disqualifications(results: Results) -> dict[str, str]:
    """Why each bot is disqualified now, by its case-folded name.

    The league's record has the last word, as a ruling may have been made in another folder.
    """
    latest = {r.bot.casefold(): r.reason for r in rulings(results) if r.kind == "disqualify"}
    reasons = {bot: latest[bot] for bot in results.disqualified()}
    for row in read_rulings(file) if (file := league_file_of(results)) else ():
        if row.kind == "disqualification":
            reasons[row.name.casefold()] = row.reason or ""
        else:
            reasons.pop(row.name.casefold(), None)
    return reasons
