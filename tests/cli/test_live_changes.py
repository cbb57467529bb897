"""Rulings and submissions while `arena run` is running."""

import sys

import pytest

from tests.cluster.clusters import Run
from tests.harness import (
    arena,
    eventually,
    exported,
    first_decision,
    games_stored,
    processes_named,
    running,
    stored,
    write_bot,
)

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="finds the bots in /proc"),
]


def slow_bot(folder, gate):
    """A bot that waits in each game for as long as `gate` exists."""
    wait = f"while [ -e {gate} ]; do sleep 0.05; done"
    return write_bot(folder, first_decision(f"os.system({wait!r})"))


def change_a_running_league(folder, *options):
    """Each command runs while a game is in progress, so that the run cannot have ended."""
    gate, out = folder / "gate", folder / "results/cup"
    slow_bot(folder / "slow", gate)
    write_bot(folder / "leaver", "name = 'leaver'")
    write_bot(folder / "late", "name = 'late'")
    league = "players: 2\nrotate: never\nround_limit: 1\nisolation: none\nclock: {move: 1h}\n"
    (folder / "cup.yaml").write_text(f"bots: [greedy, random]\n{league}")
    arena("submit", "cup.yaml", "leaver", cwd=folder)
    arena("run", "cup.yaml", cwd=folder)
    (folder / "cup.yaml").write_text(f"bots: [greedy, random, slow]\n{league}")
    gate.touch()
    with running("run", "cup.yaml", *options, cwd=folder) as process:
        run = Run(process, folder)
        eventually(lambda: processes_named(str(gate)))
        ((game,),) = stored(
            out, "SELECT game FROM seats GROUP BY game HAVING sum(bot = 'leaver') = 0"
        )
        said = arena("annul", out, "--game", game, "--reason", "A disk failed").stdout
        assert "follows this at once" in said
        run.says(f"Annulled game {game}")
        arena("withdraw", "cup.yaml", "leaver", cwd=folder)
        run.says("2 stored games with leaver (no longer in the league)")
        arena("submit", "cup.yaml", "late", cwd=folder)
        run.says("Building and starting 1 bot")
        arena("disqualify", out, "slow", "--reason", "It never moves")
        run.ends()
    assert not processes_named(str(gate))
    assert "late joins the league" in run.said
    assert sorted(row["bot"] for row in exported(out)) == sorted(["greedy", "late", "random"] * 2)
    assert games_stored(out) == 6
    assert "6 games replayed through the rules: 0 failed" in arena("verify", out).stdout
    (folder / "cup.yaml").write_text(f"bots: [greedy, random]\n{league}")
    assert "All 3 games are already played" in arena("run", "cup.yaml", cwd=folder).stderr


def test_a_run_follows_each_ruling_and_submission(tmp_path):
    change_a_running_league(tmp_path, "--jobs", 2)


def test_a_late_bot_is_refused_by_a_run_that_has_no_sandbox_for_it(tmp_path):
    (tmp_path / "cup.yaml").write_text("bots: [greedy, random]\ngames: 100000\nround_limit: 1")
    write_bot(tmp_path / "late")
    with running("run", "cup.yaml", "--jobs", 1, cwd=tmp_path, env={"PATH": "/nowhere"}) as process:
        run = Run(process, tmp_path)
        run.says("Playing 100,000 games")
        (tmp_path / "cup.yaml").write_text("round_limit: 1\nisolation: none")
        arena("submit", "cup.yaml", "late", cwd=tmp_path)
        run.says("late is not admitted: submitted bots run in a sandbox")
