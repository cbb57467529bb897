"""A small league with rows in every table of its results, and `arena` in this process."""

import io
import shutil
import sqlite3
import sys
from contextlib import closing, redirect_stderr, redirect_stdout
from functools import cache
from typing import NamedTuple
from unittest.mock import patch

import pytest

from arena.cli import main
from arena.store.writer import ResultsWriter
from tests.harness import arena, first_decision, write_bot

LEAGUE = """bots: [greedy, random, clumsy]
players: 2
round_limit: 1
clock: {move: 5s, bank: 30s}
isolation: none
launch: in-process
pin: {greedy: 1000}
"""


class Done(NamedTuple):
    status: int
    out: str
    err: str


class _Watched(io.StringIO):
    def __init__(self, on_print):
        super().__init__()
        self._on_print = on_print

    def write(self, text):
        self._on_print(text)
        return super().write(text)


def call(*arguments, on_print=lambda text: None):
    """Runs `arena` in this process. An error that it does not explain is raised here."""
    out, err, status = _Watched(on_print), _Watched(on_print), 0
    command = ["arena", *map(str, arguments)]
    with patch.object(sys, "argv", command), redirect_stdout(out), redirect_stderr(err):
        try:
            main()
        except SystemExit as end:
            status = end.code or 0
    return Done(status, out.getvalue(), err.getvalue())


def edit(results, statement, *values):
    with closing(sqlite3.connect(results / "results.sqlite")) as database, database:
        return database.execute(statement, values).fetchall()


def as_released(results):
    """Takes out the keys that release 0.1.0 did not write."""
    edit(results, "DELETE FROM league WHERE key IN ('row_counts', 'secret_checksum')")
    return results


@cache
def _played(base):
    folder = base / "stored cup"
    write_bot(folder / "clumsy", first_decision("return Build((0,))"))
    (folder / "cup.yaml").write_text(LEAGUE)
    arena("run", "cup.yaml", "--out", "out", "--jobs", 1, cwd=folder)
    with ResultsWriter.open(folder / "out") as writer, writer.transaction():
        ((game,),) = writer.database.execute("SELECT id FROM games WHERE number = 1")
        writer.add_void(game, "a worker ended")
    for undo in [], ["--undo"]:
        assert call("disqualify", folder / "out", "random", "--reason=Why", *undo).status == 0
    assert call("annul", folder / "out", "clumsy", "--reason=Why").status == 0
    arena("run", "cup.yaml", "--out", "out", "--jobs", 1, cwd=folder)
    return folder


@pytest.fixture
def cup(tmp_path_factory, tmp_path):
    """Results with 6 games that count and 2 that are annulled. Beside them is `cup.yaml`."""
    return shutil.copytree(_played(tmp_path_factory.getbasetemp()), tmp_path / "cup") / "out"
