"""Whichever process of a cluster is lost, no game is lost or counted twice, and no bot is left."""

import os
import signal
import uuid

import pytest

from tests.cluster.clusters import run_on
from tests.harness import (
    arena,
    descendants,
    eventually,
    exported,
    first_decision,
    is_running,
    processes_named,
    stored,
    write_bot,
)

IMPATIENT = {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "4s"}


class Gated:
    """A league with a bot that waits in each game, in a child process, while the gate is shut."""

    def __init__(self, folder, games, manifest="run: python bot.py\n"):
        self._word, self._gate = uuid.uuid4().hex, folder / "gate"
        wait = f"while [ -e {self._gate} ]; do sleep 0.05; done; : {self._word}"
        write_bot(folder / "mine", first_decision(f"os.system({wait!r})"), manifest)
        (folder / "cup.yaml").write_text(
            f"bots: [greedy, random, mine]\nplayers: 3\ngames: {games}\nround_limit: 2\nseed: 1\n"
            "clock: {move: 1h}\nisolation: none\n"
        )
        self.shut = self._gate.touch
        self.open = self._gate.unlink

    def waiting(self, worker):
        return set(processes_named(self._word)) & set(descendants(worker.pid))


def test_with_a_worker_killed_mid_league_the_export_equals_a_local_runs(cluster, tmp_path):
    builds = tmp_path / "builds"
    league = Gated(tmp_path, 10, f"build: echo $TMPDIR >>{builds}\nrun: python bot.py\n")
    first, second = cluster.add("first"), cluster.add("second")
    league.shut()
    with run_on(cluster, tmp_path) as run:
        eventually(lambda: league.waiting(first) and league.waiting(second))
        league.open()
        eventually(lambda: set(run.workers()) == {"first", "second"})
        league.shut()
        eventually(lambda: league.waiting(first))
        family = descendants(first.pid)
        first.kill()
        eventually(lambda: not any(map(is_running, family)))
        league.open()
        run.ends()
    assert run.said.count("will be played again: worker first was lost") == 1
    assert sorted(builds.read_text().split()) == [str(cluster.folder / n) for n in cluster.workers]
    ((replayed,),) = stored(run.results, "SELECT game FROM voids")
    assert "Played on worker second." in arena("replay", run.results, replayed).stdout
    assert len(run.workers()) == 10
    assert list(cluster.folder.rglob("results.sqlite")) == []
    arena("run", "cup.yaml", "--out", "local", cwd=tmp_path)
    assert exported(run.results) == exported(tmp_path / "local")


@pytest.mark.slow
def test_a_worker_that_hangs_costs_a_replay_and_is_taken_back_when_it_wakes(cluster, tmp_path):
    league, worker = Gated(tmp_path, 2), cluster.add("drowsy")
    league.shut()
    with run_on(cluster, tmp_path, env=IMPATIENT) as run:
        eventually(lambda: league.waiting(worker))
        family = descendants(worker.pid)
        worker.send_signal(signal.SIGSTOP)
        run.says("Worker drowsy is lost: it was silent for 4 s")
        run.says("Game 1 will be played again")
        run.says("Waiting for a worker")
        worker.send_signal(signal.SIGCONT)
        eventually(lambda: not any(map(is_running, family)))
        league.open()
        run.ends()
    assert [row["faults"] for row in exported(run.results)] == ["0"] * 6


@pytest.mark.slow
def test_a_stopped_or_killed_coordinator_leaves_nothing_on_a_worker(cluster, tmp_path):
    league, worker = Gated(tmp_path, 1), cluster.add("worker")
    league.shut()
    for number, status in ((signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)):
        with run_on(cluster, tmp_path) as run:
            eventually(lambda: league.waiting(worker))
            family = descendants(worker.pid)
            os.kill(run.process.pid, number)
            run.ends(status)
        eventually(lambda family=family: not any(map(is_running, family)))
        assert list((cluster.folder / "worker").glob("arena-*")) == []
    assert worker.poll() is None


@pytest.mark.slow
def test_after_the_scheduler_is_lost_the_league_is_finished_locally(cluster, tmp_path):
    league, worker = Gated(tmp_path, 6), cluster.add("worker")
    with run_on(cluster, tmp_path, env=IMPATIENT) as run:
        eventually(run.workers)
        league.shut()
        eventually(lambda: league.waiting(worker))
        family = descendants(worker.pid)
        cluster.scheduler.kill()
        run.ends(1)
    assert "no longer answers). Finished games are kept: the same command carries on" in run.said
    eventually(lambda: not any(map(is_running, family)))
    league.open()
    kept = len(run.workers())
    assert f"already played: {kept}" in arena("run", "cup.yaml", cwd=tmp_path).stderr
    assert run.workers() == ["worker"] * kept + [None] * (6 - kept)
