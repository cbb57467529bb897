"""Reads a roster: the people of a class, and the team of each."""

from pathlib import Path
from typing import NamedTuple

from arena.inputs.csv_rows import read_rows
from arena.inputs.errors import InputError, Location
from arena.inputs.spreadsheet import unescaped
from arena.inputs.text import slug
from arena.inputs.values import Value

TEAM = "team"


class Person(NamedTuple):
    team: str
    """The name of the team's entry. It is spelled alike for all members, and is public."""
    columns: dict[str, str]
    """The person's cell in each of the roster's columns. All but the team are private."""


class Roster(NamedTuple):
    columns: tuple[str, ...]
    """The headers as they are written, in order. One of them is the team's."""
    people: tuple[Person, ...]

    @property
    def teams(self) -> list[str]:
        return list(dict.fromkeys(person.team for person in self.people))


def read_roster(file: Path) -> Roster:
    fix = "Add one that holds the public name of each person's bot."
    table = read_rows(file, [TEAM], fix)
    rows = [[unescaped(" ".join(cell.split())) for cell in row] for row in table.rows]
    if not rows:
        raise InputError("the roster lists nobody", "Add a row for each person.", table.header)
    titles = {
        position: title or f"column {position + 1}"
        for position, title in enumerate(table.titles)
        if (title and table.position(title) is not None) or any(row[position] for row in rows)
    }
    team_column, spellings, people = table.position(TEAM) or 0, dict[str, str](), []
    for row, line in zip(rows, table.lines, strict=True):
        if not row[team_column]:
            fix = "Write the team in every row, or remove the row. One person can be a team."
            raise InputError("this row has no team", fix, Location(file, line))
        team = Value(row[team_column], Location(file, line), "the team").name()
        cells = {title: row[position] for position, title in titles.items()}
        people.append(Person(spellings.setdefault(slug(team).rstrip("."), team), cells))
    return Roster(tuple(titles.values()), tuple(people))
