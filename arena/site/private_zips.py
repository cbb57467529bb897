"""A private zip for each bot's author: its faults explained, its logs, and replays of faults."""

import io
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from arena.matches.match import Cause, Fault
from arena.matches.replay import ReplayError
from arena.presentation.advice import BY_CAUSE, advice
from arena.presentation.game_events import penalty
from arena.site.folder import MARK, Folder
from arena.site.game_page import game_page
from arena.site.rendering import file_stem, render
from arena.site.replay_data import plain_log
from arena.standings.notes import league_notes
from arena.store.publishable import publishable_games
from arena.store.reader import Results, Row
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


def write_bundles(results: Results, folder: Folder) -> int:
    """Write each bot's zip, and return how many. If none of its games counts, the zip says why."""
    league, released = results.summary(), publishable_games(results)
    own: dict[str, list[Row]] = defaultdict(list)
    for row in results.rows():
        own[row.bot].append(row)
    bots = {*results.bots(), *league.not_admitted} - set(league.unranked)
    notes, set_aside = league_notes(results, public=True), set_aside_faults(results)
    for bot in sorted(bots):
        packed = io.BytesIO()
        with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
            readme = f"{MARK} for the author of {bot}. Unpack it, and open index.html.\n"
            archive.writestr("README.txt", readme, ZIP_STORED)
            for name, content in _files(results, bot, own[bot], released, notes, set_aside[bot]):
                archive.writestr(name, content)
        folder.write(f"{file_stem(bot)}.zip", packed.getvalue())
    return len(bots)


def _files(
    results: Results,
    bot: str,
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
    logged, dropped, damaged = [], 0, 0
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
                title, bots = f"{league.name}, game {row.game}", [seat.bot for seat in stored.rows]
                page = game_page(title, bots, stored.replay, stored.faults, private=bot)
                yield f"games/{row.game}.html", page
        except ReplayError:
            damaged += 1
            continue
        explained.update({fault.cause for fault in faults})
        for fault in faults:
            texts = plain_log(fault.reply), plain_log(fault.output)
            cases[fault.cause].append(_Case(row, fault, penalty(fault), *texts))
    index = render(
        "private_report.html",
        None,
        bot=bot,
        league=league.name,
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


def _advice(cause: Cause, cases: Sequence[_Case]) -> str:
    return advice(cases[0].fault) if cases else BY_CAUSE[cause]
