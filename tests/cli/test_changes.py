"""Leagues that are filled, changed or ruled on."""

import json
import re
from collections import Counter

import pytest

from tests.cli.stored_cup import call, cup
from tests.harness import arena, exported, first_decision, stored, write_bot

__all__ = ["cup"]


@pytest.fixture
def run(tmp_path):
    """Writes a league of short games, and runs it."""

    def write_and_run(league, *options):
        (tmp_path / "cup.yaml").write_text(f"{league}\nround_limit: 1\nisolation: none")
        return arena("run", "cup.yaml", "--out", "out", *options, cwd=tmp_path)

    return write_and_run


def standings(tmp_path):
    return json.loads(arena("standings", tmp_path / "out", "--format", "json").stdout)


def games(tmp_path):
    return {row["game"] for row in exported(tmp_path / "out")}


@pytest.mark.slow
def test_a_newcomer_catches_up_and_a_withdrawal_keeps_the_others_games(run, tmp_path):
    terms = "\nplayers: 2\ngames: 8\nrotate: never"
    run("bots: [greedy, random, green, lurker]" + terms)
    before = games(tmp_path)
    forecast = run("bots: [greedy, random, green, lurker, hoarder]" + terms, "--dry-run").stdout
    notices = run("bots: [greedy, random, green, lurker, hoarder]" + terms).stderr
    assert f"Already played: 8. Still to play: {len(games(tmp_path)) - 8}." in forecast
    counts = Counter(row["bot"] for row in exported(tmp_path / "out"))
    assert before < games(tmp_path)
    assert max(counts.values()) - min(counts.values()) <= 1
    assert f"goes {len(games(tmp_path)) - 8} games over its budget" in notices
    rows = exported(tmp_path / "out")
    kept = games(tmp_path) - {row["game"] for row in rows if row["bot"] == "green"}
    assert (
        "with green (no longer in the league)"
        in run("bots: [greedy, random, lurker, hoarder]" + terms).stderr
    )
    assert kept <= games(tmp_path)
    assert {row["game"] for row in rows} <= {
        game for (game,) in stored(tmp_path / "out", "SELECT id FROM games")
    }


@pytest.mark.slow
def test_changed_settings_are_named_and_never_mixed(run, tmp_path):
    run("bots: [greedy, random]")
    before = games(tmp_path)
    notices = run("bots: [greedy, random]\nclock: {move: 2s}\nlimits: {memory: 2GB}").stderr
    assert "2 stored games with other settings of memory, move" in notices
    assert games(tmp_path).isdisjoint(before)
    assert "All 2 games are already played" in run("bots: [greedy, random]").stderr


def test_fillers_are_unranked_and_a_pin_holds(run, tmp_path):
    run("bots: [green, random]\nplayers: 4\nfill: greedy\npin: {Random: 1000}")
    assert {row["bot"] for row in exported(tmp_path / "out") if row["unranked"] == "1"} == {
        "greedy (fill 1)",
        "greedy (fill 2)",
    }
    ranked = {bot["bot"]: bot["elo"] for bot in standings(tmp_path)["bots"] if bot["rank"]}
    assert (sorted(ranked), ranked["random"]) == (["green", "random"], 1000)


@pytest.mark.slow
def test_a_gauntlet_has_one_challenger_at_every_table(run, tmp_path):
    run("bots: [greedy, random, green, lurker]\ngauntlet: green, lurker\nplayers: 2\nrotate: never")
    tables = stored(
        tmp_path / "out", "SELECT sum(bot IN ('green', 'lurker')) FROM seats GROUP BY game"
    )
    assert tables == [(1,)] * 4


@pytest.mark.slow
def test_one_broken_bot_does_not_stop_a_league_that_needed_it_for_a_full_table(run, tmp_path):
    (tmp_path / "broken").mkdir()
    assert "tables of more than 2" in run("bots: [greedy, random, broken]").stderr
    assert len(games(tmp_path)) == 2


@pytest.mark.slow
def test_a_disqualification_is_published_deletes_nothing_and_can_be_undone(run, tmp_path):
    league, out = "bots: [greedy, random, green]\nplayers: 2", tmp_path / "out"
    run(league)
    before = exported(out)
    assert (
        "Did you mean 'green'?"
        in arena("disqualify", out, "gren", "--reason", "x", status=2).stderr
    )
    assert "a reason takes" in arena("disqualify", out, "green", "--reason", " ", status=2).stderr
    assert (
        "takes 4 games out" in arena("disqualify", out, "Green", "--reason", "It [b]copied").stdout
    )
    for _ in range(2):  # at once, and after the next run
        data = standings(tmp_path)
        assert {bot["bot"] for bot in data["bots"]} == {"greedy", "random"}
        assert re.search(r"disqualified green: It \[b]copied\.", data["notes"][-1])
        renamed = league.replace("green", "{name: GREEN, path: green}")
        assert "Left out as disqualified: GREEN" in run(renamed).stderr
    arena("disqualify", out, "green", "--undo", "--reason", "It did not")
    assert "in no game that counts so far: GREEN" in standings(tmp_path)["notes"][0]
    assert "All 6 games are already played" in run(league).stderr
    assert exported(out) == before


@pytest.mark.slow
def test_annulled_games_are_played_again_and_the_old_ones_are_kept(run, tmp_path):
    (outage := tmp_path / "outage").touch()
    write_bot(tmp_path / "mine", first_decision(f"assert not os.path.exists({str(outage)!r})"))
    league, out = "bots: [greedy, random, mine]\nplayers: 2\nrotate: never", tmp_path / "out"
    run(league)
    before = games(tmp_path)
    faulted = next(row for row in exported(out) if row["bot"] == "mine")
    outage.unlink()
    assert "has no fault" in arena("annul", out, "greedy", "--reason", "x", status=2).stderr
    assert "Annulled 2 games" in arena("annul", out, "mine", "--reason", "A disk failed").stdout
    assert "Fault by mine" in arena("replay", out, faulted["game"]).stdout
    assert "Playing 2 games; already played: 1" in run(league).stderr
    assert games(tmp_path) == before
    assert {row["faults"] for row in exported(out)} == {"0"}
    assert "annulled 2 games with a fault by mine, to be played again: A disk failed" in str(
        standings(tmp_path)["notes"]
    )
    assert "5 games replayed through the rules: 0 failed" in arena("verify", out).stdout
    ((old,), _) = stored(out, "SELECT id FROM games WHERE annulled")
    assert "Fault by mine" in arena("replay", out, old).stdout


@pytest.mark.slow
def test_a_dry_run_shows_the_balance_and_a_budget_for_a_round_robin_of_days(run, tmp_path):
    for number in range(60):
        write_bot(tmp_path / "in" / str(number))
    shown = run("bots: in/*\ngames: 1200", "--dry-run").stdout
    assert re.search(r"Games of a bot +80 +80\nTimes .* 20 +20\nDeals .* 3 +5\n", shown)
    assert "Time, at" in shown
    assert re.search(
        r"1,950,540 games takes .*days.*'games:.\d+'", run("bots: in/*", "--dry-run").stdout, re.S
    )
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
def test_no_entrant_is_missing_from_the_standings(run, tmp_path):
    write_bot(tmp_path / "in/dan")
    (tmp_path / "in/erin.rar").touch()
    run("bots: [greedy, random, in/*]\nplayers: 2\ngames: 1")
    data = standings(tmp_path)
    (idle,) = {"greedy", "random", "dan"} - {bot["bot"] for bot in data["bots"]}
    assert f"Entered, but in no game that counts so far: {idle}." in data["notes"]
    assert [bot["bot"] for bot in data["not_admitted"]] == ["erin.rar"]


@pytest.mark.slow
def test_next_years_league_of_the_same_name_cannot_take_over_the_folder(run, tmp_path):
    run("bots: [greedy, random]")
    (tmp_path / "next").mkdir()
    (tmp_path / "next/cup.yaml").write_text("bots: [greedy, green]")
    refusal = arena("run", "next/cup.yaml", "--out", "out", cwd=tmp_path, status=2).stderr
    assert "holds another league, 'cup' from cup.yaml" in refusal


def test_annul_takes_a_bot_or_a_game_and_is_undone(cup):
    before, reason = call("export", cup).out, "--reason=Why"
    game = before.splitlines()[1].partition(",")[0]
    for arguments, advice in [
        ([], "Give NAME for every game"),
        (["clumsy", "--game=1"], "either a bot's games or one game"),
        (["1"], f"For one game, write --game {game}."),
        (["--game=99"], "no stored game is called '99'"),
        (["greedy", "--undo"], "no annulment for 'greedy' holds"),
    ]:
        done = call("annul", cup, *arguments, reason)
        assert (done.status, advice in done.err) == (2, True), done.err
    for subject, games in ("clumsy", 4), ("--game=1", 1), (f"--game={game}", 1):
        assert call("annul", cup, subject, reason).status == 0
        assert len(call("export", cup).out.splitlines()) == 1 + 2 * (6 - games)
        assert "Restored" in call("annul", cup, subject, "--undo", reason).out
        assert (call("export", cup).out, call("verify", cup).status) == (before, 0)
    notes = json.loads(call("standings", cup, "--format=json").out)["notes"]
    assert [note.partition("organiser ")[2] for note in notes[-6:-2]] == [
        "annulled 4 games with a fault by clumsy, to be played again: Why.",
        "undid the annulment of 4 games with a fault by clumsy: Why.",
        f"annulled game {game}, to be played again: Why.",
        f"undid the annulment of game {game}: Why.",
    ]
