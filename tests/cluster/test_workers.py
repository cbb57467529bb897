"""Which workers get games, and what is admitted when workers differ."""

import os
import shutil
from pathlib import Path

import pytest

import arena as package
from tests.cli.test_live_changes import change_a_running_league
from tests.cluster.clusters import run_on
from tests.harness import ROOT, arena, exported, stored, write_bot
from tests.host.web_servers import fetch_line, web_server

pytestmark = pytest.mark.slow

SHORT = "round_limit: 1\nseed: 1\n"


@pytest.mark.sandbox
def test_unfit_workers_are_set_aside_and_a_late_one_plays_every_game(cluster, tmp_path):
    write_bot(tmp_path / "mine")
    (tmp_path / "cup.yaml").write_text(f"bots: [greedy, mine]\ngames: 2\n{SHORT}")
    other = shutil.copytree(Path(package.__file__).parent, tmp_path / "other/arena")
    (other.parent / "sample_bots").symlink_to(ROOT / "sample_bots")
    with (other / "referee/clock.py").open("a") as file:
        file.write("# edited\n")
    cluster.add("edited", env={"PYTHONPATH": str(other.parent)})
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['arena'] = None")
    cluster.add("empty", env={"PYTHONPATH": str(tmp_path)})
    cluster.add("bare", env={"PATH": "/nowhere"})
    with run_on(cluster, tmp_path, env={"PATH": "/nowhere"}) as run:  # it needs no sandbox itself
        run.says("Warning: without TLS, a bot's build can reach Dask's ports")
        run.says("Worker edited is set aside: it has arena code")
        run.says("is set aside: it cannot load the arena")
        run.says("bare is set aside: submitted bots run in a sandbox, and bubblewrap is not")
        run.says(f"Waiting for a worker. Start one with: dask worker {cluster.address}")
        cluster.add("late")
        run.ends()
    query = "SELECT worker, json_extract(enforcement, '$.sandbox') FROM games"
    assert stored(run.results, query) == [("late", 1)] * 2
    assert [row["faults"] for row in exported(run.results)] == ["0"] * 4


def test_a_bot_is_refused_only_if_it_is_not_known_to_build_anywhere(cluster, tmp_path):
    write_bot(tmp_path / "picky", manifest='build: test -n "$COMPILER"\nrun: python bot.py\n')
    (tmp_path / "picky/weights").write_bytes(os.urandom(5 << 20))  # several pieces
    write_bot(tmp_path / "broken", manifest="build: echo oops; false\nrun: python bot.py\n")
    league = f"bots: [greedy, picky, broken]\nplayers: 2\ngames: 2\nisolation: none\n{SHORT}"
    (tmp_path / "cup.yaml").write_text(league)
    cluster.add("poor")
    cluster.add("rich", env={"COMPILER": "yes"})
    cluster.wait_for_workers()
    with run_on(cluster, tmp_path) as run:
        run.ends()
    assert "broken is not admitted: broken/bot.yaml, line 1: the build exited" in run.said
    assert run.workers() == ["rich"] * 2
    assert {(row["bot"], row["faults"]) for row in exported(run.results)} == {
        ("greedy", "0"),
        ("picky", "0"),
    }
    cluster.workers["rich"].kill()
    (tmp_path / "cup.yaml").write_text(league.replace("games: 2", "games: 4"))
    with run_on(cluster, tmp_path) as again:
        again.says("Worker poor is set aside: picky has built and started elsewhere")
    assert "picky is not admitted" not in again.said


@pytest.mark.skipif(os.cpu_count() < 2, reason="needs two cores")
def test_a_game_gets_the_leagues_cores_and_a_dry_run_counts_them(cluster, tmp_path):
    body = "def decide(self, view, options):\n    print(len(os.sched_getaffinity(0)), 'cores')\n"
    write_bot(tmp_path / "mine", f"{body}    return options.default")
    league = f"bots: [greedy, mine]\ngames: 1\nlimits: {{cores: 2}}\nisolation: none\n{SHORT}"
    (tmp_path / "cup.yaml").write_text(league)
    cluster.add("small", threads=1)
    cluster.add("large", threads=2)
    cluster.wait_for_workers()
    options = "--cluster", cluster.address, "--dry-run", "--jobs", 50
    plan = arena("run", "cup.yaml", *options, cwd=tmp_path)
    assert "Time, at 1 game at a time" in plan.stdout
    assert "Worker small is set aside: the league gives each bot 2 cores" in plan.stderr
    assert not (tmp_path / "results").exists()
    with run_on(cluster, tmp_path) as run:
        run.ends()
    assert run.workers() == ["large"]
    assert "2 cores" in arena("logs", run.results, 1).stdout


def test_a_worker_with_no_compiler_is_named_and_plays_the_same_games(cluster, tmp_path):
    for part in ("arena", "engine/powergrid", "sample_bots"):
        copy = tmp_path / "pure" / Path(part).name
        shutil.copytree(ROOT / part, copy, ignore=shutil.ignore_patterns("*.so"))
    league = "bots: [greedy, random]\ngames: 8\nround_limit: 4\nseed: 1\n"
    (tmp_path / "cup.yaml").write_text(league)
    arena("run", "cup.yaml", "--out", "local", cwd=tmp_path)
    (tmp_path / "cup.yaml").write_text(f"{league}launch: reuse")
    cluster.add("pure", env={"PYTHONPATH": str(tmp_path / "pure")})
    with run_on(cluster, tmp_path) as run:
        run.ends()
    assert "the engine on worker pure is not compiled" in run.said
    assert exported(run.results) == exported(tmp_path / "local")
    query = "SELECT count(DISTINCT deal) FROM games WHERE rowid <= 4"  # so that bots can stay
    assert stored(run.results, query) == [(4,)]


def test_entries_of_one_folder_get_their_own_args_and_env(cluster, tmp_path):
    write_bot(tmp_path / "mine", "print('given', sys.argv[1:], os.environ.get('DEPTH'))")
    bots = "[mine, {name: tuned, path: mine, args: -n, env: DEPTH=3}]"
    (tmp_path / "cup.yaml").write_text(f"bots: {bots}\ngames: 1\nisolation: none\n{SHORT}")
    cluster.add("only")
    with run_on(cluster, tmp_path) as run:
        run.ends()
    printed = arena("logs", run.results, 1, "--bot", "mine").stdout
    assert "given [] None" in printed
    assert "given ['-n'] 3" in arena("logs", run.results, 1, "--bot", "tuned").stdout


def test_a_run_on_a_cluster_follows_each_ruling_and_submission(cluster, tmp_path):
    cluster.add("first"), cluster.add("second")
    cluster.wait_for_workers()
    change_a_running_league(tmp_path, "--cluster", cluster.address)


@pytest.mark.sandbox
def test_a_build_on_a_worker_reaches_only_that_workers_mirrors(cluster, tmp_path):
    league = f"bots: [greedy, mine]\ngames: 1\n{SHORT}build: {{network: registries}}"
    (tmp_path / "cup.yaml").write_text(league)
    with web_server() as mirror, web_server() as other:
        lines = f"{fetch_line(f'http://{other.host}/')}; {fetch_line(f'http://{mirror.host}/')}"
        write_bot(tmp_path / "mine", manifest=f"build: |\n  {lines}\nrun: python bot.py\n")
        cluster.add("only", env={"PIP_INDEX_URL": f"http://{mirror.host}/simple"})
        with run_on(cluster, tmp_path) as run:
            run.ends()
    assert (run.workers(), mirror.connections, other.connections) == (["only"], 1, 0)
    assert "without TLS" not in run.said
