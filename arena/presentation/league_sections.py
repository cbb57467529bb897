"""The wording of the tables that follow the standings."""

from collections.abc import Iterator, Sequence
from statistics import median

from arena.presentation.sections import Section, bars, elo, interval, optional
from arena.presentation.standings_sections import PRIOR_ONLY
from arena.standings.report import Report
from arena.standings.rows import ByMap, ByPlayers

_APART = "? Never met the others in these games, even through a third bot."


def by_players(report: Report, *, detailed: bool = False) -> Iterator[Section]:
    parts = [(f"{row.players} players", row) for row in report.by_players]
    return _breakdown(report, "player count", parts, detailed)


def by_map(report: Report, *, detailed: bool = False) -> Iterator[Section]:
    return _breakdown(report, "map", [(row.map, row) for row in report.by_map], detailed)


def _breakdown(
    report: Report, subject: str, parts: Sequence[tuple[str, ByPlayers | ByMap]], detailed: bool
) -> Iterator[Section]:
    if not parts:
        return
    signed = report.pin is None
    title = f"Elo and win rate by {subject}"
    notes = [PRIOR_ONLY] * any(row.prior_only for _, row in parts)
    notes += [_APART] * any(row.group > 1 for _, row in parts)
    if detailed:
        headers = [subject.capitalize(), "Bot", "Elo", "95% interval", "Games", "Won"]
        cells = [
            [
                label,
                row.bot,
                _marked(row, signed),
                interval(row.low, row.high, signed=signed),
                f"{row.games:,}",
                f"{row.win_rate:.0%}",
            ]
            for label, row in parts
        ]
        yield Section(title, headers, cells, [0, 1], notes)
        return
    labels = list(dict.fromkeys(label for label, _ in parts))
    cell = {(row.bot, label): f"{_marked(row, signed)}{row.win_rate:>5.0%}" for label, row in parts}
    cells = [[r.bot, *(cell.get((r.bot, label), "-") for label in labels)] for r in report.bots]
    margins = [(row.high - row.low) / 2 for _, row in parts]
    key = f"Each column is rated by itself. The typical 95% margin is {median(margins):.0f} Elo."
    yield Section(title, ["Bot", *labels], cells, captions=[key, *notes], keys=1)


def _marked(row: ByPlayers | ByMap, signed: bool) -> str:
    return elo(row.elo, signed=signed) + ("?" if row.group > 1 else "*" if row.prior_only else " ")


def head_to_head(report: Report) -> Iterator[Section]:
    if not report.head_to_head:
        return
    if report.bot is not None:
        headers = ["Rival", "Games", "Ahead", "Tied", "Behind", "Score", "Expected"]
        cells = [
            [rival, *(f"{count:,}" for count in counts), f"{score:.0%}", f"{expected:.0%}"]
            for _, rival, *counts, score, expected in report.head_to_head
        ]
        key = "A tie counts as half. Expected: the score that the two ratings predict."
        yield Section("Head to head", headers, cells, captions=[key])
        return
    numbers = {row.bot: number for number, row in enumerate(report.bots, start=1)}
    grid = {bot: [str(number), bot, *["."] * len(numbers)] for bot, number in numbers.items()}
    for row in report.head_to_head:
        grid[row.bot][1 + numbers[row.rival]] = f"{100 * row.score:.0f}"
    key = (
        "The percentage of their games together in which the row's bot finished ahead of the "
        "column's. A tie counts as half."
    )
    headers = ["", "Bot", *map(str, numbers.values())]
    yield Section("Head to head", headers, list(grid.values()), [1], [key], keys=2)


def openings(report: Report) -> Iterator[Section]:
    if rows := report.openings:
        headers = ["Players", "Place", "Elo", "95% interval", "", "Games", "Won"]
        cells = [
            (
                str(row.players),
                str(row.start),
                elo(row.elo),
                interval(row.low, row.high),
                bar,
                f"{row.games:,}",
                f"{row.win_rate:.0%}",
            )
            for row, bar in zip(rows, bars((r.low, r.elo, r.high) for r in rows), strict=True)
        ]
        key = "Elo is relative to the average place. The bots' ratings already allow for this."
        yield Section("Advantage of each place in the opening order", headers, cells, (), [key])


def faults(report: Report) -> Iterator[Section]:
    if report.faults:
        headers = ["Bot", "Cause", "Times", "First in", "Detail"]
        cells = [(f.bot, f.cause, f"{f.faults:,}", f.game, f.detail) for f in report.faults]
        yield Section("Faults", headers, cells, words=[0, 1, 4])


def time(report: Report) -> Iterator[Section]:
    if report.time:
        headers = ["Bot", "Moves", "Mean, ms", "Slowest, ms", "Least in bank, ms"]
        cells = [
            (bot, f"{moves:,}", optional(mean, ",.1f"), f"{slowest:,.0f}", f"{bank:,.0f}")
            for bot, moves, mean, slowest, bank in report.time
        ]
        yield Section("Time used", headers, cells)


def not_admitted(report: Report) -> Iterator[Section]:
    if report.not_admitted:
        yield Section("Not admitted", lines=[f"{bot}: {why}" for bot, why in report.not_admitted])
