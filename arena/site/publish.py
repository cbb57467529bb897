"""Writes a league's public site, and the private zips beside it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from itertools import chain, zip_longest
from pathlib import Path
from typing import NamedTuple

from arena.inputs.errors import InputError, Location
from arena.inputs.paths import LADDER, RESULTS_FILE
from arena.league.files.origin import disqualifications
from arena.site.bot_page import GameIndex, bot_page
from arena.site.folder import Folder, open_folder
from arena.site.game_files import GameFiles, ReplayLimit
from arena.site.game_page import SiteLinks
from arena.site.history import history
from arena.site.league_page import Replays, league_page
from arena.site.private_zips import write_bundles
from arena.site.rendering import assets, file_stem
from arena.standings.games import stored_games
from arena.standings.report import Report
from arena.standings.selection import Scope
from arena.standings.snapshots import read_snapshots
from arena.store.publishable import publishable_games
from arena.store.reader import Results, Row

_MAX_WARNINGS = 5


class SiteSummary(NamedTuple):
    bots: int
    replays: int
    held: int
    capped: int
    size: int
    warnings: list[str]

    def with_replays_of(self, other: "SiteSummary") -> "SiteSummary":
        return SiteSummary(
            max(self.bots, other.bots),
            self.replays + other.replays,
            self.held + other.held,
            self.capped + other.capped,
            self.size + other.size,
            self.warnings + other.warnings,
        )


def publish(
    folder: Path,
    out: Path,
    private: Path | None,
    limit: ReplayLimit,
    notice: Callable[[str], None],
    on_pages: Callable[[SiteSummary], None],
) -> int:
    """Write the site in `out`, and then any private zips. Returns the number of zips."""
    with Results.open(folder) as results, ExitStack() as stack:
        _refuse_to_expose(results.folder, out, private)
        zips = stack.enter_context(open_folder(private, "private bundles")) if private else None
        with open_folder(out, "site") as pages:
            notice(f"Writing the pages of {results.summary().name}")
            report, ladder = _public_report(results), results.folder / LADDER
            has_ladder = results.summary().stages and (ladder / RESULTS_FILE).exists()
            link = ("The ladder", f"{LADDER}/index.html") if has_ladder else None
            written = _write_pages(results, report, pages, limit, link)
        if has_ladder:
            notice("Writing the pages of its ladder")
            with Results.open(ladder) as own, open_folder(out / LADDER, "site") as pages:
                link = "The finals", "../index.html"
                more = _write_pages(own, _public_report(own), pages, limit, link)
            written = written.with_replays_of(more)
        on_pages(written)
        return write_bundles(results, report, zips) if zips else 0


def _public_report(results: Results) -> Report:
    return Report(stored_games(results), results.summary(), Scope(), results, public=True)


def _refuse_to_expose(results: Path, out: Path, private: Path | None) -> None:
    """Refuse an `out` that holds the results or the private zips, as all of it gets published."""
    if results.resolve().is_relative_to(out.resolve()):
        cause = "this folder holds the results, so it would publish the league's secret"
        raise InputError(cause, "Choose a new folder with --out.", Location(out))
    if private is not None and private.resolve().is_relative_to(out.resolve()):
        cause = "the private bundles would be published with the site"
        raise InputError(cause, f"Give --private a folder outside {out}.", Location(private))


def _write_pages(
    results: Results,
    report: Report,
    folder: Folder,
    limit: ReplayLimit,
    other: tuple[str, str] | None,
) -> SiteSummary:
    folder.check("index.html")
    league = results.summary()
    past = history(read_snapshots(results.folder), disqualifications(results))
    games: dict[str, list[Row]] = defaultdict(list)
    own: dict[str, list[Row]] = defaultdict(list)
    for row in results.rows():
        games[row.game].append(row)
        own[row.bot].append(row)
    released = publishable_games(results)
    files = GameFiles(results, folder, {game: games[game] for game in games if game in released})
    pages = list(report.pages(files.analysis))

    for asset in assets():
        folder.write(asset.path, asset.text.encode())
    links = SiteLinks(league.name, {row.bot for row in report.field}, other=other)
    wanted = [game for game in _by_interest(pages, own) if game in released]
    shown = files.write_replays(wanted, limit, links)
    download = files.write_download() if shown else None
    game_index = GameIndex(games, shown, games.keys() - released)
    for page in pages:
        bot = page.bots[0].bot
        html = bot_page(page, own[bot], game_index, links, past)
        folder.write(f"bots/{file_stem(bot)}.html", html)
    versions = {bot: rows[0].version for bot, rows in own.items()}
    replays = Replays(len(shown), len(game_index.held), download)
    folder.write("index.html", league_page(report, results, versions, replays, links, past))
    files.finish()

    damaged = files.damaged
    lost = [f"Game {game} has no replay on the site: {error}." for game, error in damaged.items()]
    warnings = [*report.warnings, *lost[:_MAX_WARNINGS]]
    if len(damaged) > _MAX_WARNINGS:
        warnings.append(f"{len(damaged):,} replays are damaged in all. 'arena verify' lists them.")
    capped = len(set(wanted) - shown - damaged.keys())
    return SiteSummary(len(pages), len(shown), len(game_index.held), capped, folder.size, warnings)


def _by_interest(pages: Sequence[Report], own: Mapping[str, Sequence[Row]]) -> Iterator[str]:
    """Every game once, best first. The bots take turns to pick, so that they share a limit."""

    def picks(page: Report) -> Iterator[str]:
        rows = sorted(own[page.bots[0].bot])  # ids are hashes, so this order is a fair sample
        kinds = (
            [game.game for game in page.worst_games],
            [fault.game for fault in page.faults],
            [row.game for row in rows if row.rank == 1 and not row.forfeit][:2],
        )
        yield from filter(None, chain.from_iterable(zip_longest(*kinds)))
        yield from (row.game for row in rows)

    in_turn = chain.from_iterable(zip_longest(*map(picks, pages)))
    return iter(dict.fromkeys(filter(None, in_turn)))
