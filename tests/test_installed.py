"""The demo, as someone who installed the package runs it: compiled, and with no compiler."""

import json
import shutil
import subprocess
import sys

import pytest

from powergrid import MAPS
from tests.harness import ENVIRONMENT, ROOT, eventually, games_stored, running

pytestmark = pytest.mark.slow


def run(*command, cwd, **variables):
    done = subprocess.run(
        command, cwd=cwd, env=ENVIRONMENT | variables, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(requirement, environment, engine):
    run(sys.executable, "-m", "venv", environment, cwd=ROOT)
    run("bin/pip", "install", requirement, cwd=environment, CC="/no/compiler")
    assert f"Engine: {engine}" in run("bin/arena", "doctor", cwd=environment)
    return environment / "bin/arena"


def test_the_demo_begun_with_no_compiler_is_finished_from_a_wheel(tmp_path):
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("needs git and a clone")
    (empty := tmp_path / "empty").mkdir()
    pure = install(f"git+{ROOT.as_uri()}", tmp_path / "pure env", "pure Python")
    with running("run", "demo", cwd=empty, command=[pure]) as begun:
        eventually(lambda: games_stored(empty / "results/demo") >= 20)
        begun.terminate()
        assert "the same command carries on" in begun.communicate(timeout=60)[1]

    run("git", "clone", ROOT, "clone", cwd=tmp_path)
    # By way of an sdist. Optimising would triple the wait, and every other test runs that build.
    run(sys.executable, "-m", "build", "--outdir", ".", "clone", cwd=tmp_path, MYPYC_OPT_LEVEL="0")
    shutil.rmtree(tmp_path / "clone")
    (wheel,) = tmp_path.glob("*.whl")
    arena = install(wheel, tmp_path / "my env", "compiled with mypyc")
    shown = run(arena, "run", "demo", cwd=empty)
    standings = "\n".join(line.rstrip() for line in shown.splitlines()[:9])
    assert standings in (ROOT / "README.md").read_text(), "the README shows other standings"
    data = json.loads(run(arena, "standings", "results/demo", "--format", "json", cwd=empty))
    bots = {bot["bot"]: bot for bot in data["bots"]}
    assert [bot["faults"] for bot in bots.values()] == [0] * 6
    assert bots["greedy"]["low"] > bots["random"]["high"]
    assert "120 games replayed through the rules: 0 failed" in run(
        pure, "verify", "results/demo", cwd=empty
    )
    rows = [
        line.split(",") for line in run(arena, "export", "results/demo", cwd=empty).splitlines()[1:]
    ]
    assert {(row[2], row[3]) for row in rows} == {(m, n) for m in MAPS for n in "23456"}
