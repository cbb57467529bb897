import json
import shutil
import sqlite3
import zlib
from contextlib import closing

import pytest

from powergrid._editions import RULES_VERSIONS
from tests.cli.stored_cup import call
from tests.harness import ROOT, arena, exported


def edit(results, statement, *parameters):
    with closing(sqlite3.connect(results / "results.sqlite")) as database, database:
        return database.execute(statement, parameters).fetchall()


def test_an_export_has_a_row_for_each_seat(results):
    rows = exported(results)
    wanted = "game,deal,map,players,seat,start,bot,version,rank,forfeit"
    assert ",".join(rows[0]).startswith(wanted)
    assert len(rows) == 12 * 2 + 6 * 3
    assert len({(row["deal"], row["bot"], row["start"]) for row in rows}) == len(rows)
    assert len({(row["deal"], row["seat"], row["start"]) for row in rows}) == 6 * 2 + 2 * 3


def test_a_replay_is_found_by_id_prefix_or_number_and_ends_with_the_stored_result(results):
    rows = exported(results)
    game = rows[0]["game"]
    told = arena("replay", results, game).stdout
    assert (
        told
        == arena("replay", results, game[:7].upper()).stdout
        == arena("replay", results, 1).stdout
    )
    table = [line.split() for line in told.splitlines()]
    for row in (row for row in rows if row["game"] == game):
        assert [
            row[key] for key in ("rank", "bot", "powered", "money", "cities", "faults")
        ] in table


@pytest.mark.parametrize(
    ("game", "problem"), [("19", "no stored"), ("g", "more than one"), ("' OR 1 --", "no stored")]
)
def test_an_unknown_game(results, game, problem):
    assert problem in arena("replay", results, game, status=2).stderr


def test_verify_passes_on_a_real_run(results):
    assert arena("verify", results).stdout == "18 games replayed through the rules: 0 failed.\n"


def test_verify_names_each_game_that_was_altered(results):
    games = [game for (game,) in edit(results, "SELECT id FROM games ORDER BY number")]

    def alter_moves(game, change):
        ((packed,),) = edit(results, "SELECT packed FROM replays WHERE game = ?", game)
        data = json.loads(zlib.decompress(packed))
        change(data["moves"])
        packed = zlib.compress(json.dumps(data).encode())
        edit(results, "UPDATE replays SET packed = ? WHERE game = ?", packed, game)

    edit(results, "UPDATE seats SET rank = rank + 1 WHERE game = ? AND seat = 1", games[0])
    edit(results, "UPDATE seats SET bot = 'cheat' WHERE game = ? AND seat = 0", games[1])
    edit(results, "DELETE FROM seats WHERE game = ? AND seat = 0", games[2])
    edit(results, "UPDATE replays SET packed = x'00' WHERE game = ?", games[3])
    edit(results, "DELETE FROM replays WHERE game = ?", games[4])
    alter_moves(games[5], lambda moves: moves[0]["offer"].update(bid=51))
    alter_moves(games[6], list.pop)
    edit(results, "UPDATE games SET conditions = '[' WHERE id = ?", games[7])
    edit(results, "UPDATE games SET map = 'mars' WHERE id = ?", games[8])
    flaws = [
        "with rank",
        "its id",
        "rows for",
        "damaged",
        "damaged",
        "You bid 51",
        "not over",
        "damaged",
        "its id",
    ]
    *lines, summary = arena("verify", results, status=1).stdout.splitlines()
    for line, game, flaw in zip(lines, games[:9], flaws, strict=True):
        assert game in line
        assert flaw in line
    assert summary.endswith("9 failed.")
    assert "damaged" in arena("replay", results, games[3], status=1).stderr


@pytest.mark.parametrize("command", ["standings", "export", "verify"])
def test_results_that_are_newer_damaged_or_missing(results, command):
    edit(results, "PRAGMA user_version = 3")
    assert "Upgrade powergrid-arena" in arena(command, results, status=2).stderr
    (results / "results.sqlite").write_text("x" * 1000)
    assert "cannot read the results" in arena(command, results, status=2).stderr
    assert f"Try {results}" in arena(command, results.parent, status=2).stderr


@pytest.mark.parametrize("stored", sorted(ROOT.glob("tests/stored/format-*")), ids=lambda p: p.name)
def test_results_of_every_format_open_whole(stored, tmp_path):
    folder = shutil.copytree(stored, tmp_path / "results")
    kept = (stored / "export.csv").read_text().splitlines()
    columns = kept[0].split(",")
    assert [",".join(row[column] for column in columns) for row in exported(folder)] == kept[1:]
    assert "3 games replayed through the rules: 0 failed" in arena("verify", folder).stdout
    assert "illegal move" in arena("replay", folder, 1).stdout
    assert "Not admitted" in arena("standings", folder).stdout


def test_a_game_of_earlier_rules_fails_only_if_it_replays_differently(results, monkeypatch):
    monkeypatch.setitem(RULES_VERSIONS, "classic", 2)
    assert call("verify", results).status == 0
    edit(results, "UPDATE seats SET money = money + 1 WHERE game = (SELECT min(id) FROM games)")
    assert "under rules version 1, and this release has version 2" in call("verify", results).out


def test_a_correction_to_one_edition_leaves_the_games_of_the_others(finished, monkeypatch):
    monkeypatch.chdir(finished[0])
    monkeypatch.setitem(RULES_VERSIONS, "europe", 2)
    assert "Already played: 18." in call("run", "cup.yaml", "--dry-run").out
    monkeypatch.setitem(RULES_VERSIONS, "classic", 2)
    assert "Already played" not in call("run", "cup.yaml", "--dry-run").out
