"""Whatever stops a run, nothing is lost, nothing counts twice and nothing is left running."""

import os
import shlex
import signal
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from arena.host.confine.cgroups import CgroupTree
from arena.host.janitor import sweep
from tests.cli.conftest import LEAGUE
from tests.harness import (
    ARENA,
    ENVIRONMENT,
    arena,
    descendants,
    eventually,
    exported,
    first_decision,
    games_stored,
    is_running,
    processes_named,
    running,
    write_bot,
)

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds the bots in /proc")

ONE_GAME = "bots: [greedy, mine]\ngames: 1\nround_limit: 1\n"
ISOLATIONS = [
    pytest.param("none", marks=pytest.mark.slow),
    pytest.param("sandbox", marks=pytest.mark.sandbox),
]


def thinker(tmp_path, settings, seconds=600):
    """A league whose bot thinks in a child process. Returns the word that this is known by."""
    word = uuid.uuid4().hex
    write_bot(tmp_path / "mine", first_decision(f"os.system('sleep {seconds}; : {word}')"))
    (tmp_path / "cup.yaml").write_text(ONE_GAME + settings)
    return word


@pytest.fixture
def temporary():
    """A TMPDIR that is short enough to hold sockets."""
    with tempfile.TemporaryDirectory() as name:
        yield Path(name)


def leftovers(temporary, names):
    cgroups = [
        folder for name in names for folder in CgroupTree.plan(name).folders() if folder.exists()
    ]
    return [*temporary.glob("arena-*"), *cgroups]


def signal_all(pids, number):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)


@pytest.mark.parametrize("isolation", ISOLATIONS)
@pytest.mark.parametrize(
    "number",
    [
        signal.SIGINT,
        *(pytest.param(n, marks=pytest.mark.slow) for n in (signal.SIGTERM, signal.SIGKILL)),
    ],
)
def test_a_signal_during_a_long_think_leaves_nothing(tmp_path, temporary, number, isolation):
    word = thinker(tmp_path, f"clock: {{move: 1h}}\nisolation: {isolation}")
    with running(
        "run", "cup.yaml", "--jobs", 1, cwd=tmp_path, env={"TMPDIR": str(temporary)}
    ) as run:
        eventually(lambda: processes_named(word))
        if (number, isolation) == (signal.SIGINT, "none"):
            second = arena("run", "cup.yaml", cwd=tmp_path, status=2)
            assert "another run is writing to this folder" in second.stderr
            assert "0 games so far" in arena("standings", tmp_path / "results/cup").stdout
        family, names = descendants(run.pid), [path.name for path in temporary.glob("arena-*")]
        run.send_signal(number)
        errors = run.communicate(timeout=60)[1]
    eventually(lambda: not any(map(is_running, family)))
    assert (len(names), leftovers(temporary, names), "Traceback" in errors) == (2, [], False)
    assert exported(tmp_path / "results/cup") == []
    if number != signal.SIGKILL:
        assert (run.returncode, "the same command carries on" in errors) == (128 + number, True)


@pytest.mark.slow
@pytest.mark.sandbox
def test_with_even_its_janitors_killed_no_bot_survives_and_the_next_run_sweeps_up(
    tmp_path, temporary
):
    word, env = thinker(tmp_path, "clock: {move: 1h}"), {"TMPDIR": str(temporary)}
    with running("run", "cup.yaml", cwd=tmp_path, env=env) as run:
        eventually(lambda: processes_named(word))
        family, names = descendants(run.pid), [path.name for path in temporary.glob("arena-*")]
        signal_all(set(family) & set(processes_named("arena.host.janitor")), signal.SIGKILL)
        workers = set(family) & set(processes_named("arena.workers.process"))
        signal_all([run.pid, *workers], signal.SIGSTOP)
        signal_all([run.pid, *workers], signal.SIGKILL)
    eventually(lambda: not processes_named(word))
    assert leftovers(temporary, names) != []
    arena("play", "greedy", "random", "--round-limit", 1, env=env)
    eventually(lambda: not leftovers(temporary, names))


@pytest.mark.slow
@pytest.mark.parametrize("isolation", ISOLATIONS)
def test_a_killed_worker_takes_its_bots_with_it_and_its_game_is_played_again(tmp_path, isolation):
    word = thinker(tmp_path, f"clock: {{move: 1h}}\nisolation: {isolation}", seconds=2)
    with running("run", "cup.yaml", "--jobs", 1, cwd=tmp_path) as run:
        eventually(lambda: processes_named(word))
        (worker,) = set(descendants(run.pid)) & set(processes_named("arena.workers.process"))
        family = descendants(worker)
        os.kill(worker, signal.SIGKILL)
        shown, errors = run.communicate(timeout=120)
    assert not any(map(is_running, family))
    assert (run.returncode, "will be played again: a worker ended" in errors) == (0, True)
    assert "Played again after a fault of the host, not of a bot: 1 game" in shown
    assert [row["faults"] for row in exported(tmp_path / "results/cup")] == ["0", "0"]


@pytest.mark.slow
def test_a_worker_whose_janitor_was_killed_is_not_swept_up_but_replaced(tmp_path, temporary):
    word, env = thinker(tmp_path, "isolation: none", seconds=1), {"TMPDIR": str(temporary)}
    (tmp_path / "cup.yaml").write_text(ONE_GAME.replace("games: 1", "games: 2") + "isolation: none")
    with running("run", "cup.yaml", "--jobs", 1, cwd=tmp_path, env=env) as run:
        eventually(lambda: processes_named(word))
        (worker,) = set(descendants(run.pid)) & set(processes_named("arena.workers.process"))
        (janitor,) = set(descendants(worker)) & set(processes_named("arena.host.janitor"))
        os.kill(janitor, signal.SIGKILL)
        eventually(lambda: not is_running(janitor))
        sweep(temporary)  # as any other run does when it starts
        errors = run.communicate(timeout=120)[1]
    assert (run.returncode, errors.count("will be played again")) == (0, 1)
    assert [row["faults"] for row in exported(tmp_path / "results/cup")] == ["0"] * 4


@pytest.mark.slow
def test_a_suspended_host_costs_no_bot_a_timeout(tmp_path):
    word = thinker(tmp_path, "clock: {move: 1s, bank: 0, grace: 0.1s}\nisolation: none", 0.5)
    with running("run", "cup.yaml", "--jobs", 1, cwd=tmp_path) as run:
        eventually(lambda: processes_named(word))
        signal_all(family := descendants(run.pid), signal.SIGSTOP)
        time.sleep(3)
        signal_all(family, signal.SIGCONT)
        errors = run.communicate(timeout=120)[1]
    assert (run.returncode, "the host was overloaded or suspended" in errors) == (0, True)
    assert [row["faults"] for row in exported(tmp_path / "results/cup")] == ["0", "0"]


@pytest.mark.slow
def test_a_game_that_runs_out_of_retries_stays_unplayed_until_the_next_run(tmp_path):
    (broken := tmp_path / "the host is broken").touch()
    action = f"""
        parent = os.getppid()
        is_worker = "arena.workers.process" in open(f"/proc/{{parent}}/cmdline").read()
        if is_worker and os.path.exists({str(broken)!r}):
            os.kill(parent, signal.SIGKILL)
    """
    write_bot(tmp_path / "mine", first_decision(action), "run: exec python bot.py")
    (tmp_path / "cup.yaml").write_text(ONE_GAME + "isolation: none")
    done = arena("run", "cup.yaml", cwd=tmp_path, status=1)
    assert done.stderr.count("will be played again") == 3
    assert "Left unplayed: 1 game, since a worker ended" in done.stdout
    assert exported(tmp_path / "results/cup") == []
    broken.unlink()
    assert "Left unplayed" not in arena("run", "cup.yaml", cwd=tmp_path).stdout
    assert len(exported(tmp_path / "results/cup")) == 2


@pytest.mark.slow
@pytest.mark.sandbox
def test_after_a_full_disk_the_same_command_carries_on(finished, tmp_path):
    (tmp_path / "cup.yaml").write_text(LEAGUE)
    (disk := tmp_path / "disk").mkdir()
    command = shlex.join(ARENA)
    script = f"""
        head -c 3600000 /dev/zero >disk/other
        {command} run cup.yaml --out disk/cup; echo "status $?" >&2
        rm disk/other
        {command} run cup.yaml --out disk/cup && {command} export disk/cup >export.csv
    """
    small = ["bwrap", "--dev-bind", "/", "/", "--size", "4000000", "--tmpfs", disk]
    done = subprocess.run(
        [*small, "sh", "-c", script], cwd=tmp_path, env=ENVIRONMENT, capture_output=True, text=True
    )
    assert (
        "disk is full). Finished games are kept: the same command carries on.\nstatus 1"
        in done.stderr
    )
    assert "; already played: " in done.stderr
    assert (tmp_path / "export.csv").read_text() == arena(
        "export", finished[0] / "results/cup"
    ).stdout


@pytest.mark.slow
def test_a_league_killed_at_random_moments_exports_the_same_rows(tmp_path):
    kills = 20
    games, out, draw = 6 * kills + 12, tmp_path / "killed", Random(kills)
    league = f"bots: [greedy, random, green, lurker]\nplayers: 2-4\nseed: 3\ngames: {games}"
    (tmp_path / "cup.yaml").write_text(f"{league}\nround_limit: 3")

    for kill in range(kills):
        with running("run", "cup.yaml", "--out", out, cwd=tmp_path) as run:
            if kill % 4:  # else while it is still setting up
                before = games_stored(out)
                eventually(lambda before=before: games_stored(out) > before)
            time.sleep(draw.uniform(0, 0.08 if kill % 4 else 1.0))
            workers = set(descendants(run.pid)) & set(processes_named("arena.workers.process"))
            signal_all([run.pid, *(workers if draw.random() < 0.5 else [])], signal.SIGKILL)
            assert run.wait() == -signal.SIGKILL
    assert 0 < games_stored(out) < games
    arena("run", "cup.yaml", "--out", out, cwd=tmp_path)
    arena("run", "cup.yaml", "--out", "whole", cwd=tmp_path)
    assert exported(out) == exported(tmp_path / "whole")
    assert games_stored(out) == games
