"""The tutorial's commands, run as they stand."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.harness import ENVIRONMENT, ROOT


@pytest.mark.slow
@pytest.mark.sandbox
def test_the_tutorial_leads_from_nothing_to_a_rated_bot(tmp_path):
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.S)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    shown = []
    for block in blocks:
        done = subprocess.run(
            ["sh", "-ec", block],
            cwd=tmp_path,
            env={**ENVIRONMENT, "PATH": path},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        shown.append(done.stdout)
    played, _, checked, compared, entered, debugged = shown
    assert "Result after" in played
    assert len({file.read_text() for file in tmp_path.glob("mybot*/strategy.py")}) == 2
    assert checked.endswith("Passed.\n")
    assert compared.startswith("Inconclusive")
    assert re.search("mybot is entered in cup.*cup: 3 games", entered, re.S)
    assert "That is legal" in debugged
