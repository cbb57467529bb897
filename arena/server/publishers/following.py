"""Calls a publisher whenever the results of the ladder or the finals have changed."""

import time
from collections.abc import Callable
from pathlib import Path

from arena.ratings import RatingFit
from arena.server.error_log import HOST_FAILURES, log_error
from arena.server.served_league import Part, ServedLeague
from arena.server.state import status
from arena.server.state.database import open_state
from arena.site.game_page import SiteLinks
from arena.standings.games import stored_games
from arena.standings.report import Report
from arena.standings.selection import Scope
from arena.store.reader import Results

POLL_SECONDS = 1
BREAKDOWNS_FILE = "breakdowns.json"
RATED_FILE = "rated"
"""A file that changes once the ratings over time have new points."""

Publisher = Callable[[ServedLeague, Part, Results, Report], None]


def follow(served: ServedLeague, name: str, publish: Publisher, *inputs: str, rest: float) -> None:
    """This never returns. After each second of work, it waits `rest` seconds more than usual.

    `inputs` name the files among a part's pages that it also follows.
    """
    published: dict[Part, object] = {}
    fits: dict[Part, RatingFit | None] = {}
    while True:
        began = time.monotonic()
        try:
            for part in _parts(served):
                with Results.open(served.results(part), briefly=True) as results:
                    files = [served.pages(part) / file for file in inputs]
                    files.append(results.folder / "snapshots")
                    stamp = results.secret(), results.last_event(), *map(_changed_at, files)
                    if published.get(part) != stamp:
                        report = _public_report(served, results, fits.pop(part, None))
                        publish(served, part, results, report)
                        published[part], fits[part] = stamp, report.fit
                        del report  # A large one must not be held while the next is made.
        except HOST_FAILURES as error:
            log_error(served, name, error)
        worked = time.monotonic() - began
        time.sleep(max(0, POLL_SECONDS - worked) + rest * worked)


def site_links(served: ServedLeague, part: Part, report: Report) -> SiteLinks:
    return SiteLinks(served.spec.name, {row.bot for row in report.field}, live=f"/{part}/")


def write_file(file: Path, content: bytes) -> None:
    """A reader sees either the old file or the whole of the new one."""
    if not file.exists() or file.read_bytes() != content:
        file.parent.mkdir(parents=True, exist_ok=True)
        (partial := file.with_name(f".{file.name}")).write_bytes(content)
        partial.replace(file)


def _parts(served: ServedLeague) -> list[Part]:
    with open_state(served.folder) as db:
        finals = status.read(db).finals_began and served.has_results(Part.FINALS)
    return [Part.LADDER, Part.FINALS] if finals else [Part.LADDER]


def _changed_at(file: Path) -> int:
    return file.stat().st_mtime_ns if file.exists() else 0


def _public_report(served: ServedLeague, results: Results, near: RatingFit | None) -> Report:
    summary = results.summary()._replace(name=served.spec.name)
    report = Report(stored_games(results), summary, Scope(), results, public=True, near=near)
    # The details of a fault or a refusal can quote what a bot printed.
    ranked = {row.bot for row in report.field}
    report.faults = [row._replace(detail="") for row in report.faults if row.bot in ranked]
    report.not_admitted = [row._replace(reason="") for row in report.not_admitted]
    return report
