"""The conformance check must be able to fail."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conformance import traces


@pytest.fixture
def trace(shared):
    return traces.read(shared / "traces/classic.jsonl.gz")[0]


def leaves(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        if isinstance(value[key], dict | list):
            yield from leaves(value[key])
        else:
            yield value, key


def test_any_single_altered_value_fails(trace):
    values = [*leaves(trace["moves"][30]["after"]), *leaves(trace["result"])]
    assert len(values) > 30
    for holder, key in values:
        original = holder[key]
        holder[key] += "x" if isinstance(original, str) else 1
        with pytest.raises(AssertionError, match="recorded"):
            traces.replay(trace)
        holder[key] = original
    traces.replay(trace)


def test_the_traces_option_replays_another_file(trace, tmp_path):
    file = tmp_path / "other games.jsonl"

    def run():
        file.write_text(json.dumps(trace))
        command = [sys.executable, "-m", "pytest", "-q", "tests/conformance", "--traces", file]
        return subprocess.run(
            command, cwd=Path(__file__).parents[1], capture_output=True, text=True
        )

    assert "1 passed" in run().stdout
    trace["moves"][-1]["after"]["fuel_market"]["oil"] += 1
    altered = run()
    assert altered.returncode == 1
    assert f"move {len(trace['moves']) - 1}, after" in altered.stdout
