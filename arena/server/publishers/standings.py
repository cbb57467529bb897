"""Writes the league's page and the standings' JSON. Run as a module, this is that process."""

import gzip
import io
import json

from arena.league.files.origin import disqualifications
from arena.presentation.formats import write_json
from arena.server.children import become_child
from arena.server.publishers.following import (
    BREAKDOWNS_FILE,
    RATED_FILE,
    follow,
    site_links,
    write_file,
)
from arena.server.served_league import Part, ServedLeague
from arena.server.state import ratings
from arena.server.state.database import open_state
from arena.site.history import history
from arena.site.league_page import Replays, league_page
from arena.standings.report import Report
from arena.standings.rows import ByMap, ByPlayers
from arena.standings.snapshots import read_snapshots
from arena.store.publishable import publishable_games
from arena.store.reader import Results


def publish(served: ServedLeague, part: Part, results: Results, report: Report) -> None:
    folder, links = served.pages(part), site_links(served, part, report)
    # Each breakdown takes a fit of its own, so the other publisher works them out.
    file = folder / BREAKDOWNS_FILE
    by_map, by_players = json.loads(file.read_bytes()) if file.exists() else ([], [])
    report.by_map = [row for row in map(ByMap._make, by_map) if row.bot in links.bots]
    report.by_players = [row for row in map(ByPlayers._make, by_players) if row.bot in links.bots]

    versions = {entry.bot: entry.version for entry in results.entries() if entry.current}
    played = len(report.games.id)
    shown = played if part is Part.LADDER else len(publishable_games(results))
    past = history(read_snapshots(results.folder), disqualifications(results))
    page = league_page(report, results, versions, Replays(shown, played - shown), links, past)
    write_file(folder / "index.html", page)
    write_json(text := io.StringIO(), report, report.table_names)
    write_file(folder / "standings.json.gz", gzip.compress(text.getvalue().encode(), 3, mtime=0))
    if part is Part.LADDER:
        with open_state(served.folder) as db:
            ratings.add(db, [row for row in report.field if row.bot in versions], versions)
        write_file(folder / RATED_FILE, str(results.last_event()).encode())


if __name__ == "__main__":
    follow(become_child(niceness=3), "Standings", publish, BREAKDOWNS_FILE, rest=0)
