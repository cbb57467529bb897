"""The wording of the tables that only a bot's page has."""

from collections.abc import Iterator

from arena.inputs.text import counted
from arena.presentation.sections import Section, optional
from arena.standings.report import Report


def plants(report: Report) -> Iterator[Section]:
    for row in report.plants:
        played = report.bots[0].games
        games = counted(played, "game")
        games = f"{row.games:,} of its {games}" if row.games < played else f"its {games}"
        key = (
            f"From the replays of {games}, without moves made after a forfeit. "
            "Rivals are the other bots in those games."
        )
        cells = [f"{row.bought:,}", *(optional(mean, "+.1f") for mean in row[2:])]
        headers = ["Plants bought", "Mean, Elektro", "Rivals"]
        yield Section("Price paid over a plant's number", headers, [cells], (), [key])


def fuel(report: Report) -> Iterator[Section]:
    if report.fuel:
        cells = [[name, *(optional(s, ".0%") for s in shares)] for name, *shares in report.fuel]
        yield Section("Fuel mix", ["Fuel", "Share of output", "Rivals"], cells)


def cities(report: Report) -> Iterator[Section]:
    if report.cities:
        cells = [
            [str(number), f"{own:.1f}", optional(rivals, ".1f"), f"{games:,}"]
            for number, games, own, rivals in report.cities
        ]
        key = "The mean after building, over the games that got that far."
        yield Section("Cities by round", ["Round", "Cities", "Rivals", "Games"], cells, (), [key])


def worst_games(report: Report) -> Iterator[Section]:
    if report.worst_games:
        cells = [
            [
                row.game,
                row.map or "-",
                f"{'last' if row.forfeit else row.place} of {row.players}",
                f"{row.expected_place:.1f}",
                f"{row.faults:,}" + (", forfeit" if row.forfeit else ""),
            ]
            for row in report.worst_games
        ]
        headers = ["Game", "Map", "Place", "Expected", "Faults"]
        key = "The games in which it finished furthest below the place that the ratings predict."
        yield Section("Worst games", headers, cells, [0, 1], [key])
