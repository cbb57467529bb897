"""Whichever process of a cluster is lost, no game is lost or counted twice, and no bot is left."""

import os
import signal

import pytest

from tests.cluster.clusters import IMPATIENT, Gated, open_cluster, run_on
from tests.harness import (
    arena,
    descendants,
    eventually,
    exported,
    is_running,
    stored,
)

pytestmark = pytest.mark.slow


def test_with_a_worker_killed_mid_league_the_export_equals_a_local_runs(cluster, tmp_path):
    builds = tmp_path / "builds"
    league = Gated(tmp_path, 6, f"build: echo $TMPDIR >>{builds}\nrun: python bot.py\n")
    first, second = cluster.add("first"), cluster.add("second")
    league.shut()
    with run_on(cluster, tmp_path) as run:
        eventually(lambda: league.waiting(first) and league.waiting(second))
        for worker in (first, second):
            league.release(worker)
        eventually(lambda: set(run.workers()) == {"first", "second"})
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
    assert len(run.workers()) == 6
    assert list(cluster.folder.rglob("results.sqlite")) == []
    arena("run", "cup.yaml", "--out", "local", cwd=tmp_path)
    assert exported(run.results) == exported(tmp_path / "local")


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


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "hung"])
def test_after_the_scheduler_is_lost_the_league_is_finished_locally(tmp_path, number):
    league = Gated(tmp_path, 3)
    league.shut()
    with open_cluster() as cluster:
        worker = cluster.add("worker")
        with run_on(cluster, tmp_path, env=IMPATIENT) as run:
            eventually(lambda: league.waiting(worker))
            league.release(worker)
            eventually(lambda: run.workers() and league.waiting(worker))
            family = descendants(worker.pid)
            cluster.scheduler.send_signal(number)
            run.ends(1)
        cluster.scheduler.send_signal(signal.SIGCONT)
        eventually(lambda: not any(map(is_running, family)))
    assert "no longer answers). Finished games are kept: the same command carries on" in run.said
    league.open()
    assert "already played: 1" in arena("run", "cup.yaml", cwd=tmp_path).stderr
    assert run.workers() == ["worker", None, None]
