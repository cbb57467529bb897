"""However results are damaged, no command ends in a traceback, and `verify` says so."""

import json
import shutil
import sqlite3
import zlib
from contextlib import suppress
from random import Random

import pytest

from arena.store.schema import ADDED_TABLES
from arena.store.writer import ResultsWriter
from tests.cli.stored_cup import as_released, call, cup, edit
from tests.harness import ROOT, arena, eventually, games_stored, running

__all__ = ["cup"]

TABLES = (
    "league",
    "maps",
    "games",
    "replays",
    "seats",
    "faults",
    "logs",
    "voids",
    "rulings",
    *ADDED_TABLES,
)
BY_GAME = {"games": "id", "replays": "game", "seats": "game", "faults": "game", "logs": "game"}
ODD_VALUES = (None, -1, 7, 1 << 40, 1e300, "", "x", "[]", "{}", "null", "a\0b", b"\0")


def failures(results):
    """Each command that fails on these results. The ones that would write come last."""
    league, site = results.parent / "cup.yaml", results.parent / "site"
    commands = [
        ("standings", results),
        ("standings", results, "--bot=clumsy", "--format=json"),
        ("export", results),
        ("site", results, "--out", site, "--private", results.parent / "private"),
        ("run", league, "--out", results, "--dry-run"),
    ]
    for game in 1, 6:
        commands += [("replay", results, game), ("logs", results, game)]
        commands += [("debug", results, game, "--decision=1", "--requests")]
    commands += [("disqualify", results, "greedy", "--reason=Why")]
    done = {command: call(*command) for command in commands}
    return {command: end for command, end in done.items() if end.status}


def check(results, what):
    """Returns whether `verify` notices the damage, which it must if any other command does."""
    verified = call("verify", results)
    failed = failures(results)
    for command, done in failed.items():
        assert done.status in (1, 2), (what, command)
        assert "Error: " in done.err, (what, command)
        assert "Make room" not in done.err, (what, command)
        assert verified.status, (what, command, done.err)
    assert bool(verified.status) != verified.out.endswith(" 0 failed.\n"), what
    return bool(verified.status)


def one_byte_changed(value, draw):
    changed = bytearray(value if isinstance(value, bytes) else str(value).encode())
    if changed:
        changed[draw.randrange(len(changed))] ^= 1 << draw.randrange(8)
    return bytes(changed)


def damage_each_column(results, table, draw, odd_values):
    """Gives a description each time that it has damaged one value of the sound results."""
    file = results / "results.sqlite"
    sound = file.read_bytes()
    columns = edit(results, "SELECT name, pk FROM pragma_table_info(?)", table)
    keys = ", ".join(name for name, key in columns if key) or "rowid"
    for column, _ in columns:
        rows = edit(results, f"SELECT {column}, {keys} FROM {table}")
        for value, *key in rows if table == "league" else [draw.choice(rows)]:
            cast = "?" if isinstance(value, bytes) else "CAST(? AS TEXT)"
            changes = [(cast, one_byte_changed(value, draw))]
            changes += [("?", odd) for odd in draw.sample(ODD_VALUES, odd_values)]
            for expression, new in changes:
                where = f"({keys}) = ({', '.join('?' * len(key))})"
                statement = f"UPDATE {table} SET {column} = {expression} WHERE {where}"
                with suppress(sqlite3.IntegrityError):
                    edit(results, statement, new, *key)
                if file.read_bytes() != sound:
                    yield f"{table}.{column} of {key} = {new!r:.300}"
                file.write_bytes(sound)


def damage_the_file(results, draw, count):
    file = results / "results.sqlite"
    sound = file.read_bytes()
    used = [place for place, byte in enumerate(sound) if byte]
    pages = range(0, len(sound), 4096)
    changes = [(page, bytes(4096)) for page in draw.sample(pages, min(count, len(pages)))]
    changes += [
        (at, bytes([sound[at] ^ 1 << draw.randrange(8)])) for at in draw.sample(used, count)
    ]
    for start, new in changes:
        file.write_bytes(sound[:start] + new + sound[start + len(new) :])
        yield f"{len(new)} bytes at {start} = {new[:1]}"
    for length in draw.sample(range(1, len(sound)), count // 5):
        file.write_bytes(sound[:length])
        yield f"cut at {length}"


@pytest.mark.slow
def test_every_command_works_on_sound_results(cup):
    assert call("verify", cup) == (0, "8 games replayed through the rules: 0 failed.\n", "")
    assert all(edit(cup, f"SELECT 1 FROM {table}") for table in TABLES)
    assert failures(cup) == {}


@pytest.mark.slow
@pytest.mark.parametrize("table", TABLES)
def test_damage_to_each_column(cup, table):
    noticed = [check(cup, what) for what in damage_each_column(cup, table, Random(1), 1)]
    assert any(noticed)


@pytest.mark.slow
def test_damage_to_bytes_and_pages(cup):
    noticed = {what: check(cup, what) for what in damage_the_file(cup, Random(1), 25)}
    assert all(noticed[what] for what in noticed if not what.startswith("1 bytes"))


@pytest.mark.parametrize(
    ("old", "new"), [("sandbox", "sandbax"), ("false", "fals3"), ("in-process", "in-procesz")]
)
def test_one_changed_byte_in_what_was_enforced(cup, old, new):
    change = "UPDATE games SET enforcement = replace(enforcement, ?, ?) WHERE number = 2"
    ((game,),) = edit(cup, f"{change} RETURNING id", old, new)
    flaw = "a value of games.enforcement cannot be read"
    assert call("verify", cup)[:2] == (
        1,
        f"Game {game}: its record is damaged ({flaw}).\n"
        "8 games replayed through the rules: 1 failed.\n",
    )
    commands = [("run", cup.parent / "cup.yaml", "--out", cup)]
    if old != "in-process":
        commands += [("standings", cup), ("site", cup, "--out", cup.parent / "site")]
    for command in commands:
        done = call(*command)
        assert done.status == 2
        assert f"the results are damaged (game {game}: {flaw}). Restore the folder" in done.err


@pytest.mark.parametrize(
    ("change", "flaw"),
    [
        ("UPDATE games SET number = NULL WHERE number = 2", "The standings lack 1 game that no"),
        ("UPDATE games SET number = 1 WHERE number = 2", "Two games have the same number"),
        ("UPDATE games SET number = 7 WHERE number = 2", "beyond the end of the schedule"),
        ("UPDATE games SET annulled = 1 WHERE annulled", "does not match its ruling"),
        ("UPDATE logs SET packed = x'00' WHERE rowid = 1", "a log cannot be read"),
        ("UPDATE maps SET json = replace(json, 'Kiel', 'Keil')", "its map is missing or altered"),
        ("UPDATE faults SET decision = 999 WHERE rowid = 1", "a fault after its last move"),
        ("DELETE FROM rulings WHERE id = 2", "1 ruling is missing"),
        ("DELETE FROM league WHERE key = 'file'", "setting 'file' is missing"),
        ("DELETE FROM revisions", "the league's revisions is missing"),
        ("DELETE FROM deals WHERE key = 2", "Row 2 of the league's deals is missing"),
        ("DELETE FROM deals WHERE key = 3", "is not where the stored deals put it"),
        ("UPDATE deals SET cycle = 1 WHERE key = 1", "deals is missing or altered"),
        ("UPDATE events SET data = '{}' WHERE kind = 'Scheduled'", "event cannot be read"),
        (f"UPDATE league SET value = '\"{'0' * 32}\"' WHERE key = 'secret'", "setting 'secret'"),
    ],
)
def test_damage_that_leaves_plausible_values(cup, change, flaw):
    edit(cup, change)
    done = call("verify", cup)
    assert (done.status, flaw in done.out) == (1, True)


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE entries SET source = x'00' WHERE bot = 'clumsy'",
        "UPDATE games SET rowid = 1 << 40 WHERE number = 1",
    ],
)
def test_damage_that_fuzzing_has_found(cup, change):
    edit(cup, change)
    assert check(cup, change)


@pytest.mark.parametrize(
    ("change", "flaw"),
    [
        ("DELETE FROM league WHERE key = 'history'", "setting 'history' is missing"),
        ("UPDATE league SET value = '{\"clumsy\": {}}' WHERE key = 'sources'", "'sources' is not"),
        (
            "UPDATE league SET value = json_set(value, '$.method', 0) WHERE key = 'history'",
            "'history'",
        ),
    ],
)
def test_damage_to_the_settings_of_format_1(tmp_path, change, flaw):
    old = shutil.copytree(ROOT / "tests/stored/half-played", tmp_path / "cup") / "results/cup"
    edit(old, change)
    done = call("verify", old)
    assert (done.status, flaw in done.out) == (1, True)


def test_a_replay_with_no_opening_order(cup):
    ((game, packed),) = edit(cup, "SELECT game, packed FROM replays LIMIT 1")
    replay = json.loads(zlib.decompress(packed))
    replay["setup"]["order"] = None
    packed = zlib.compress(json.dumps(replay).encode())
    edit(cup, "UPDATE replays SET packed = ? WHERE game = ?", packed, game)
    assert call("verify", cup).out.startswith(f"Game {game}: its record is damaged")


def delete(results, rowids, tables=BY_GAME):
    games = edit(results, f"SELECT id FROM games WHERE rowid IN ({', '.join(map(str, rowids))})")
    for table in tables:
        for (game,) in games:
            edit(results, f"DELETE FROM {table} WHERE {BY_GAME[table]} = ?", game)


@pytest.mark.parametrize("rowids", [[1], [3, 4], [8], range(1, 9)])
@pytest.mark.parametrize("tables", [BY_GAME, ["games"]], ids=["all", "games"])
def test_deleted_games_are_counted(cup, rowids, tables):
    delete(cup, rowids, tables)
    edit(cup, "VACUUM")
    done = call("verify", cup)
    assert done.status == 1
    assert done.out.startswith(f"{len(rowids)} stored game")
    assert "0 failed" not in done.out
    warning = f"Warning: the results are damaged: {len(rowids)} stored game"
    assert warning in call("export", cup).err
    assert warning in call("standings", cup).out


@pytest.mark.parametrize("table", ["replays", "seats", "faults", "logs"])
def test_a_game_that_is_deleted_from_one_other_table(cup, table):
    delete(cup, [8], [table])
    assert call("verify", cup).status == 1


def test_games_that_are_deleted_from_results_of_the_first_release(cup, tmp_path):
    assert call("verify", as_released(cup)).status == 0
    delete(cup, [2, 7])
    assert call("verify", cup).out.startswith("2 stored games are missing.")
    for rowids, reached in ([1, 2, 3], 0), ([3], 3):
        old = shutil.copytree(ROOT / "tests/stored/format-1", tmp_path / str(reached))
        # A second run of a league stores how far the first one got.
        history = f"json_set(value, '$.stages[0].reached', {reached})"
        edit(old, f"UPDATE league SET value = {history} WHERE key = 'history'")
        assert call("verify", old).status == 0
        delete(old, rowids)
        assert call("verify", old).out.startswith("The games that were stored last are missing.")


@pytest.mark.slow
def test_a_run_plays_deleted_games_again_and_the_standings_say_so(cup):
    before = call("export", cup).out
    delete(cup, [7, 8])
    done = arena("run", "cup.yaml", "--out", cup, cwd=cup.parent)
    assert "A run found 2 stored games missing." in done.stdout
    assert (call("export", cup).out, call("verify", cup).status) == (before, 0)
    delete(cup, [8])
    assert call("verify", cup).out.startswith("1 stored game is missing.")


@pytest.mark.slow
def test_no_alarm_after_a_ruling_or_a_change_of_the_league(cup):
    league = cup.parent / "cup.yaml"
    for ruling in ("annul", "clumsy"), ("disqualify", "random"), ("disqualify", "random", "--undo"):
        assert call(ruling[0], cup, *ruling[1:], "--reason=Why").status == 0
        assert call("verify", cup).status == 0
    for old, new in ("5s", "6s"), ("random", "green"), ("players: 2", "games: 1\nseed: 1"):
        league.write_text(league.read_text().replace(old, new))
        arena("run", league, "--out", cup, "--jobs", 1)
        assert call("verify", cup).status == 0
    assert call("verify", as_released(cup)).status == 0


@pytest.mark.slow
def test_no_alarm_for_a_run_that_is_going_on_or_was_killed(tmp_path):
    (tmp_path / "cup.yaml").write_text("bots: [greedy, random]\ngames: 100000\nround_limit: 1")
    out = tmp_path / "results/cup"
    for _ in range(2):
        before = games_stored(out)
        with running("run", "cup.yaml", "--jobs", 2, cwd=tmp_path):
            eventually(lambda before=before: games_stored(out) > before + 2)
            assert call("verify", out).status == 0
        assert call("verify", out).status == 0
    with ResultsWriter.open(out) as writer, writer.transaction():
        writer.add_void("gunplayed", "a worker ended", given_up=True)
    assert call("verify", out).status == call("verify", as_released(out)).status == 0
