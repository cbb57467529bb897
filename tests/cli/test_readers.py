"""Readers and runs never hold each other up, and each refusal has the advice that fits it."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import ExitStack, closing

import pytest

from arena.store.reader import Results
from arena.store.writer import ResultsWriter
from tests.cli.stored_cup import call, cup, edit
from tests.harness import ARENA, ENVIRONMENT

__all__ = ["cup"]


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr("arena.store.schema.LOCK_SECONDS", 0)


def commands(results):
    return [
        ("standings", results),
        ("export", results),
        ("verify", results),
        ("replay", results, 1),
        ("logs", results, 1),
        ("debug", results, 1, "--decision=1", "--requests"),
        ("site", results, "--out", results.parent / "site"),
        ("run", results.parent / "cup.yaml", "--out", results, "--dry-run"),
    ]


def writers(results):
    league = results.parent / "cup.yaml"
    return [("run", league, "--out", results), ("disqualify", results, "greedy", "--reason=Why")]


def files(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def read_only(folder, *arguments):
    """Runs `arena` where this folder is mounted read-only, which holds even for root."""
    mounts = ["bwrap", "--dev-bind", "/", "/", "--ro-bind", folder, folder]
    command = [*mounts, *ARENA, *map(str, arguments)]
    return subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True)


def test_no_command_has_the_file_locked_while_it_prints(cup, monkeypatch):
    """Printing is where a command waits for as long as a pager is open."""
    for command in commands(cup):
        found = []

        def try_to_lock(text, found=found):
            with closing(sqlite3.connect(cup / "results.sqlite", timeout=0)) as database:
                found.append(database.execute("BEGIN EXCLUSIVE"))

        assert call(*command, on_print=try_to_lock).status == 0
        assert found


def test_a_reader_keeps_its_view_while_the_results_change(cup):
    with Results.open(cup) as results:
        rows = results.rows()
        first = next(rows)
        assert call("disqualify", cup, "greedy", "--reason=Why").status == 0
        assert len([first, *rows]) == 12
    assert len(call("export", cup).out.splitlines()) == 1 + 4


def test_a_reader_that_outlasts_a_run_leaves_one_plain_file(cup):
    with ExitStack() as reader:
        with ResultsWriter.open(cup):
            results = reader.enter_context(Results.open(cup))
        assert len(results.game_ids()) == 8
    assert list(files(cup)) == ["results.sqlite"]
    assert edit(cup, "PRAGMA journal_mode") == [("delete",)]


def test_reading_changes_nothing(cup):
    before = files(cup)
    assert [call(*command).status for command in commands(cup)] == [0] * 8
    assert files(cup) == before


@pytest.mark.slow
@pytest.mark.sandbox
@pytest.mark.parametrize("beside", [[], ["wal"], ["wal", "shm"]], ids=str)
def test_results_that_were_left_in_wal_mode_open_in_a_read_only_folder(cup, tmp_path, beside):
    (left := tmp_path / "left").mkdir()
    with ResultsWriter.open(cup) as writer:
        with (database := writer.database):
            database.execute("UPDATE seats SET money = money + 1")
        if not beside:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        for name in "results.sqlite", *(f"results.sqlite-{end}" for end in beside):
            shutil.copy(cup / name, left)
    done = read_only(left, "export", left)
    assert (done.stdout, done.stderr) == (call("export", cup).out, "")
    assert len(done.stdout.splitlines()) == 1 + 12


@pytest.mark.sandbox
def test_a_ruling_on_read_only_results(cup):
    done = read_only(cup, *writers(cup)[1])
    assert done.returncode == 2
    assert "the results are read-only" in done.stderr
    assert "Check the permissions" in done.stderr


@pytest.mark.sandbox
def test_with_no_room_for_a_copy_the_results_are_read_in_place(cup, tmp_path):
    edit(cup, "CREATE TABLE padding AS SELECT zeroblob(8000000)")
    (small := tmp_path / "small").mkdir()
    mounts = ["bwrap", "--dev-bind", "/", "/", "--size", "100000", "--tmpfs", small]
    env = {**ENVIRONMENT, "SQLITE_TMPDIR": str(small)}
    shown = subprocess.check_output([*mounts, *ARENA, "export", cup], env=env, text=True)
    assert shown == call("export", cup).out


def cut_short(file):
    os.truncate(file, file.stat().st_size // 2)


def zero_the_games(file):
    ((page,),) = edit(file.parent, "SELECT rootpage FROM sqlite_master WHERE name = 'games'")
    with file.open("r+b") as opened:
        opened.seek((page - 1) * 4096)
        opened.write(bytes(4096))


def replace_with_text(file):
    file.write_text("my notes" * 100)


def replace_with_another_database(file):
    file.unlink()
    edit(file.parent, "CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "cause", "fix"),
    [
        (cut_short, "the results are damaged", "Restore the folder from a copy"),
        (zero_the_games, "the results are damaged", "Restore the folder from a copy"),
        (replace_with_text, "not an arena results file", "give another folder"),
        (replace_with_another_database, "another program's database", "give another folder"),
    ],
)
def test_the_advice_for_a_file_that_cannot_be_used(cup, spoil, cause, fix):
    spoil(cup / "results.sqlite")
    before = files(cup)
    for command in commands(cup) + writers(cup):
        status, _, told = call(*command)
        assert (status, cause in told, fix in told) == (2, True, True), (command, told)
        assert "Make room" not in told
        assert "carries on" not in told
    assert files(cup) == before


def test_the_advice_for_a_file_that_another_program_has_locked(cup):
    with closing(sqlite3.connect(cup / "results.sqlite")) as other:
        other.execute("BEGIN EXCLUSIVE")
        for command in commands(cup) + writers(cup):
            status, _, told = call(*command)
            assert (status, "Close that program" in told) == (2, True), (command, told)
