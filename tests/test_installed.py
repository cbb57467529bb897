"""The demo, as someone who installed the package runs it: compiled, and with no compiler."""

import json
import shutil
import subprocess
import sys

import pytest

from powergrid import MAPS
from tests.harness import ENVIRONMENT, ROOT

pytestmark = pytest.mark.slow


def run(*command, cwd, **variables):
    done = subprocess.run(
        command, cwd=cwd, env=ENVIRONMENT | variables, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_demo_runs_in_an_empty_folder(tmp_path, source):
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("needs git and a clone")
    requirement = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run("git", "clone", ROOT, "clone", cwd=tmp_path)
        run(
            sys.executable, "-m", "build", "--outdir", ".", "clone", cwd=tmp_path
        )  # by way of an sdist
        shutil.rmtree(tmp_path / "clone")
        (requirement,) = tmp_path.glob("*.whl")
    run(sys.executable, "-m", "venv", "my env", cwd=tmp_path)
    run("my env/bin/pip", "install", requirement, cwd=tmp_path, CC="/no/compiler")
    arena, empty = tmp_path / "my env/bin/arena", tmp_path / "empty"
    empty.mkdir()

    engine = {"wheel": "compiled with mypyc", "git": "pure Python"}[source]
    assert f"Engine: {engine}" in run(arena, "doctor", cwd=empty)
    shown = run(arena, "run", "demo", cwd=empty)
    standings = "\n".join(line.rstrip() for line in shown.splitlines()[:9])
    assert standings in (ROOT / "README.md").read_text(), "the README shows other standings"
    data = json.loads(run(arena, "standings", "results/demo", "--format", "json", cwd=empty))
    bots = {bot["bot"]: bot for bot in data["bots"]}
    assert [bot["faults"] for bot in bots.values()] == [0] * 6
    assert bots["greedy"]["low"] > bots["random"]["high"]
    assert "120 games replayed through the rules: 0 failed" in run(
        arena, "verify", "results/demo", cwd=empty
    )
    rows = [
        line.split(",") for line in run(arena, "export", "results/demo", cwd=empty).splitlines()[1:]
    ]
    assert {(row[2], row[3]) for row in rows} == {(m, n) for m in MAPS for n in "23456"}
