"""Keeps the disqualifications in a league's record and those in its results folders in step."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from arena.inputs.errors import InputError, Location, quoted, suggest
from arena.inputs.paths import usual_results
from arena.inputs.shipped import shipped_leagues
from arena.inputs.text import clean_name
from arena.league.files import record
from arena.league.files.history import history
from arena.league.files.league_file import read_league
from arena.league.files.origin import as_row, latest_rulings, league_of, only_in
from arena.league.files.record import Row
from arena.league.spec import LeagueSpec
from arena.store.events import RulingMade
from arena.store.reader import Results
from arena.store.rulings import Ruling, clean_reason, make_ruling, rule_on_folder
from arena.store.writer import ResultsWriter


class Ruled(NamedTuple):
    row: Row
    league_file: Path | None
    """The league whose record has the ruling, if any does."""
    made: RulingMade | None = None
    """What the ruling did in the results folder, if it changed anything there."""
    running: bool = False


def rule_by_folder(folder: Path, ruling: Ruling) -> Ruled:
    """Disqualify or reinstate a bot in these results, and in their league if it can be found."""
    with Results.open(folder, briefly=True) as results:
        file, barred = league_of(results), results.disqualified()
    key, out = clean_name(ruling.bot or "").casefold(), ruling.kind == "disqualify"
    names = _names(file) if file else {}
    if file and key in names and (key in barred) == out and _keeps_record(file):
        return rule_by_league(file, ruling)  # These results agree already.
    ruling = ruling._replace(time=record.now())
    made, running, _ = rule_on_folder(folder, ruling, names.values())
    row = as_row(ruling._replace(bot=made.bot, reason=made.reason))
    return Ruled(row, file if file and _append(file, row) else None, made, running)


def rule_by_league(file: Path, ruling: Ruling) -> Ruled:
    """Disqualify or reinstate a bot in a league's record. Each run of the league follows that."""
    names, wanted = _names(file), clean_name(ruling.bot or "")
    if (name := names.get(wanted.casefold())) is None:
        fix = suggest(wanted, names.values(), "bots") if names else "It has no bots yet."
        raise InputError(f"the league has no bot {quoted(wanted)}", fix)
    if (out := name.casefold() in record.disqualified(file)) == (ruling.kind == "disqualify"):
        cause = f"{quoted(name)} is {'already' if out else 'not'} disqualified"
        raise InputError(cause, "'arena entries' lists its rulings.")
    row = as_row(ruling._replace(bot=name, reason=clean_reason(ruling.reason)))
    if not _append(file, row):
        fix = "Give a results folder instead, and the ruling holds there."
        raise InputError("this league's record cannot be written", fix, Location(file))
    return Ruled(row, file)


def with_rulings_of(folders: Iterable[Path], league: LeagueSpec, *, write: bool) -> LeagueSpec:
    """The league with the rulings that only these folders of its own had, which it may `write`."""
    if (own := league.file) is None or not _keeps_record(own):
        return league
    for folder in folders:
        found = []
        with suppress(InputError), Results.open(folder, briefly=True) as results:
            if (file := league_of(results)) and file.samefile(own):
                found = list(only_in(results, league.rulings))
        for row in found:
            if write:
                _append(own, row)
            league = league._replace(rulings=(*league.rulings, row))
    return league


def record_earlier_rulings(file: Path) -> None:
    """Add to a league's record the rulings that only its usual results folder has."""
    league = LeagueSpec(file=file, rulings=record.read_rulings(file))
    with_rulings_of([usual_results(file)], league, write=True)


def barred_names(rulings: Sequence[Row], results: Results | None) -> set[str]:
    """The case-folded names that may not play in these results, under a league's `rulings`."""
    return {
        key
        for key, row in latest_rulings(rulings, results).items()
        if row.kind == "disqualification"
    }


def publish_rulings(rulings: Sequence[Row], writer: ResultsWriter) -> None:
    """Make each of a league's `rulings` that these results lack, with its own date and reason."""
    barred = writer.results.disqualified()
    for key, row in latest_rulings(rulings, writer.results).items():
        if (key in barred) != (row.kind == "disqualification"):
            reason = row.reason or "No reason was recorded"
            ruling = Ruling("reinstate" if key in barred else "disqualify", reason, row.name)
            make_ruling(writer, ruling._replace(time=row.time), [row.name])


def _names(file: Path) -> dict[str, str]:
    """Every name that a league knows, by its case-folded form."""
    names = [line.name for line in history(file) if line.name]
    with suppress(InputError):  # A mistake in the league file must not hold up a ruling.
        names += [entry.name for entry in read_league(file, complete=False).entries]
    return {name.casefold(): name for name in names}


def _keeps_record(file: Path) -> bool:
    """Whether a league is neither shipped nor read-only."""
    path = record.record_file(file)
    nearest = next(filter(os.path.exists, (path, *path.parents)))
    shipped = file.resolve() in map(Path.resolve, shipped_leagues().values())
    return not shipped and os.access(nearest, os.W_OK)


def _append(file: Path, row: Row) -> bool:
    if _keeps_record(file):
        with suppress(OSError):
            record.append(file, row)
            return True
    return False
