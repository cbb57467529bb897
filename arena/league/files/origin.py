"""Finds the league that a results folder came from, and the rulings that hold in the folder.

The record decides, unless a folder has a later ruling on that name which the record has never had:
one from before there was a record, or from a time when the league could not be written to.
"""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from arena.inputs.paths import ENTRIES_SUFFIX
from arena.league.files import record
from arena.league.files.record import Row
from arena.store.reader import Results
from arena.store.rulings import Ruling, latest_on_bots


def league_of(results: Results) -> Path | None:
    """The file of the league that was last run in these results, if it is still there."""
    file = Path(os.path.normpath(results.folder.resolve() / (results.setting("file") or "")))
    if not os.path.isfile(file):  # noqa: PTH113 - it may be unreadable
        return None
    # If the league was run through a link, its entries and its record lie beside the link.
    homes = {(results.folder / source).resolve().parent for source in results.sources().values()}
    links = (home.with_suffix(file.suffix) for home in homes if home.suffix == ENTRIES_SUFFIX)
    return next((link for link in links if link.resolve() == file), file)


def disqualifications(results: Results) -> dict[str, str | None]:
    """Why each bot is disqualified now, here or in the league, by its case-folded name."""
    file = league_of(results)
    latest = latest_rulings(record.read_rulings(file) if file else (), results)
    return {key: row.reason for key, row in latest.items() if row.kind == "disqualification"}


def latest_rulings(rulings: Sequence[Row], results: Results | None) -> dict[str, Row]:
    """The last ruling on each case-folded name, under a league's `rulings`."""
    own = only_in(results, rulings) if results else ()
    return {row.name.casefold(): row for row in (*rulings, *own)}


def only_in(results: Results, rulings: Sequence[Row]) -> Iterator[Row]:
    """The rulings of these results that a league's `rulings` lack and do not overrule."""
    for row in map(as_row, latest_on_bots(results)):
        known = [other for other in rulings if other.name.casefold() == row.name.casefold()]
        if not any(other.changed(name=row.name) == row for other in known) and (
            not known or known[-1].time <= row.time
        ):
            yield row


def as_row(ruling: Ruling) -> Row:
    return Row(
        kind="disqualification" if ruling.kind == "disqualify" else "reinstatement",
        name=ruling.bot or "",
        time=ruling.time or record.now(),
        reason=ruling.reason,
    )
