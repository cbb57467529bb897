"""What only a team sees of its games: its faults, its log, and a download for `arena debug`."""

import io
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from fastapi import APIRouter, Response

from arena.presentation.advice import advice, debug_command
from arena.presentation.game_events import penalty
from arena.server.refusals import not_found
from arena.server.served_league import Part
from arena.server.web.answers import download, page
from arena.server.web.games import GameId, entry_name, open_part, shown_game
from arena.server.web.turns import REPLAY_TURN
from arena.server.web.visits import LoggedIn, Number, Visit
from arena.site.replay_data import plain_log
from arena.store.fault_file import FAULT_FILE, PlayedGame, as_seen_from, pack_fault_file
from arena.store.latest_games import latest_games
from arena.store.publishable import publishable_games
from arena.store.reader import Results, Row, StoredGame

router = APIRouter()


class OwnGame(NamedTuple):
    part: Part
    own: Row
    rivals: list[str]
    shown: bool


def game_lists(visit: Visit, bot: str, most: int) -> dict[str, list[OwnGame]]:
    """A bot's `latest` rated games, and the latest in which it `faulted`."""
    lists: dict[str, list[OwnGame]] = {"latest": [], "faulted": []}
    for part in reversed(visit.parts):
        with open_part(visit, part) as results:
            for name, found in lists.items():
                games = latest_games(results, bot, most - len(found), with_fault=name == "faulted")
                found += _own_games(results, part, bot, games)
    return lists


def _own_games(results: Results, part: Part, bot: str, games: list[str]) -> Iterator[OwnGame]:
    seats, shown = defaultdict[str, dict[str, Row]](dict), publishable_games(results, games)
    for row in results.rows(games):
        seats[row.game][row.bot.removesuffix(f"@{row.version}")] = row
    for game in games:
        yield OwnGame(part, seats[game].pop(bot), list(seats[game]), game in shown)


def _own_seat(
    visit: Visit, number: int, part: Part, game: str
) -> tuple[StoredGame, Row, str | None]:
    """The game, the team's seat in it, and its log unless that was not kept."""
    bot = entry_name(visit, visit.team(number))
    with open_part(visit, part) as results:
        stored = shown_game(visit, part, results, game)  # A log can give away the deck too.
        for row in stored.rows:
            if row.bot == bot:
                return stored, row, results.logs(game).get(row.seat, "")
    raise not_found("game of yours")


@router.get("/teams/{number}/{part}/{game}/debug.zip", dependencies=[REPLAY_TURN])
def debug_zip(visit: LoggedIn, number: Number, part: Part, game: GameId) -> Response:
    stored, row, log = _own_seat(visit, number, part, game)
    seen = as_seen_from(row.seat, PlayedGame.of(stored), stored.rules_version)
    faults = pack_fault_file(visit.served.spec.name, row.bot, [seen])
    with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(FAULT_FILE, faults)
        archive.writestr(f"logs/{game}.txt", plain_log(log or ""))
    return download(f"{game}.zip", packed.getvalue())


@router.get("/teams/{number}/{part}/{game}", dependencies=[REPLAY_TURN])
def own_game(visit: LoggedIn, number: Number, part: Part, game: GameId) -> Response:
    stored, row, log = _own_seat(visit, number, part, game)
    faults = [
        (
            fault._replace(reply=plain_log(fault.reply), output=plain_log(fault.output)),
            penalty(fault),
            advice(fault),
            debug_command(Path(f"{game}.zip"), game, fault),
        )
        for fault in stored.faults
        if fault.seat == row.seat
    ]
    return page(
        visit,
        "own_game",
        team=visit.team(number),
        part=part,
        row=row,
        seats=sorted(stored.rows, key=lambda seat: seat.rank),
        faults=faults,
        log=log and plain_log(log),
    )
