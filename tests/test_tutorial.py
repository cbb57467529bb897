"""The tutorial, followed as it stands, and the primer's figures."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from powergrid import Game, Setup
from tests import tutorial
from tests.harness import ENVIRONMENT, ROOT

PRIMER = (ROOT / "docs/primer.md").read_text()


def run(commands, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    variables = {**ENVIRONMENT, "PATH": path}
    done = subprocess.run(
        ["sh", "-ec", commands], cwd=folder, env=variables, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.slow
@pytest.mark.sandbox
def test_the_tutorial_leads_from_nothing_to_a_bot_that_beats_greedy(tmp_path):
    shown = []
    for language, block in tutorial.blocks():
        if language == "python":
            block.apply(tmp_path / "mybot")
        elif language == "sh":
            shown.append(run(block, tmp_path))
        else:
            assert " ".join(block.split()) in " ".join(shown[-1].split())
    verdicts = r"^Stronger: mybot is stronger than (\w+)\.\nDifference: \S+ Elo \(likely \+[1-9]"
    assert re.findall(verdicts, "".join(shown), re.M) == ["kit", "second", "third", "greedy"]
    assert "Result after" in shown[0]
    assert any(output.endswith("Passed.\n") for output in shown)
    assert re.search("mybot is entered in cup.*cup: 3 games", shown[-1], re.S)


def rules_of(map_id):
    return Game(Setup.deal(map_id, 4, 1)).view(0).rules


@pytest.mark.parametrize(
    ("map_id", "heading"),
    [
        ("germany", "Germany and USA"),
        ("usa", "Germany and USA"),
        ("europe", "Europe and North America"),
        ("north-america", "Europe and North America"),
    ],
)
def test_the_primer_lists_the_engines_plants(map_id, heading):
    table = PRIMER.partition(f"### {heading}\n\n")[2].partition("\n\n")[0]
    listed = [
        (int(number), fuel.lower(), int(burns), int(powers))
        for fuel, plants in re.findall(r"^\| (.+) \| (.+) \|$", table, re.M)
        for number, burns, powers in re.findall(r"\*\*(\d+)\*\* (\d)→(\d)", plants)
    ]
    assert sorted(listed) == [
        (plant.number, " or ".join(map(str, plant.fuels)) or "none", plant.burns, plant.powers)
        for plant in rules_of(map_id).plants
    ]


@pytest.mark.parametrize("map_id", ["germany", "usa"])
def test_the_primer_has_the_engines_figures(map_id):
    rules = rules_of(map_id)
    cities, incomes = (
        [int(cell) for cell in re.search(rf"^\| {row} \|(.*)\|$", PRIMER, re.M)[1].split("|")]
        for row in ("Cities powered", "Income")
    )
    assert incomes == list(map(rules.income, cities))
    for phrase in (
        f"starts with {rules.starting_money} Elektro",
        f"at most {rules.plant_limit} plants",
        "costs {}, the second {} and the third {},".format(*rules.slot_costs),
        f"Step 2 | When a network has {rules.step2_cities} cities",
        f"The end | When a network has {rules.end_cities} cities",
    ):
        assert phrase in PRIMER
