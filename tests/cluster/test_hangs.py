"""However a worker hangs, the run says so and finishes elsewhere, and no bot is blamed."""

import signal
import time
from contextlib import contextmanager

import pytest

from tests.cluster.clusters import IMPATIENT, Gated, run_on, send_all
from tests.harness import (
    ENVIRONMENT,
    arena,
    descendants,
    eventually,
    exported,
    is_running,
    processes_named,
    write_bot,
)

pytestmark = pytest.mark.slow


def below(worker, module):
    """The worker's own processes that run this module."""
    return set(processes_named(module)) & set(descendants(worker.pid))


@contextmanager
def stopped(*pids):
    send_all(pids, signal.SIGSTOP)
    try:
        yield
    finally:
        send_all(pids, signal.SIGCONT)


def in_its_agent(folder, code):
    """The variables of a worker whose agents run this line first."""
    (folder / "site").mkdir()
    (folder / "site/sitecustomize.py").write_text(
        f"import sys\nif sys.orig_argv[-1].endswith('agent_main'): {code}\n"
    )
    return {"PYTHONPATH": f"{folder / 'site'}:{ENVIRONMENT.get('PYTHONPATH', '')}".rstrip(":")}


def test_a_worker_that_hangs_costs_a_replay_and_is_taken_back_when_it_wakes(cluster, tmp_path):
    league, worker = Gated(tmp_path, 1), cluster.add("drowsy")
    league.shut()
    with run_on(cluster, tmp_path, env=IMPATIENT) as run:
        eventually(lambda: league.waiting(worker))
        family = descendants(worker.pid)
        with stopped(worker.pid):
            run.says("Worker drowsy is lost: it was silent for 4 s")
            run.says("Game 1 will be played again")
            run.says("Waiting for a worker")
        eventually(lambda: not any(map(is_running, family)))
        league.open()
        run.ends()
    assert [row["faults"] for row in exported(run.results)] == ["0"] * 3


def test_games_go_elsewhere_whichever_part_of_a_worker_hangs(cluster, client, tmp_path):
    league = Gated(tmp_path, 6)
    steady, drowsy = cluster.add("steady"), cluster.add("drowsy")
    league.shut()
    with run_on(cluster, tmp_path, env=IMPATIENT) as run:
        eventually(lambda: league.waiting(steady))
        for parts in (
            lambda: below(drowsy, "agent_main"),
            lambda: [drowsy.pid, *descendants(drowsy.pid)],
        ):
            eventually(lambda: league.waiting(drowsy))
            family, losses = descendants(drowsy.pid), run.said.count("worker drowsy was lost")
            with stopped(*parts()):
                run.says("will be played again: worker drowsy was lost", losses + 1)
            eventually(lambda family=family: not any(map(is_running, family)))
        # Another client's task takes the only thread, while the worker still answers every call.
        eventually(lambda: league.waiting(drowsy))
        blocker = client.submit(time.sleep, 3600, workers=["drowsy"])
        eventually(lambda: any(blocker.key in keys for keys in client.processing().values()))
        league.release(drowsy)
        run.says("Worker drowsy is lost: Dask has not started a task there, or brought back")
        league.open()
        run.ends()
    assert sorted(run.workers()) == ["drowsy"] + ["steady"] * 5
    arena("run", "cup.yaml", "--out", "local", cwd=tmp_path)
    assert exported(run.results) == exported(tmp_path / "local")


@pytest.mark.parametrize("module", ["arena.workers.process", "arena.host.fork_server"])
def test_a_referee_that_hangs_on_a_worker_is_replaced_there(cluster, tmp_path, module):
    league = Gated(tmp_path, 2)
    sooner = "import arena.workers.process; arena.workers.process.SILENT_SECONDS = 7"
    worker = cluster.add("worker", env=in_its_agent(tmp_path, sooner))
    league.shut()
    with run_on(cluster, tmp_path) as run:
        eventually(lambda: league.waiting(worker))
        (referee,) = below(worker, "arena.workers.process")
        # The fork server's copies of itself have its name, and are further down.
        hung = next(pid for pid in descendants(worker.pid) if pid in below(worker, module))
        with stopped(hung):
            league.open()
            run.ends()
            assert not is_running(referee)
    assert "will be played again: on worker worker, a worker was silent" in run.said
    assert [row["faults"] for row in exported(run.results)] == ["0"] * 6


def test_a_bot_is_not_refused_for_a_worker_that_hangs_in_its_build(cluster, tmp_path):
    build = f'build: test -z "$SLOW" || {{ touch {tmp_path}/building; sleep 600; }}'
    Gated(tmp_path, 1, f"{build}\nrun: python bot.py\n")
    drowsy = cluster.add("drowsy", env={"SLOW": "yes"})
    with run_on(cluster, tmp_path, env=IMPATIENT) as run:
        eventually((tmp_path / "building").exists)
        with stopped(drowsy.pid, *descendants(drowsy.pid)):
            run.says("Worker drowsy is lost: it was silent")
            cluster.add("steady", env={"ARENA_CACHE": str(cluster.folder / "drowsy/cache")})
            run.ends()
    assert (run.workers(), "not admitted" in run.said) == (["steady"], False)
    assert [row["faults"] for row in exported(run.results)] == ["0"] * 3


def test_a_worker_that_answers_but_never_finishes_admission_is_given_up(cluster, tmp_path):
    write_bot(
        tmp_path / "typo", manifest="rnu: x"
    )  # it is refused only once every worker has tried
    (tmp_path / "cup.yaml").write_text(
        "bots: [greedy, random, typo]\nplayers: 2\ngames: 1\nround_limit: 1\nisolation: none\n"
        "build: {time: 1s}\nclock: {startup: 3s}\n"
    )
    hung_disk = "import time, venv; venv.create = lambda *_, **__: time.sleep(3600)"
    stuck = cluster.add("stuck", env=in_its_agent(tmp_path, hung_disk))
    cluster.add("steady")
    cluster.wait_for_workers()
    with run_on(cluster, tmp_path, env=IMPATIENT) as run:
        eventually(lambda: below(stuck, "agent_main"))
        family = descendants(stuck.pid)
        run.says("Worker stuck is lost: it made no progress in building and starting the bots")
        stuck.kill()  # which leaves the agent to end by itself
        run.ends()
    eventually(lambda: not any(map(is_running, family)))
    assert (run.workers(), run.said.count("is not admitted")) == (["steady"], 1)
    assert [row["faults"] for row in exported(run.results)] == ["0"] * 2
