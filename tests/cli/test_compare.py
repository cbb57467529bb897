"""`arena compare`."""

import json
import re

import pytest

from tests.harness import arena, write_bot

QUICK = ("--players", 2, "--seed", 1)


@pytest.mark.slow
def test_a_better_bot_is_stronger_and_the_test_stops_there():
    done = arena("compare", "greedy", "random", *QUICK)
    assert "Stronger: greedy is stronger than random." in done.stdout
    assert re.search(
        r"Difference: \+\d{3} Elo \(likely \+\d+ to \+\d+\), from 40 games", done.stdout
    )
    assert re.search(r"not stronger \[-*#-*] stronger", done.stderr)


@pytest.mark.slow
def test_a_bot_is_not_stronger_than_itself_since_deals_are_paired(tmp_path):
    (tmp_path / "short.yaml").write_text("round_limit: 2\nplayers: 2-3\nmaps: [usa, europe]")
    options = "--league", tmp_path / "short.yaml", "--gain", 100, "--opponents", "green,lurker"
    data = json.loads(arena("compare", "greedy", "greedy", *options, "--format", "json").stdout)
    assert (data["verdict"], data["elo"], data["games"]) == ("not stronger", 0, 40)


def test_it_gives_up_at_the_limit_and_tells_of_faults(tmp_path):
    new = write_bot(tmp_path / "new", "def buy(self, view, options): 1 / 0")
    shown = arena("compare", new, "greedy", *QUICK, "--max-games", 3).stdout
    assert re.search(
        "Inconclusive.*from 2 games.*had 2 faults.*ZeroDivisionError", " ".join(shown.split())
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--maps", "germny"), "Did you mean 'germany'?"),
        (("--players", 7), "from 2 to 6"),
        ((), "does not start"),
    ],
)
def test_bad_input_is_refused_before_any_game(tmp_path, arguments, message):
    dead = write_bot(tmp_path / "dead", manifest="run: exit 1")
    assert message in arena("compare", dead, "greedy", *arguments, status=2).stderr


@pytest.mark.slow
def test_the_verdict_is_the_same_however_bots_are_launched(tmp_path):
    (tmp_path / "short.yaml").write_text("round_limit: 3\nplayers: 2")
    options = "--league", tmp_path / "short.yaml", "--seed", 1, "--max-games", 8, "--format", "json"
    fresh, *others = (
        json.loads(arena("compare", "green", "random", *options, "--launch", launch).stdout)
        for launch in ("fresh", "reuse", "in-process")
    )
    assert (fresh["games"], others) == (8, [fresh, fresh])
