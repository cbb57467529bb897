"""A league that is served, and the places of its files."""

import os
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

from arena.inputs.paths import LADDER, RESULTS_FILE, usual_results
from arena.inputs.shipped import shipped_leagues
from arena.league.files.deadline import present_deadline
from arena.league.files.entries import submissions
from arena.league.files.history import kept_versions
from arena.league.files.league_file import find_league, read_league
from arena.league.files.record import Line, Row, read_rulings, record_file
from arena.league.spec import Entry, LeagueSpec


class Part(StrEnum):
    """A part of a competition. Each has a results folder of its own."""

    LADDER = LADDER
    FINALS = "finals"
    CHALLENGES = "challenges"


@dataclass
class ServedLeague:
    file: Path
    out: Path
    spec: LeagueSpec
    """The league as it was when the server started."""
    no_uploads: str | None = None
    """Why this server takes no uploads, if it does not."""
    _record: tuple[object, tuple[Row, ...], list[Line]] = field(default=(None, (), []), repr=False)

    @staticmethod
    def read(reference: str, out: Path | None) -> "ServedLeague":
        """A shipped league cannot take entries, so it is served from a copy in `out`."""
        file = find_league(reference)
        out = (out or usual_results(file)).absolute()
        if file in shipped_leagues().values():
            out.mkdir(parents=True, exist_ok=True)
            if not (copy := out / file.name).exists():
                copy.write_bytes(file.read_bytes())
            file = copy
        return ServedLeague(file := file.absolute(), out, read_league(file, complete=False))

    @property
    def folder(self) -> Path:
        """The folder for all that only the server uses."""
        return self.out / "server"

    @property
    def uploads(self) -> Path:
        """The folder with a folder for each upload that has no verdict yet."""
        return self.folder / "uploads"

    @property
    def audit_file(self) -> Path:
        return self.folder / "audit.txt"

    def log_file(self, upload: int) -> Path:
        return self.folder / "logs" / f"{upload}.log"

    def pages(self, part: Part) -> Path:
        return self.folder / "pages" / part

    def results(self, part: Part) -> Path:
        """The finals are where `arena run` would put them."""
        return self.out if part is Part.FINALS else self.out / part

    def has_results(self, part: Part) -> bool:
        return (self.results(part) / RESULTS_FILE).exists()

    def results_bytes(self) -> int:
        files = (self.results(part) / RESULTS_FILE for part in Part if self.has_results(part))
        return sum(file.stat().st_size for file in files)

    def deadline(self) -> datetime | None:
        return present_deadline(self.file, self.spec.written_deadline)

    def is_closed(self) -> bool:
        return (deadline := self.deadline()) is not None and datetime.now(UTC) > deadline

    def listed(self) -> list[Entry]:
        """The bots that the league file itself enters."""
        return [e for e in self.spec.entries if e.place and e.place.file == self.file]

    def present(self) -> LeagueSpec:
        """The league with the entries, the rulings and the deadline that it has now."""
        entries = sorted([*self.listed(), *(Entry(*entry) for entry in submissions(self.file))])
        rulings, deadline = self._read_record()[0], self.deadline()
        return self.spec._replace(entries=tuple(entries), rulings=rulings, deadline=deadline)

    def versions(self, team: str) -> list[Line]:
        """A team's kept versions, newest first, each with its first time and its present status."""
        found: dict[str | None, Line] = {}
        for line in self._read_record()[1]:
            if (line.name or "").casefold() == team.casefold():
                found[line.version] = found.get(line.version, line)._replace(status=line.status)
        return list(reversed(found.values()))

    def _read_record(self) -> tuple[tuple[Row, ...], list[Line]]:
        """The record can be long, so it is read again only after a change."""
        record = record_file(self.file)
        stamp = record.stat().st_size if os.path.isfile(record) else 0, submissions(self.file)  # noqa: PTH113
        if (known := self._record)[0] != stamp:
            known = self._record = stamp, read_rulings(self.file), kept_versions(self.file)
        return known[1:]
