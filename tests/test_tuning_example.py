"""examples/tuning, with far fewer games than its defaults."""

import json
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.harness import ENVIRONMENT, ROOT, arena

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("node"), reason="needs node")]

EXAMPLE = ROOT / "examples/tuning"


def tune(folder, *options):
    pytest.importorskip("optuna")
    command = [sys.executable, folder / "tune.py", "--jobs", "1", *map(str, options)]
    return subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True, timeout=600)


def edited(tmp_path, old, new):
    """A copy of the example, with a change to its bot."""
    copy = shutil.copytree(EXAMPLE, tmp_path / "my example")
    script = copy / "bot/bot.mjs"
    script.write_text(script.read_text().replace(old, new))
    return copy


def test_the_search_finds_a_gain_that_holds_on_fresh_deals(tmp_path):
    """This bot starts by buying too many plants, so that few games can show the gain."""
    copy = edited(tmp_path, 'default: "3"', 'default: "9"')
    done = tune(copy, "--trials", 2, "--games", 10, "--confirm", 40)
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.search(r"On fresh deals: \+\d+ Elo \(likely \+[1-9]", done.stdout)
    bot, *weights = shlex.split(re.search("Best: (.*)", done.stdout)[1])
    assert (bot, len(weights)) == (str(copy / "bot"), 4)


def test_the_weights_in_the_manual_beat_the_defaults():
    weights = re.search(r"`(--margin=.*?)`", (ROOT / "docs/tuning.md").read_text())[1]
    options = "--games", 100, "--seed", "test", "--launch", "in-process", "--format", "json"
    done = arena("compare", f"bot {weights}", "bot", *options, cwd=EXAMPLE)
    result = json.loads(done.stdout)
    assert (result["leader"], result["faults"]) == ("new", [])


def test_a_fault_stops_the_search_and_is_shown(tmp_path):
    done = tune(edited(tmp_path, "runs[0]", "runs[99]"), "--games", 2, "--players", 2)
    assert (done.returncode, done.stdout) == (1, "")
    assert re.search("TypeError.*arena debug", done.stderr, re.S)
