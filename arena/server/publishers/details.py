"""Writes the breakdowns and each bot's page. Run as a module, this is that process."""

import json
from collections import defaultdict

from arena.league.files.origin import disqualifications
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
from arena.site.bot_page import GameIndex, bot_page
from arena.site.career import career
from arena.site.history import history
from arena.site.rendering import file_stem
from arena.standings.play_style import ReplayAnalysis
from arena.standings.report import Report
from arena.standings.snapshots import read_snapshots
from arena.store.latest_games import latest_games
from arena.store.publishable import publishable_games
from arena.store.reader import Results, Row

LISTED_GAMES = 500
STUDIED_GAMES = 20
"""How many games show a bot's style of play."""
STUDIED_LOSSES = 30
"""How many losses are compared with their winners. Fewer would hide even a gross weakness."""


def publish(served: ServedLeague, part: Part, results: Results, report: Report) -> None:
    folder, links = served.pages(part), site_links(served, part, report)
    write_file(folder / BREAKDOWNS_FILE, json.dumps([report.by_map, report.by_players]).encode())
    past = history(read_snapshots(results.folder), disqualifications(results))
    files = {bot: folder / "bots" / f"{file_stem(bot)}.html" for bot in links.bots}
    for gone in {*folder.glob("bots/*.html")} - {*files.values()}:
        gone.unlink()
    analysis = ReplayAnalysis(results, STUDIED_GAMES, STUDIED_LOSSES)
    pages = {page.bots[0].bot: page for page in report.pages(analysis)}
    for bot in sorted(pages, key=lambda bot: pages[bot].bots[0].games):  # Newcomers come first.
        page, games = pages[bot], defaultdict[str, list[Row]](list)
        for row in results.rows(latest_games(results, bot, LISTED_GAMES)):
            games[row.game].append(row)
        if own := [row for rows in games.values() for row in rows if row.bot == bot][::-1]:
            linked = {*games, *(row.game for row in page.worst_games)}
            linked |= {row.game for row in page.faults}
            linked |= {row.game for row in page.winners if row.game}
            shown = publishable_games(results, linked)
            with open_state(served.folder) as db:
                chart = career(ratings.of_bot(db, bot)) if part is Part.LADDER else None
            index = GameIndex(games, shown, linked - shown)
            write_file(files[bot], bot_page(page, own, index, links, past, chart))


if __name__ == "__main__":
    follow(become_child(niceness=12), "Bots' pages", publish, RATED_FILE, rest=2)
