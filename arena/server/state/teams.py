"""The teams. A team's name is also the name of its entry in the league."""

from typing import NamedTuple

from arena.server.state.database import Database, name_key


class Team(NamedTuple):
    id: int
    name: str


def add(db: Database, name: str) -> Team:
    query = "INSERT INTO teams (name, key) VALUES (?, ?) RETURNING id, name"
    return Team(*db.execute(query, (name, name_key(name))).fetchall()[0])


def get(db: Database, team: int | None) -> Team | None:
    row = db.execute("SELECT id, name FROM teams WHERE id = ?", (team,)).fetchone()
    return row and Team(*row)


def named(db: Database, name: str) -> Team | None:
    row = db.execute("SELECT id, name FROM teams WHERE key = ?", (name_key(name),)).fetchone()
    return row and Team(*row)


def every(db: Database) -> list[Team]:
    return list(map(Team._make, db.execute("SELECT id, name FROM teams ORDER BY key")))
