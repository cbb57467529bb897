"""A private zip for each bot's author: how it did, its logs, and its faults to play again."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from arena.matches.match import Cause, Fault
from arena.matches.replay import ReplayError
from arena.presentation.advice import BY_CAUSE, advice, debug_command
from arena.presentation.game_events import penalty
from arena.presentation.league_sections import head_to_head
from arena.presentation.loss_sections import explanation
from arena.presentation.standings_sections import PRIOR_ONLY
from arena.site.folder import Folder, marked_zip
from arena.site.game_page import game_page
from arena.site.rendering import file_stem, render
from arena.site.replay_data import plain_log
from arena.standings.play_style import ReplayAnalysis
from arena.standings.report import Report
from arena.store.fault_file import FAULT_FILE, PlayedGame, as_seen_from, pack_fault_file
from arena.store.publishable import publishable_games
from arena.store.reader import Results, Row, StoredGame
from arena.store.set_aside import SetAsideFaults, set_aside_faults

GAMES_PER_CAUSE = 5
"""How many games with each cause of fault are explained and replayed."""


class _Case(NamedTuple):
    """A fault, as the zip's page shows it."""

    row: Row
    fault: Fault
    penalty: str
    reply: str
    output: str
    command: str


def write_bundles(results: Results, report: Report, folder: Folder) -> int:
    """Write each bot's zip, and return how many. If none of its games counts, the zip says why."""
    league, released = results.summary(), publishable_games(results)
    own: dict[str, list[Row]] = defaultdict(list)
    for row in results.rows():
        own[row.bot].append(row)
    bots = {*results.bots(), *league.not_admitted} - set(league.unranked)
    pages = {page.bot: page for page in report.pages(ReplayAnalysis(results))}
    set_aside = set_aside_faults(results)
    for bot in sorted(bots):
        about = f"for the author of {bot}. Unpack it, and open index.html."
        with marked_zip(packed := BytesIO(), about) as archive:
            page, notes = pages.get(bot), report.notes
            files = _files(results, bot, page, own[bot], released, notes, set_aside[bot])
            for name, content in files:
                archive.writestr(name, content)
        folder.write(_zip_name(bot), packed.getvalue())
    return len(bots)


def _files(
    results: Results,
    bot: str,
    report: Report | None,
    rows: Sequence[Row],
    released: Collection[str],
    notes: Sequence[str],
    set_aside: Sequence[SetAsideFaults],
) -> Iterator[tuple[str, bytes]]:
    """A zip's files. A bot can print the deck as it sees it, so logs are held back like replays."""
    league = results.summary()
    counts = {Cause(c.cause): c.faults for c in results.fault_counts(None, None) if c.bot == bot}
    cases: dict[Cause, list[_Case]] = defaultdict(list)
    explained = Counter[Cause]()
    logged, games, dropped, damaged = [], [], 0, 0
    for row in (row for row in rows if row.game in released):
        try:
            log = results.logs(row.game).get(row.seat, "")
            dropped += log is None
            if log:
                logged.append(row)
                yield f"logs/{row.game}.txt", f"{plain_log(log)}\n".encode()
            if not row.faults or all(explained[cause] >= GAMES_PER_CAUSE for cause in counts):
                continue
            stored = results.game(row.game)
            faults = [
                fault
                for fault in stored.faults
                if fault.seat == row.seat and explained[fault.cause] < GAMES_PER_CAUSE
            ]
            if faults:
                yield f"games/{row.game}.html", _game_page(league.name, stored, row)
                games.append(as_seen_from(row.seat, PlayedGame.of(stored), stored.rules_version))
        except ReplayError:
            damaged += 1
            continue
        explained.update({fault.cause for fault in faults})
        for fault in faults:
            texts = plain_log(fault.reply), plain_log(fault.output)
            command = debug_command(Path(_zip_name(bot)), row.game, fault)
            cases[fault.cause].append(_Case(row, fault, penalty(fault), *texts, command))
    why = explanation(report) if report else None
    if why and why.game and all(game["id"] != why.game for game in games):
        own = next(row for row in rows if row.game == why.game)
        yield f"games/{own.game}.html", _game_page(league.name, results.game(own.game), own)
    yield FAULT_FILE, pack_fault_file(league.name, bot, games)
    index = render(
        "private_report.html",
        None,
        bot=bot,
        league=league.name,
        report=report,
        why=why,
        prior_only=PRIOR_ONLY,
        rivals=list(head_to_head(report)) if report else [],
        rows=rows,
        notes=notes,
        refusal=plain_log(league.not_admitted.get(bot, "")),
        causes=[
            (cause, times, _advice(cause, cases[cause]), cases[cause])
            for cause, times in counts.items()
        ],
        set_aside=set_aside,
        logged=logged,
        dropped=dropped,
        damaged=damaged,
        held=sum(row.game not in released for row in rows),
    )
    yield "index.html", index


def _game_page(league: str, stored: StoredGame, own: Row) -> bytes:
    """A game's page, which gives only the cause of a rival's fault."""
    faults = [f if f.seat == own.seat else f._replace(detail="") for f in stored.faults]
    title, bots = f"{league}, game {own.game}", [row.bot for row in stored.rows]
    return game_page(title, bots, stored.replay, faults, private=own.bot)


def _zip_name(bot: str) -> str:
    return f"{file_stem(bot)}.zip"


def _advice(cause: Cause, cases: Sequence[_Case]) -> str:
    return advice(cases[0].fault) if cases else BY_CAUSE[cause]
