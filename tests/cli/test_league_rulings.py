"""A disqualification belongs to the league, and so holds in each of its results folders."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from arena.inputs.shipped import shipped_leagues
from arena.league.disqualifications import rule_by_folder, rule_by_league
from arena.league.files.league_file import read_league
from arena.league.files.record import read_record, record_file
from arena.store.rulings import Ruling, rule_on_folder
from tests.harness import arena, eventually, exported, games_stored, running, stored, write_bot

LEAGUE = """bots: [greedy, random, green]
players: 2
round_limit: 1
isolation: none
launch: in-process
"""
OUT, BACK = Ruling("disqualify", "Copied", "Green"), Ruling("reinstate", "Appeal upheld", "green")


@pytest.fixture(scope="module")
def first_week(tmp_path_factory):
    folder = tmp_path_factory.mktemp("league")
    (folder / "cup.yaml").write_text(LEAGUE)
    arena("run", "cup.yaml", cwd=folder)
    return folder


@pytest.fixture
def home(first_week, tmp_path):
    return shutil.copytree(first_week, tmp_path / "home")


def ranked(folder):
    return {row["bot"] for row in exported(folder)}


def dry_run(home, *words):
    return arena("run", "cup.yaml", "--dry-run", *words, cwd=home).stderr


@pytest.mark.slow
def test_a_new_folder_publishes_the_ruling_and_an_undo_there_reaches_the_first(home):
    arena("disqualify", "results/cup", "green", "--reason", "Copied", cwd=home)
    assert "Left out as disqualified: green" in dry_run(home, "--out", "week2")
    said = arena("run", "cup.yaml", "--out", "week2", cwd=home).stdout
    assert "the organiser disqualified green: Copied." in " ".join(said.split())
    assert ranked(home / "week2") == {"greedy", "random"}
    arena("disqualify", "week2", "green", "--reason", "Again", cwd=home, status=2)
    arena("disqualify", "week2", "green", "--undo", "--reason", "Appeal upheld", cwd=home)
    assert "Left out" not in dry_run(home)
    arena("run", "cup.yaml", cwd=home)
    assert ranked(home / "results/cup") == {"greedy", "random", "green"}
    query = "SELECT kind, reason, at FROM rulings"
    assert stored(home / "results/cup", query) == stored(home / "week2", query)
    assert [row.reason for row in read_record(home / "cup.yaml")] == ["Copied", "Appeal upheld"]
    arena("verify", "week2", cwd=home)


@pytest.mark.slow
def test_a_ruling_from_before_the_record_holds_until_it_is_undone_anywhere(home):
    rule_on_folder(home / "results/cup", OUT)
    with closing(sqlite3.connect(home / "results/cup/results.sqlite")) as database, database:
        database.execute("UPDATE rulings SET at = '2020-01-02T03:04:05Z'")
    assert "Left out as disqualified: green" in dry_run(home, "--out", "week2")
    assert not (home / "cup.entries").exists()
    said = arena("run", "cup.yaml", "--out", "week2", cwd=home).stdout
    assert "On 2020-01-02 the organiser disqualified green" in " ".join(said.split())
    arena("disqualify", "cup.yaml", "green", "--undo", "--reason", "Appeal upheld", cwd=home)
    assert "Left out" not in dry_run(home)


def test_submit_knows_of_a_ruling_from_before_the_record(home):
    rule_on_folder(home / "results/cup", OUT)
    (home / "cup.yaml").write_text(LEAGUE.replace(", green", ""))
    write_bot(home / "green")
    assert "is disqualified" in arena("submit", "cup.yaml", "green", cwd=home, status=2).stderr


def test_an_undo_works_from_a_folder_that_never_had_the_ruling(home):
    rule_by_league(home / "cup.yaml", OUT)
    assert rule_by_folder(home / "results/cup", BACK).made is None
    kinds = [(row.kind, row.name) for row in read_record(home / "cup.yaml")]
    assert kinds == [("disqualification", "green"), ("reinstatement", "green")]


def test_a_folder_away_from_its_league_keeps_its_ruling_and_brings_it_back(home):
    rule_by_league(home / "cup.yaml", OUT)
    rule_by_league(home / "cup.yaml", BACK)
    away = (home / "results/cup").rename(home.parent / "away")
    assert "this results folder only" in arena("disqualify", away, "green", "--reason", "x").stdout
    away.rename(home / "results/cup")
    assert "Left out as disqualified: green" in dry_run(home)


def test_a_shipped_league_gets_no_record(home):
    demo = shipped_leagues()["demo"]
    with closing(sqlite3.connect(home / "results/cup/results.sqlite")) as database, database:
        path = "./" + "../" * len(home.parts) + f"..{demo}"
        database.execute("UPDATE league SET value = json_quote(?) WHERE key = 'file'", (path,))
    ruled = rule_by_folder(home / "results/cup", OUT)
    assert (ruled.league_file, ruled.made.bot) == (None, "green")
    assert not record_file(demo).parent.exists()


def test_a_league_that_is_run_through_a_link_has_the_ruling(home):
    (home / "link.yaml").symlink_to("cup.yaml")
    rule_by_folder(home / "results/cup", OUT)
    assert [row.name for row in read_league(home / "link.yaml").rulings] == ["green"]


@pytest.mark.slow
def test_a_run_that_is_going_on_follows_a_ruling_made_in_another_folder(home):
    (home / "cup.yaml").write_text(f"{LEAGUE}games: 100000\n")
    with running("run", "cup.yaml", "--out", "week2", "--jobs", "1", cwd=home):
        eventually(lambda: games_stored(home / "week2"))
        rule_by_folder(home / "results/cup", OUT)
        eventually(lambda: stored(home / "week2", "SELECT bot FROM rulings") == [("green",)])
        assert "green" not in ranked(home / "week2")
