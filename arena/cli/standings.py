"""`arena standings`, and the shorter standings with which `arena run` ends."""

import shlex
from contextlib import ExitStack
from pathlib import Path

from arena.cli.commands.choices import Layout
from arena.inputs.errors import InputError, Location, quoted, suggest
from arena.inputs.paths import RESULTS_FILE
from arena.inputs.text import slug
from arena.league.files import maps
from arena.presentation import league_sections, loss_sections, standings_sections
from arena.presentation.formats import write_json, write_markdown, write_table_csv
from arena.presentation.section_order import sections
from arena.ratings import NoEstimateError
from arena.standings.csv_games import read_games
from arena.standings.games import stored_games
from arena.standings.pins import read_pin
from arena.standings.report import BOT_TABLES, TABLES, Report
from arena.standings.selection import Scope
from arena.store.errors import explaining
from arena.store.reader import Results
from arena.terminal.console import console, data_stream, paragraph, say
from arena.terminal.standings import show_sections

_MAX_GRID_BOTS = 12  # beyond which a terminal gets the head-to-head grid only on request
_FOLDER_TABLES = ("faults", "time", "winners", "endings", "plants", "fuel", "cities")
_CLOCK_NOTE = "The clock was "  # how the note begins that only repeats the league's settings


def show(
    source: Path,
    map_id: str | None = None,
    players: int | None = None,
    *,
    prior: bool = True,
    pin: str | None = None,
    bot: str | None = None,
    table: str | None = None,
    stage: str | None = None,
    layout: Layout = Layout.TABLE,
) -> None:
    pinned = None if pin is None else read_pin(pin)
    scope = Scope(map_id and maps.map_id(map_id), players, prior, pinned, bot, stage)
    with explaining(source, opening=True):
        is_csv = source.exists() and not source.is_dir() and source.name != RESULTS_FILE
    table = None if table is None else _find_table(table, bot)
    if is_csv and table in _FOLDER_TABLES:
        cause = f"a CSV does not hold what the table '{table}' needs"
        raise InputError(cause, "Give the folder that 'arena run' wrote.", Location(source))
    with ExitStack() as stack:
        results = None if is_csv else stack.enter_context(Results.open(source))
        games, summary = (
            (stored_games(results), results.summary()) if results else read_games(source)
        )
        try:
            report = Report(games, summary._replace(pin=None) if pin else summary, scope, results)
        except NoEstimateError as error:
            raise InputError(str(error), "Leave out '--prior none'.") from None
        _write(report, table, layout, None if is_csv else source)


def show_snapshot(folder: Path, name: str, table: str | None, layout: Layout) -> None:
    from arena.league.files.origin import disqualifications  # These two take time to import.
    from arena.standings.snapshots import SnapshotReport, find_snapshot

    table = None if table is None else _find_table(table, None)
    with Results.open(folder, briefly=True) as results:
        barred = disqualifications(results)
    _write(SnapshotReport(find_snapshot(results.folder, name), barred), table, layout, folder)


def _write(report: Report, table: str | None, layout: Layout, folder: Path | None) -> None:
    tables = [table] if table else report.table_names
    if layout is Layout.JSON:
        write_json(data_stream(), report, tables)
    elif layout is Layout.MARKDOWN:
        write_markdown(data_stream(), sections(report, tables))
    elif layout is Layout.CSV:
        write_table_csv(data_stream(), report, tables[0])
        _show_remarks(report)
    else:
        _show_tables(report, tables, folder)


def show_after_run(folder: Path) -> None:
    """Print the standings, what an organiser must not miss, and the command that shows the rest."""
    out = console()
    with Results.open(folder) as results:
        report = Report(stored_games(results), results.summary(), Scope(), results)
        report.notes = tuple(note for note in report.notes if not note.startswith(_CLOCK_NOTE))
        ending = [
            *standings_sections.standings(report),
            *standings_sections.stages(report),
            *standings_sections.notes(report),
            *league_sections.faults(report),
            *league_sections.not_admitted(report),
        ]
    show_sections(out, ending)
    say(out, f"\nTo see more: arena standings {shlex.quote(str(folder))}")


def _find_table(name: str, bot: str | None) -> str:
    table = slug(name).replace("-", "_")
    if table not in TABLES:
        raise InputError(f"there is no table {quoted(name)}", suggest(table, TABLES, "tables"))
    if table in BOT_TABLES and bot is None:
        raise InputError(f"the table '{table}' is about one bot", "Add --bot NAME.")
    return table


def _show_remarks(report: Report) -> None:
    """What a rectangular table has no room for."""
    out = console(stderr=True)
    for note in report.notes:
        say(out, f"Note: {note}")
    for bot, reason in report.not_admitted:
        say(out, f"Note: {bot} was not admitted: {reason}")
    for warning in report.warnings:
        say(out, f"Warning: {warning}")


def _show_tables(report: Report, tables: list[str], folder: Path | None) -> None:
    out, hints = console(), []
    if len(tables) > 1 and len(report.bots) > _MAX_GRID_BOTS:
        tables = [name for name in tables if name != "head_to_head"]
        hints.append("'arena standings' with '--table head_to_head' shows every pair of bots.")
    if len(tables) > 1 and len(report.bots) > 1 and type(report) is Report:  # Not a snapshot.
        hints.append("'arena standings' with '--bot NAME' shows one bot's page, and why it lost.")
    show_sections(out, sections(report, tables))
    games = [row.game for row in report.faults if "faults" in tables]
    if "losses" in tables and (example := loss_sections.explanation(report).game):
        games.append(example)
    games += [row.game for row in report.worst_games if "worst_games" in tables]
    if hints or (folder and games):
        out.print()
    for hint in hints:
        paragraph(out, hint, "dim")
    if folder and games:
        say(out, "To see a game, with any fault and the bot's last output:", "dim")
        say(out, f"arena replay {shlex.quote(str(folder))} {games[0]}", "dim")
