import re
import shutil
import subprocess

import pytest

from tests.harness import ARENA, ROOT, arena, write_bot


def test_the_manuals_first_bot_plays_and_beats_random(tmp_path):
    page = (ROOT / "docs/bots.md").read_text()
    (tmp_path / "mybot").mkdir()
    script, manifest = (
        re.search(f"```{kind}\n(.*?)```", page, re.S)[1] for kind in ("python", "yaml")
    )
    (tmp_path / "mybot/bot.py").write_text(script)
    (tmp_path / "mybot/bot.yaml").write_text(manifest)
    assert len(script.splitlines()) <= 20
    command = ["play", "mybot", "greedy", "random", "--seed", 1]
    told = arena(*command, cwd=tmp_path).stdout
    assert "Fault by" not in told
    assert re.search(r"Result after.*mybot.*random", told, re.S)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["bot.py", "bot.yaml", "mybot"]


@pytest.mark.slow
def test_a_game_can_be_played_again_from_the_seed_that_it_prints():
    bots = ["random", "greedy", "greedy", "--map", "USA"]
    told = arena("play", *bots).stdout
    assert arena("play", *bots, "--seed", re.search(r"--seed (\d+)", told)[1]).stdout == told
    told = arena("play", *bots, "--seed", 1).stdout  # in a few deals, that seat never opens a lot
    for words in ("USA: ", "greedy (seat 2) offers plant", "builds in", "Step 2 begins", "earns"):
        assert words in told


def test_a_fault_is_told_in_place_and_prints_go_to_stderr(tmp_path):
    body = "def offer(self, view, options): print('thinking'); return Offer(3, 99)"
    done = arena("play", write_bot(tmp_path / "my bot", body), "greedy", "--seed", 1)
    assert re.search(r"Fault by my bot at move \d+: illegal move. .*99", done.stdout)
    assert re.search(
        r"my bot's stand-in.*my bot \(forfeit\).*99.*\| thinking\n$", done.stdout, re.S
    )
    assert re.search(r"Slowest +Bank left", done.stderr)
    assert "my bot | thinking\n" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["greedy"], "2 to 6 bots, and you named 1"),
        (["greedy"] * 7, "2 to 6 bots, and you named 7"),
        (["greedy", "radnom"], "Did you mean 'random'?"),
        (["greedy", "random", "--map", "us"], "Did you mean 'usa'?"),
        (["greedy", "bot/bot.py"], "Give the folder"),
        (["greedy", "bot"], "bot/bot.yaml, line 2: unknown key 'rum'. Did you mean 'run'?"),
    ],
)
def test_bad_input(tmp_path, arguments, message):
    write_bot(tmp_path / "bot", manifest="name: x\nrum: python bot.py")
    done = arena("play", *arguments, cwd=tmp_path, status=2)
    assert (message in done.stderr, "Traceback" in done.stderr, done.stdout) == (True, False, "")


@pytest.mark.slow
def test_a_reader_that_stops_early_gets_no_traceback():
    command = [*ARENA, "play", "greedy", "random"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as play:
        play.stdout.close()
        assert play.stderr.read() == b""


def test_a_copied_bot_goes_by_its_folder_beside_the_original(tmp_path):
    shutil.copytree(ROOT / "sample_bots/greedy", tmp_path / "mybot")
    assert "clockwise: mybot, greedy\n" in arena("play", "mybot", "greedy", cwd=tmp_path).stdout


@pytest.mark.parametrize(
    ("command", "hint"),
    [
        (["play", "humna", "greedy"], "Did you mean 'human'?"),
        (["play", "greedy", "--weight", "1", "random"], 'in quotes: "mybot --fast"'),
        (["compare", "greedy", "--weight", "1", "random"], 'in quotes: "mybot --fast"'),
    ],
)
def test_a_likely_slip_gets_its_fix(command, hint):
    assert hint in " ".join(arena(*command, status=2).stderr.split())
