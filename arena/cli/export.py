"""`arena export`."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from arena.inputs.spreadsheet import write_csv
from arena.inputs.text import counted
from arena.matches.replay import ReplayError
from arena.standings.games import stored_games
from arena.standings.notes import damage_warnings
from arena.standings.selection import Scope, games_with, select
from arena.store.game_lines import json_line
from arena.store.publishable import publishable_games
from arena.store.reader import Results, Row
from arena.terminal.console import console, data_stream, say


class Filters(NamedTuple):
    bots: tuple[str, ...]
    map: str | None
    players: int | None
    stage: str | None
    skip_open_deals: bool


def export(folder: Path, filters: Filters, *, whole_games: bool) -> None:
    with Results.open(folder) as results:
        for warning in damage_warnings(results):
            _tell(warning)
        rows = results.rows(_chosen_games(results, filters))
        if whole_games:
            _write_games(results, [*dict.fromkeys(row.game for row in rows)])
        else:
            write_csv(data_stream(), Row._fields, rows)


def _chosen_games(results: Results, filters: Filters) -> set[str] | None:
    """The ids of the games that pass the filters, or None if there is no filter."""
    if filters == Filters((), None, None, None, False):
        return None
    summary, scope = results.summary(), Scope(filters.map, filters.players, stage=filters.stage)
    in_scope = select(stored_games(results), scope, summary)
    games = set(games_with(filters.bots, in_scope, summary).id)
    if filters.skip_open_deals and (held := games - publishable_games(results)):
        _tell(
            f"Left out, as their deals may have games still to play: {counted(len(held), 'game')}."
        )
        return games - held
    return games


def _write_games(results: Results, games: Sequence[str]) -> None:
    """Exits with 1 afterwards if any game could not be read."""
    if held := set(games) - publishable_games(results):
        _tell(
            f"Warning: this gives away the cards of {counted(len(held), 'game')} whose deals "
            "may be played again. Before you show it to bot authors, add --skip-open-deals."
        )
    out, complete = data_stream(), True
    for game in games:
        try:
            out.write(json_line(results.game(game)))
        except ReplayError as error:
            _tell(f"Game {game} is left out: {error}.", "red")
            complete = False
    if not complete:
        sys.exit(1)


def _tell(text: str, style: str = "") -> None:
    say(console(stderr=True), text, style)
