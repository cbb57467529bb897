"""The manual's examples run as printed."""

import doctest
import re
from pathlib import Path

import pytest

import powergrid
from powergrid import events


@pytest.mark.parametrize("name", ["engine.md", "bots.md", "data.md", "rl.md", "simulator.md"])
def test_the_examples_in_the_manual(name):
    page = Path(__file__).resolve().parents[2] / "docs" / name
    outcome = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert outcome.failed == 0
    assert outcome.attempted == page.read_text(encoding="utf-8").count("\n>>> ") > 0


def test_the_manual_names_the_fields_of_moves_and_events_as_they_are():
    page = (Path(__file__).resolve().parents[2] / "docs/engine.md").read_text(encoding="utf-8")
    tables = "\n".join(line for line in page.splitlines() if line.startswith("|"))
    shown = re.findall(r"`([A-Z]\w+)\(([\w, ]*)\)`", tables)
    kinds = {kind.__name__: kind for kind in (*powergrid.Move.__args__, *events.Event.__args__)}
    assert {*shown} == {(name, ", ".join(kind.__match_args__)) for name, kind in kinds.items()}
