"""`arena entries` and `arena activate`, the deadline, and entries named as bots."""

import csv
import io
import json
import shutil
from pathlib import Path

import pytest

from arena.bots.snapshot import snapshot
from arena.league.files.entries import enter
from arena.league.files.record import Row, record_file
from tests.cli.repositories import git
from tests.cli.stored_cup import call
from tests.harness import arena, write_bot

LEAGUE = "bots: greedy\nplayers: 2\nround_limit: 1\nisolation: none\n"
PAST = "deadline: 2020-03-01 17:00 Europe/Amsterdam\n"


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cup.yaml").write_text(LEAGUE)
    return tmp_path / "cup.yaml"


def put(file, name, body, owner=None):
    """Enters a bot without the check, and returns its version."""
    source = write_bot(file.parent / "sources" / name / body, f"mark = '{body}'")
    version = snapshot(source, copy := source.with_suffix(".copy")).version
    row = Row(kind="submission", name=name, version=version, owner=owner, verdict="accepted")
    enter(file, row, copy, replace=True)
    return version


def cup(command, *words, status=0):
    done = arena(command, "cup.yaml", *words, cwd=Path.cwd(), status=status)
    return " ".join((done.stdout + done.stderr).split())


def listed(*columns):
    lines = json.loads(call("entries", "cup.yaml", "--format", "json").out)["entries"]
    return [tuple(line[c] for c in columns) for line in lines if line["name"] != "greedy"]


def test_versions_from_before_the_record_are_listed_and_keep_their_names(file):
    lost, old, bob = put(file, "ana", "one"), put(file, "ana", "two"), put(file, "bob", "three")
    record_file(file).unlink()
    assert listed("name", "version", "status", "time") == [
        (None, lost, "kept", None),
        ("ana", old, "active", None),
        ("bob", bob, "active", None),
    ]
    assert "does not say whose" in cup("activate", lost, status=2)
    cup("activate", lost, "--name", "ANA")
    cup("withdraw", "bob")
    assert listed("name", "version", "status") == [
        ("ana", old, "replaced"),
        ("ana", lost, "active"),
        ("bob", bob, "withdrawn"),
        ("bob", bob, None),
    ]


def test_an_earlier_version_is_activated_by_the_start_of_its_id(file):
    old, new = put(file, "ana", "one", "blue"), put(file, "ana", "two")
    assert f"ana is entered in cup as version {old}, in place of {new}" in cup("activate", old[:9])
    assert "submitted as 'ana', not 'bob'" in cup("activate", new, "--name", "bob", status=2)
    assert "kept no version" in cup("activate", "../sources", status=2)
    cup("withdraw", "ana")
    file.write_text(LEAGUE + PAST)
    assert "deadline passed" in cup("activate", new, status=2)
    cup("activate", new, "--late")
    assert listed("version", "status", "owner", "late")[-1] == (new, "active", "blue", True)
    (file.with_suffix(".entries") / old / "bot.py").write_text("")
    assert "'bot.py' was changed" in cup("activate", old, "--late", status=2)


def test_submit_refuses_a_typo_a_disqualified_name_and_a_late_bot(file, tmp_path):
    put(file, "bob", "one")
    write_bot(tmp_path / "new")
    assert "Did you mean 'bob'?" in cup("submit", "new", "--name", "bobb", "--replace", status=2)
    cup("disqualify", "bob", "--reason", "Copied")
    said = cup("submit", "new", "--name", "BOB", "--replace", status=2)
    assert "'bob' is disqualified (Copied)" in said
    file.write_text(LEAGUE + PAST)
    assert "--late" in cup("submit", "new", "--name", "=late", status=2)
    assert listed("name", "status", "reason") == [
        ("=late", "refused", "the deadline passed at 2020-03-01 17:00 Europe/Amsterdam"),
        ("bob", "disqualified", None),
        ("bob", None, "Copied"),
        ("BOB", "refused", "'bob' is disqualified (Copied)"),
    ]
    rows = list(csv.DictReader(io.StringIO(call("entries", "cup.yaml", "--format", "csv").out)))
    assert (rows[0]["name"], rows[0]["source"]) == ("'=late", str(tmp_path / "new"))
    table = cup("entries")
    assert rows[0]["version"] in table
    assert "Times are in Europe/Amsterdam" in table


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_late_bot_is_recorded_with_its_commit_and_its_twin_is_named(file, tmp_path):
    version = put(file, "ana", "one")
    file.write_text(LEAGUE + PAST)
    repository = shutil.copytree(tmp_path / "sources/ana/one", tmp_path / "bob")
    for words in ("init", "add .", "commit -m one"):
        git(repository, *words.split())
    said = cup("submit", f"{repository.as_uri()}#HEAD", "--late")
    assert "the very same files were also submitted as ana" in said
    commit, source = git(repository, "rev-parse", "HEAD"), f"{repository.as_uri()}#HEAD"
    columns = "version", "commit", "source", "verdict", "late"
    assert listed(*columns)[-1] == (version, commit, source, "accepted", True)
    cup("submit", "file://bob:SECRET@/none.git", "--late", status=2)
    assert listed("name", "status")[-1] == ("none", "refused")
    assert "SECRET" not in record_file(file).read_text()


@pytest.mark.slow
def test_an_entry_is_named_wherever_a_bot_is_taken(file, tmp_path):
    def run(*words, status=0):
        return arena(*words, "--league", "cup.yaml", cwd=tmp_path, status=status)

    old, new = put(file, "ana", "one"), put(file, "ana", "two")
    played = run("play", "Ana", f"ana@{old[:7]}").stdout
    assert f"ana@{old}" in played
    assert "Did you mean 'ana'?" in run("play", "anna", "greedy", status=2).stderr
    assert "same version" in run("compare", "ana", new, "--max-games", "2").stderr
    cup("run")
    asked = run("debug", "results/cup", "1", "--bot", "ana", "--decision", "1", "--with", old)
    assert f"{old}, another version" in " ".join(asked.stdout.split())
    write_bot(tmp_path / "ana", manifest="rnu: x")
    assert "write ana@" in run("check", "ana", status=1).stderr
    (file.with_suffix(".entries") / new / "bot.yaml").write_text("rnu: y")
    assert run("check", "ana@", status=1).stdout.startswith("ana\n")
