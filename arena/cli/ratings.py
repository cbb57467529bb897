"""`arena standings`."""

import shlex
from pathlib import Path

from arena.bots.freeze import RESULTS_FILE
from arena.cli.commands import Layout
from arena.inputs.errors import InputError, quoted, suggest
from arena.inputs.text import counted
from arena.league import venues
from arena.league.results import FaultCount, Results, Season
from arena.ratings import NoEstimateError
from arena.reports.spreadsheet import read_games
from arena.reports.standings import Finish, Games, group_games, standings
from arena.reports.standings_files import write_json, write_markdown, write_standings_csv
from arena.reports.standings_tables import show_standings, show_trouble
from arena.reports.terminal import console, data_stream


def show(
    source: Path,
    map_id: str | None = None,
    players: int | None = None,
    *,
    prior: bool = True,
    layout: Layout = Layout.TABLE,
) -> None:
    map_id = map_id and venues.map_id(map_id)
    faults: list[FaultCount] = []
    if source.exists() and not source.is_dir() and source.name != RESULTS_FILE:
        games = read_games(source)
        season = Season(source.stem, len(games), {})
    else:
        with Results.open(source) as results:
            season, faults = results.season(), results.fault_counts(map_id, players)
            games = group_games(map(Finish.of, results.rows()))
    unfinished = f" so far, in a league of {season.games:,}" if len(games) < season.games else ""
    games = _select(games, map_id, players)
    scope = (f" of {players} players" if players else "") + (f" on {map_id}" if map_id else "")
    title = f"{season.name}: {counted(len(games), 'game')}{scope}{unfinished}"
    try:
        rows = standings(games, prior=prior)
    except NoEstimateError as error:
        raise InputError(str(error).rstrip("."), "Leave out '--prior none'.") from None
    if layout is Layout.JSON:
        write_json(data_stream(), rows, season.not_admitted)
    elif layout is Layout.CSV:
        write_standings_csv(data_stream(), rows)
    elif layout is Layout.MARKDOWN:
        write_markdown(data_stream(), title, rows)
    else:
        out = console()
        show_standings(out, title, games, rows)
        show_trouble(out, season, faults, shlex.quote(str(source)))


def _select(games: Games, map_id: str | None, players: int | None) -> Games:
    if map_id is not None and games:
        maps = sorted({game[0].map for game in games if game[0].map})
        if map_id not in maps:
            fix = suggest(map_id, maps, "maps played") if maps else "The table has no 'map' column."
            raise InputError(f"no game was played on the map {quoted(map_id)}", fix)
        games = [game for game in games if game[0].map == map_id]
    if players is not None and games:
        sizes = sorted(set(map(len, games)))
        if players not in sizes:
            fix = f"The table sizes are {', '.join(map(str, sizes))}."
            raise InputError(f"no game had {players} players", fix)
        games = [game for game in games if len(game) == players]
    return games
