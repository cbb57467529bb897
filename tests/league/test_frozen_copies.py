"""An altered copy in a league's entries stops a run, which names the file."""

import os
import shutil

import pytest

from arena.bots.snapshot import snapshot
from arena.inputs.errors import InputError
from arena.league.files import entries as submissions
from arena.league.files.league_file import read_league
from arena.league.files.record import Row
from tests.cli.stored_cup import call
from tests.harness import ROOT, arena, write_bot


@pytest.fixture
def league(tmp_path):
    (file := tmp_path / "cup.yaml").write_text("bots: greedy\nround_limit: 1\nisolation: none")
    return file


@pytest.fixture
def submit(league, tmp_path):
    """Enters a bot without trying it, and gives its frozen copy."""
    bot = write_bot(tmp_path / "alice", manifest="run: python bot.py\nbuild: 'true'\n")
    (bot / "data").mkdir()
    (bot / "data/weights").write_text("1 2 3")
    (bot / "latest").symlink_to("data/weights")
    version = snapshot(bot, copy := tmp_path / "copy").version

    def submit():
        row = Row(kind="submission", name="alice", version=version, verdict="accepted")
        submissions.enter(league, row, copy, replace=False)
        return tmp_path / "cup.entries" / version

    return submit


@pytest.fixture
def released(league):
    """The frozen copy of an entry that release 0.1.0 stored."""
    entries = shutil.copytree(ROOT / "tests/stored/entries-1", league.with_suffix(".entries"))
    return entries / "v889e56fb5950ff0b"


def write(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("new")


def refusal(league):
    with pytest.raises(InputError) as caught:
        read_league(league)
    assert "the frozen copy of 'alice' is not as it was submitted" in caught.value.cause
    return caught.value.cause.partition(": ")[2]


@pytest.mark.parametrize(
    ("alter", "told"),
    [
        (lambda home: write(home, "data/log.txt"), "'data/log.txt' was added"),
        (lambda home: write(home, "bot.py", "z"), "'bot.py' was changed, 'z' was added"),
        (lambda home: write(home, *"abcdefg"), "'e' was added, and 2 more"),
        (lambda home: (home / "latest").unlink(), "'latest' was removed"),
        (lambda home: (home / "bot.yaml").unlink(), "'bot.yaml' was removed"),
        (lambda home: (home / "key").symlink_to("/"), "'key', which lies or leads outside"),
        (shutil.rmtree, "its folder is missing"),
    ],
)
def test_an_alteration_is_named_and_submitting_again_repairs_it(league, submit, alter, told):
    alter(home := submit())
    assert told in refusal(league)
    assert [entry.name for entry in read_league(league, complete=False).entries] != []
    assert submit() == home
    assert home in [entry.source for entry in read_league(league).entries]


def test_a_repair_keeps_each_altered_copy(submit):
    for name in "first", "second":
        write(home := submit(), name)
    submit()
    assert (home.with_suffix(".altered-1") / "first").exists()
    assert (home.with_suffix(".altered-2") / "second").exists()


def test_what_never_reaches_a_game_is_no_alteration(league, submit, tmp_path):
    home = submit()
    write(home, ".DS_Store", "data/._weights", "__pycache__/bot.pyc", "bot.py~", "Thumbs.db")
    write(home, "target/debug/bot", ".venv/pyvenv.cfg", ".venv/bin/python", "../.DS_Store")
    assert len(read_league(league).entries) == 2
    assert snapshot(home, tmp_path / "again").version == home.name


def test_a_damaged_list_of_files_is_not_believed(league, submit):
    home = submit()
    home.with_suffix(".files.json").write_text('{"bot.py": "00"}')
    assert len(read_league(league).entries) == 2
    write(home, "notes")
    assert refusal(league) == "'notes' was added"


def test_an_entry_of_the_first_release_has_no_list_of_files(league, released):
    write(released, "a.log", "sub/b.log")
    assert refusal(league) == "'a.log' was added, 'sub/b.log' was added"
    (released / "a.log").unlink()
    shutil.rmtree(released / "sub")
    os.utime(released / "bot.yaml", (0, 0))
    write(released, "bot.py")
    assert refusal(league).endswith("changed or removed, and the one written last is 'bot.py'")


@pytest.mark.slow
def test_an_entry_keeps_its_games_through_an_alteration(league, released, tmp_path):
    original = shutil.copytree(released, tmp_path / "alice")
    arena("run", league, cwd=tmp_path)
    (released / "bot.py").unlink()
    for options in [], ["--dry-run"]:
        done = call("run", league, "--out", tmp_path / "results/cup", *options)
        assert (done.status, "'bot.py' was removed" in done.err) == (2, True)
    arena("submit", league, original)
    assert "All 2 games are already played" in arena("run", league, cwd=tmp_path).stderr
