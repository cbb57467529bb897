"""Leagues simulated from known strengths, for the other benchmarks and for tests.

Earlier opening places are better, and each deal suits some bots more than others, so the
rotations of a deal are correlated.
"""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import numpy as np

from arena.inputs.paths import RESULTS_FILE
from arena.matches.conditions import Conditions, Enforcement
from arena.ratings import ELO, Floats, Outcome, Placing
from arena.store.reader import LeagueSummary
from arena.store.schema import connect

_CONDITIONS = json.dumps(Conditions()._asdict())
_ENFORCEMENT = json.dumps(Enforcement(True, "cgroup", "cgroup", "freezer", True, True)._asdict())
MAPS = ("europe", "germany", "north-america", "usa")


class World(NamedTuple):
    """By default, luck has the Gumbel distribution whether it is the deal's or the game's.

    Each game on its own then follows the model exactly, and `strengths` are what a fit should find.
    """

    strengths: Floats
    sizes: tuple[int, ...] = (2, 3, 4, 5, 6)
    rotate: bool = True
    opening: float = 100.0
    """The advantage of the first opening place over the last, in Elo."""
    likeness: float = 0.5
    """The chance that a bot's luck in a game is the luck that it has for the whole deal."""
    favoured: float = 0.0
    """The share of deals in which the bots open in the order of their numbers."""
    normal_luck: bool = False

    def play(self, rng: np.random.Generator, deals: int) -> Iterator[Outcome]:
        """Bot number n is named str(n)."""
        for deal in range(deals):
            size = self.sizes[deal % len(self.sizes)]
            table = rng.choice(len(self.strengths), size, replace=False)
            if rng.random() < self.favoured:
                table.sort()
            turns = size if self.rotate else 1
            starts = (np.arange(size) + np.arange(turns)[:, None]) % size
            luck = self.luck(rng, (turns, size))
            form = self.strengths[table] + self.opening * (1 - starts / (size - 1)) + luck
            ranks = (-form).argsort().argsort() + 1
            names = list(map(str, table))
            for game in zip(ranks.tolist(), (starts + 1).tolist(), strict=True):
                yield Outcome(str(deal), tuple(map(Placing, names, *game)))

    def luck(self, rng: np.random.Generator, shape: tuple[int, ...]) -> Floats:
        """In Elo. The first axis is the games of one deal."""
        more = (shape[0] + 1, *shape[1:])
        draws = rng.normal(0, np.pi / 6**0.5, more) if self.normal_luck else rng.gumbel(size=more)
        luck: Floats = ELO * np.where(rng.random(shape) < self.likeness, draws[0], draws[1:])
        return luck


def write_results(folder: Path, summary: LeagueSummary, games: Iterable[Outcome]) -> Path:
    """A results folder with these games, spread over `MAPS`. It has no replays."""
    folder.mkdir()
    with closing(connect(folder / RESULTS_FILE, write=True)) as database, database:
        database.execute("PRAGMA cache_size = -500000")
        database.execute(
            "INSERT INTO league VALUES ('season', ?)", (json.dumps(summary._asdict()),)
        )
        blanks = {name: _blank_row(database, name) for name in ("games", "seats")}

        def insert(table: str, **cells: object) -> None:
            row = {**blanks[table], **cells}
            marks = ", ".join("?" * len(row))
            database.execute(
                f"INSERT INTO {table} ({', '.join(row)}) VALUES ({marks})", (*row.values(),)
            )

        for number, (deal, placings) in enumerate(games, start=1):
            game, deal = f"g{_digest(str(number))}", f"d{_digest(deal)}"
            map_id = MAPS[int(deal, 16) % len(MAPS)]
            table = {"deal": deal, "map": map_id, "players": len(placings)}
            terms = {"conditions": _CONDITIONS, "enforcement": _ENFORCEMENT}
            insert("games", id=game, number=number, **terms, **table)
            for seat, (bot, rank, start) in enumerate(placings):
                result = {"bot": bot, "version": f"v{_digest(bot)}", "rank": rank, "start": start}
                clock = {"decisions": 50, "seconds": 0.1, "slowest": 0.01, "bank_left": 10}
                insert("seats", game=game, seat=seat, **result, **clock)
    return folder


def _blank_row(database: sqlite3.Connection, table: str) -> Mapping[str, int]:
    columns: Sequence[tuple[str]] = database.execute(
        'SELECT name FROM pragma_table_info(?) WHERE "notnull" AND dflt_value IS NULL', (table,)
    ).fetchall()
    return {name: 0 for (name,) in columns}


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:13]
