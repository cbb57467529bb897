"""Which sections a report has for a reader, and in what order."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from arena.presentation import bot_sections, league_sections, loss_sections, standings_sections
from arena.presentation.sections import Section
from arena.standings.report import Report

_SECTIONS: dict[str, Callable[[Report], Iterator[Section]]] = {
    "stages": standings_sections.stages,
    "bots": standings_sections.records,
    "losses": loss_sections.losses,
    "winners": loss_sections.winners,
    "endings": loss_sections.endings,
    "by_players": league_sections.by_players,
    "by_map": league_sections.by_map,
    "head_to_head": league_sections.head_to_head,
    "openings": league_sections.openings,
    "faults": league_sections.faults,
    "time": league_sections.time,
    "not_admitted": league_sections.not_admitted,
    "plants": bot_sections.plants,
    "fuel": bot_sections.fuel,
    "cities": bot_sections.cities,
    "worst_games": bot_sections.worst_games,
}
"""The wording of each table, in the order in which they are shown."""
_DETAILED: dict[str, Callable[[Report], Iterator[Section]]] = {
    "by_players": partial(league_sections.by_players, detailed=True),
    "by_map": partial(league_sections.by_map, detailed=True),
}


def sections(report: Report, tables: Sequence[str]) -> list[Section]:
    """The sections for these tables. The notes come straight after the standings."""
    if len(tables) > 1:
        # A breakdown with a single part would only repeat the standings.
        tables = [name for name in tables if name not in report.parts or report.parts[name] > 1]
    wording = _SECTIONS | _DETAILED if len(tables) == 1 or report.bot else _SECTIONS
    order = sorted(tables, key=list(_SECTIONS).index)
    body = [section for name in order for section in wording[name](report)]
    notes = standings_sections.notes(report)  # last, as reading a table may add a warning
    if "bots" in tables:
        return [*standings_sections.standings(report), *notes, *body]
    empty = Section("", lines=[f"The table '{tables[0]}' has no rows."])
    title = report.title if report.bot is None else f"{report.bot} in {report.title}"
    return [Section(title), *(body or [empty]), *notes]
