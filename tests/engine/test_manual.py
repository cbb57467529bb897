"""The manual's examples run as printed."""

import doctest
from pathlib import Path

MANUAL = Path(__file__).resolve().parents[2] / "docs" / "engine.md"


def test_the_examples_in_the_manual():
    outcome = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert outcome.failed == 0
    assert outcome.attempted == MANUAL.read_text(encoding="utf-8").count("\n>>> ") > 0
