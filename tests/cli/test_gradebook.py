"""`arena gradebook`."""

import csv
import io
import json
import shutil

import pytest

from arena.inputs.shipped import shipped_bots
from tests.cli.stored_cup import call, cup  # noqa: F401
from tests.harness import ROOT, arena, write_bot

LEAGUE = """bots: [greedy, random, listed/*]
roster: class.csv
players: 2
round_limit: 1
clock: {move: 5s, bank: 30s}
isolation: none
launch: in-process
"""
ROSTER = """Id;Name;Team;Status
00123;Ana Núñez;ana;auditor
12345678901234567;=cmd|' /C calc'!A0;ANA;
12E3;"Smith; Bob";gone;
3-4;"Cy;=1+1";cheat;
41;Di;bad;
42;Ed;broken;
43;Flo;nobody;
44;Gus;newcomer;
"""


def rows_of(text, delimiter=","):
    lines = io.StringIO(text.removeprefix("\ufeff"), newline="")
    return list(csv.DictReader(lines, delimiter=delimiter))


def with_roster(results):
    (results.parent / "class.csv").write_text(ROSTER, encoding="cp1252")
    with (results.parent / "cup.yaml").open("a") as league:
        league.write("roster: class.csv\n")


def test_without_a_roster_each_entry_has_the_figures_of_the_standings(cup):  # noqa: F811
    call("snapshot", cup, "week1")
    done = call("gradebook", cup)
    rows = {row["bot"]: row for row in rows_of(done.out)}
    standings = json.loads(call("standings", cup, "--format=json").out)
    assert (list(rows), done.err) == (["clumsy", "greedy", "random"], "")
    for bot in standings["bots"]:
        row = rows[bot["bot"]]
        assert row["status"] == "ranked"
        assert int(row["rank"]) == int(row["rank_at_week1"]) == bot["rank"]
        assert int(row["elo"]) == int(row["elo_at_week1"]) == round(bot["elo"])
        assert [int(row["elo_low"]), int(row["elo_high"])] == [
            round(bot["low"]),
            round(bot["high"]),
        ]
        assert int(row["faults"]) == bot["faults"]
    clumsy = rows["clumsy"]
    (pair,) = (
        p for p in standings["head_to_head"] if (p["bot"], p["rival"]) == ("clumsy", "greedy")
    )
    assert int(clumsy["vs_greedy_games"]) == pair["games"] == 2
    assert int(clumsy["vs_greedy_percent"]) == 100 * pair["score"]
    assert int(clumsy["vs_greedy_elo"]) == int(clumsy["elo"]) - 1000
    assert "vs_clumsy_games" not in clumsy


@pytest.mark.parametrize(("dialect", "delimiter"), [("spreadsheet", ","), ("semicolons", ";")])
def test_a_spreadsheet_gets_text_that_it_will_not_change_or_run(cup, dialect, delimiter):  # noqa: F811
    with_roster(cup)
    text = call("gradebook", cup, "--format", dialect).out
    rows = rows_of(text, delimiter)
    assert text.startswith("\ufeff")
    ids = ['="00123"', '="12345678901234567"', '="12E3"', '="3-4"', "41"]
    assert [row["Id"] for row in rows[:5]] == ids
    assert [row["Name"] for row in rows[:3]] == ["Ana Núñez", "'=cmd|' /C calc'!A0", "Smith; Bob"]
    assert rows[3]["Name"] == "Cy;'=1+1"
    assert (rows[0]["roster_Status"], rows[0]["status"]) == ("auditor", "absent")


def test_a_script_gets_the_ids_as_they_are(cup):  # noqa: F811
    with_roster(cup)
    assert call("gradebook", cup, "--format=plain").out.splitlines()[1].startswith("00123,Ana")


def test_old_results_without_their_league_file_have_a_gradebook(tmp_path):
    done = call("gradebook", shutil.copytree(ROOT / "tests/stored/format-1", tmp_path / "old"))
    statuses = {row["bot"]: row["status"] for row in rows_of(done.out)}
    assert statuses == {"broken": "refused"} | dict.fromkeys(
        ["clumsy", "greedy", "lurker"], "ranked"
    )
    assert "roster and record" in " ".join(done.err.split())


@pytest.mark.slow
def test_everyone_in_a_season_has_a_row(tmp_path):
    def run(*arguments, status=0):
        return arena(*arguments, cwd=tmp_path, status=status)

    def submit(name, body, *options, status=0):
        bot = write_bot(tmp_path / f"{name} {len(body)}", f"{body}  # {name}")
        run("submit", "cup.yaml", bot, "--name", name, *options, status=status)

    (tmp_path / "cup.yaml").write_text(LEAGUE)
    (tmp_path / "class.csv").write_text(ROSTER)
    write_bot(tmp_path / "listed/cheat")
    write_bot(tmp_path / "listed/guest")
    write_bot(tmp_path / "listed/broken", manifest="name: no run line\n")
    submit("ana", "pass")
    submit("gone", "pass")
    submit("bad", "not Python at all", status=1)
    run("run", "cup.yaml", "--out", "out")
    run("snapshot", "out", "week1")
    run("withdraw", "cup.yaml", "gone")
    run("disqualify", "out", "cheat", "--reason", "Copied")
    run("run", "cup.yaml", "--out", "out")
    run("snapshot", "out", "week2")
    assert "run the league again" not in run("gradebook", "out").stderr
    submit("ana", "better = True", "--replace")
    submit("ana", "not Python at all", "--replace", status=1)
    write_bot(tmp_path / "listed/newcomer")

    done = arena("gradebook", tmp_path / "out")
    rows = rows_of(done.stdout)
    columns = ("rank", "rank_at_week1", "rank_at_week2")
    assert [(r["Team"], r["status"], *(bool(r[c]) for c in columns)) for r in rows] == [
        ("ana", "ranked", True, True, True),
        ("ANA", "ranked", True, True, True),
        ("gone", "withdrawn", False, True, False),
        ("cheat", "disqualified", False, True, False),
        ("bad", "refused", False, False, False),
        ("broken", "refused", False, False, False),
        ("nobody", "absent", False, False, False),
        ("newcomer", "unplayed", False, False, False),
        ("guest", "ranked", True, True, True),
    ]
    notes = {row["bot"]: row["note"] for row in rows}
    assert "last submission was refused" in notes["ana"]
    assert "not for the version that is entered now" in notes["ana"]
    assert notes["cheat"] == "Copied."
    assert "'run' is missing" in notes["broken"]
    assert notes["guest"].startswith("Not on the roster.")
    assert "changes to: ana, newcomer" in done.stderr


@pytest.mark.slow
def test_a_snapshot_and_the_gradebook_have_the_stages(tmp_path):
    (tmp_path / "cup.yaml").write_text(
        "bots: [greedy, random, green]\nplayers: 2\nround_limit: 1\nisolation: none\n"
        "launch: in-process\nclock: {move: 5s}\n"
        "stages: [{name: open, games: 6}, {name: final, top: 2, games: 2, pooled: false}]\n"
    )
    arena("run", "cup.yaml", "--out", out := tmp_path / "out", cwd=tmp_path)
    call("snapshot", out, "end")
    now, kept = (
        json.loads(call("standings", out, "--format=json", *at).out) for at in ([], ["--at=end"])
    )
    assert (kept["bots"], kept["stages"]) == (now["bots"], now["stages"])
    assert f"{now['bots'][0]['bot']} wins." in call("standings", out, "--at=end").out
    first, second, third = sorted(rows_of(call("gradebook", out).out), key=lambda row: row["rank"])
    assert [row["stage"] for row in (first, second, third)] == ["final", "final", "open"]
    assert first[f"vs_{second['bot']}_elo"] != ""
    assert first[f"vs_{third['bot']}_elo"] == ""


@pytest.mark.slow
def test_the_figures_of_a_bot_that_was_replaced_after_its_cut_are_said_to_be_older(tmp_path):
    (tmp_path / "cup.yaml").write_text(
        "bots: [greedy, green]\nplayers: 2\nround_limit: 3\nisolation: none\nseed: 1\n"
        "clock: {move: 5s}\nstages: [{name: open, games: 6}, {name: final, top: 2, games: 2}]\n"
    )
    bot = shutil.copytree(shipped_bots()["random"], tmp_path / "ana")
    for replace in [], ["--replace"]:
        (bot / "notes.txt").write_text(str(replace))
        arena("submit", "cup.yaml", bot, "--name=ana", *replace, cwd=tmp_path)
        arena("run", "cup.yaml", "--out", out := tmp_path / "out", cwd=tmp_path)
    done = call("gradebook", out)
    (row,) = (row for row in rows_of(done.out) if row["bot"] == "ana")
    assert (row["stage"], row["games"]) == ("open", "4")
    assert "not for the version that is entered now" in row["note"]
    assert "no games to a bot that has been cut" in " ".join(done.err.split())


def test_a_team_whose_submission_waits_on_a_question_is_not_absent(cup):  # noqa: F811
    def statuses():
        done = call("gradebook", cup)
        return [row["status"] for row in rows_of(done.out)[:3]], "'11'" in done.err

    with_roster(cup)
    roster, league = cup.parent / "class.csv", cup.parent / "cup.yaml"
    roster.write_text("name,team,submission\nWei Chen,owls,\nWei Chen,larks,\nDan Roe,dan,\n")
    (handed_in := cup.parent / "weichen_11_21_essay.pdf").write_text("x")
    call("import", league, handed_in)
    assert statuses() == (["question", "question", "absent"], True)
    shutil.copy(ROOT / "tests/stored/questions-1/questions.json", cup.parent / "cup.entries")
    assert statuses() == (["question", "question", "absent"], True)
    roster.write_text(roster.read_text().replace("owls,", "owls,11"))
    call("import", league, handed_in)
    assert statuses() == (["refused", "absent", "absent"], False)
