"""The manual's examples run as printed."""

import doctest
from pathlib import Path

import pytest


@pytest.mark.parametrize("name", ["engine.md", "bots.md"])
def test_the_examples_in_the_manual(name):
    page = Path(__file__).resolve().parents[2] / "docs" / name
    outcome = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert outcome.failed == 0
    assert outcome.attempted == page.read_text(encoding="utf-8").count("\n>>> ") > 0
