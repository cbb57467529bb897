"""Results of format 1 become format 2 at their first write, whole or not at all."""

import multiprocessing
import os
import shutil
import signal
from itertools import count

import pytest

from arena.store.publishable import publishable_games
from arena.store.reader import Results
from arena.store.rulings import Ruling, make_ruling
from arena.store.writer import ResultsWriter
from tests.cli.stored_cup import call, edit
from tests.cli.test_readers import read_only
from tests.harness import ROOT


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(ROOT / "tests/stored/half-played", tmp_path / "cup") / "results/cup"


def format_of(results):
    return edit(results, "PRAGMA user_version")[0][0]


def as_readers_see(folder):
    with Results.open(folder) as results:
        return [*results.rows()], results.sources(), results.history(), publishable_games(results)


def annul_and_restore(folder, kill_at=None):
    """Makes two rulings in one transaction, and is killed at this step of SQLite's work."""
    steps = count()

    def step(*_):
        if next(steps) == kill_at:
            os.kill(os.getpid(), signal.SIGKILL)

    with ResultsWriter.open(folder, to_rule=True) as writer:
        writer.database.execute("PRAGMA cache_size = 1")  # so that the file itself is written early
        writer.database.set_trace_callback(step)
        with writer.transaction():
            (game,) = make_ruling(writer, Ruling("annul", "Why", game="1")).games
            make_ruling(writer, Ruling("restore", "Why", game=game))


def test_no_reader_and_no_refused_write_migrates(old):
    before, league = (old / "results.sqlite").read_bytes(), old.parents[1] / "cup.yaml"
    assert (
        call("site", old, "--out", old.parent / "site", "--private", old.parent / "p").status == 0
    )
    assert call("replay", old, 1, "--html", old.parent / "1.html").status == 0
    assert call("run", league, "--out", old, "--dry-run").status == 0
    assert call("disqualify", old, "nobody", "--reason=Why").status == 2
    assert call("annul", old, "--game=1", "--undo", "--reason=Why").status == 2
    assert (old / "results.sqlite").read_bytes() == before


def test_a_migrated_league_reads_as_before(old):
    before = as_readers_see(old)
    annul_and_restore(old)
    assert (format_of(old), as_readers_see(old), call("verify", old).status) == (2, before, 0)
    plan = call("run", old.parents[1] / "cup.yaml", "--out", old, "--dry-run").out
    assert "Already played: 16. Still to play: 20." in plan


@pytest.mark.slow
def test_a_kill_at_any_statement_leaves_format_1_whole(old):
    file, sound = old / "results.sqlite", (old / "results.sqlite").read_bytes()
    before, torn = as_readers_see(old), 0
    for step in count():
        process = multiprocessing.get_context("fork").Process(
            target=annul_and_restore, args=(old, step)
        )
        process.start()
        process.join()
        if process.exitcode == 0:
            break
        assert process.exitcode == -signal.SIGKILL
        torn += file.read_bytes() != sound
        assert (as_readers_see(old), format_of(old)) == (before, 1)
        assert file.read_bytes() == sound
    assert (step > 50, torn > 10) == (True, True)
    assert (as_readers_see(old), format_of(old)) == (before, 2)


def test_no_ruling_migrates_results_under_a_run_that_may_be_an_earlier_releases(old):
    with ResultsWriter.open(old):
        done = call("disqualify", old, "green", "--reason=Why")
    assert (done.status, "in its earlier format" in done.err, format_of(old)) == (2, True, 1)


@pytest.mark.parametrize("ruling", [["disqualify", "green"], ["annul", "--game=2"]], ids=str)
def test_a_ruling_is_the_first_write(old, ruling):
    rows = len(call("export", old).out.splitlines())
    assert call(ruling[0], old, ruling[1], "--reason=It was so").status == 0
    assert (format_of(old), call("verify", old).status) == (2, 0)
    assert len(call("export", old).out.splitlines()) < rows
    assert "It was so" in call("standings", old, "--format=json").out


@pytest.mark.sandbox
def test_format_1_gives_the_same_site_from_a_read_only_folder(old, tmp_path):
    shown = read_only(old, "site", old, "--out", tmp_path / "a").stderr
    assert "Held back" in shown
    assert shown == call("site", old, "--out", tmp_path / "b").err


def test_undoing_an_annulment_of_format_1_says_that_it_takes_a_run(old):
    ((game,),) = edit(old, "SELECT id FROM games WHERE number = 2")
    edit(old, "INSERT INTO rulings (id, kind, bot, reason) VALUES (2, 'annul', 'greedy', 'Why')")
    edit(old, "UPDATE games SET id = id || '-2', number = NULL, annulled = 2 WHERE id = ?", game)
    for table in "replays", "seats", "faults", "logs":
        edit(old, f"UPDATE {table} SET game = game || '-2' WHERE game = ?", game)
    told = call("annul", old, "greedy", "--undo", "--reason=Why").out
    assert "Not in the standings yet: 1 game. Run the league again" in told
    plan = call("run", old.parents[1] / "cup.yaml", "--out", old, "--dry-run").out
    assert "Already played: 16." in plan
