"""`arena-simulator` as a process, on an author's machine and as a bot's child."""

import json
import subprocess
import sysconfig
from pathlib import Path

import pytest

from arena.host.python_environment import create_python
from arena.matches.match import Cause
from arena.simulator.main import LONGEST_REQUEST
from arena.store.reader import Results
from powergrid import Game, to_dict
from tests.harness import ENVIRONMENT, arena, eventually, is_running, think, write_bot
from tests.referee.games import PATIENT, SETUP, play
from tests.simulator.bots import searching_bot

VIEW = to_dict(Game.new("germany", 4, seed=1).view(0))
START = {"start": {"board": VIEW.pop("board"), "rules": VIEW.pop("rules")}}
INSTALLED = Path(sysconfig.get_path("scripts"), "arena-simulator")


def lines(*requests):
    return b"".join(r if isinstance(r, bytes) else f"{json.dumps(r)}\n".encode() for r in requests)


def test_it_goes_on_after_bad_requests_and_imports_nothing_slow():
    deal, lost = {"deal": {"view": VIEW}}, {"deal": {"view": VIEW | {"waiting": [9]}}}
    done = subprocess.run(
        [INSTALLED],
        input=lines(deal, START, b"\r\n", b"{oops\n", b"\xff\n", b"[" * 99_999 + b"\n", lost, deal),
        env=ENVIRONMENT | {"PYTHONPROFILEIMPORTTIME": "1"},
        capture_output=True,
        check=True,
    )
    early, start, *unparsed, impossible, dealt = map(json.loads, done.stdout.splitlines())
    assert early == {"error": "Send start first, with the board and the rules"}
    assert start == {"version": 1, "rules_version": 1}
    assert [reply["error"][:34] for reply in unparsed] == ["A request must be one line of JSON"] * 3
    assert "not a position of this board" in impossible["error"]
    assert dealt["game"] == 1
    imported = {line.split()[-1].partition(".")[0] for line in done.stderr.decode().splitlines()}
    assert "powergrid" in imported
    assert imported.isdisjoint({"grpc", "numpy", "pydantic", "rich", "trio", "typer", "yaml"})
    assert "google.protobuf" not in done.stderr.decode()


def test_a_request_past_the_limit_gets_one_error():
    request = lines(START).rstrip()
    padded = [
        request.ljust(size - 1) + b"\n" for size in (LONGEST_REQUEST + 1, 3 * LONGEST_REQUEST)
    ]
    longest = request.ljust(LONGEST_REQUEST - 1) + b"\n"
    replies = subprocess.check_output([INSTALLED], input=lines(*padded, longest, request))
    refusal = {"error": "A request is at most 4 MiB: send fewer moves"}
    started = {"version": 1, "rules_version": 1}
    assert list(map(json.loads, replies.splitlines())) == [refusal, refusal, started, started]


def test_a_bots_own_modules_do_not_get_in_its_way(tmp_path):
    create_python(tmp_path / "python")
    (tmp_path / "json.py").write_text("raise SystemExit('the wrong json')")
    replies = subprocess.check_output(
        [tmp_path / "python/bin/arena-simulator"],
        input=lines(START),
        cwd=tmp_path,
        env={"PYTHONPATH": "."},
    )
    assert json.loads(replies)["version"] == 1


def test_it_ends_in_silence_in_the_middle_of_an_evaluation_once_its_bot_has_gone():
    pipe = subprocess.PIPE
    with subprocess.Popen([INSTALLED], stdin=pipe, stdout=pipe, stderr=pipe) as process:
        try:
            endless = {"evaluate": {"view": VIEW, "suggest": True, "playouts": 10**9}}
            process.stdin.write(lines(START, endless))
            process.stdin.close()
            assert b"version" in process.stdout.readline()
            assert is_running(process.pid)
            process.stdout.close()
            eventually(lambda: process.poll() is not None)
            assert (process.returncode, process.stderr.read()) == (0, b"")
        finally:
            process.kill()


@pytest.mark.slow
@pytest.mark.parametrize("sandboxed", [pytest.param(True, marks=pytest.mark.sandbox), False])
def test_it_is_paused_with_its_bot(tmp_path, sandboxed):
    body = "def offer(self, view, options):\n" + "".join(
        f"    {line}\n" for line in (*think(0.3).splitlines(), "return options.default")
    )
    record = play(
        searching_bot(tmp_path, "ponder"),
        setup=SETUP._replace(round_limit=1),
        rival=write_bot(tmp_path / "rival", body),
        sandboxed=sandboxed,
    )
    gains = [float(line.split()[1]) for line in record.logs[0].splitlines() if "pondered" in line]
    assert record.faults == ()
    assert record.timings[1].slowest >= 0.3
    assert max(gains) < 0.15


@pytest.mark.slow
@pytest.mark.sandbox
def test_its_time_is_its_bots(tmp_path):
    conditions = PATIENT._replace(move=0.05, strikes=1)
    (fault,) = play(searching_bot(tmp_path, "overrun"), conditions).faults
    assert fault.cause == Cause.TIMEOUT


@pytest.mark.slow
@pytest.mark.sandbox
@pytest.mark.cgroups
def test_its_memory_is_its_bots(tmp_path):
    (fault,) = play(searching_bot(tmp_path, "swell"), PATIENT._replace(memory=96 << 20)).faults
    assert fault.cause == Cause.OUT_OF_MEMORY


@pytest.mark.slow
@pytest.mark.sandbox
def test_one_simulator_serves_a_reused_bot_on_every_map(tmp_path):
    searching_bot(tmp_path, "suggest")
    (tmp_path / "league.yaml").write_text(
        "bots: [./suggest, greedy]\nplayers: 2\nmaps: [germany, usa, europe, north-america]\n"
        "games: 4\nrotate: never\nlaunch: reuse\nseed: 1"
    )
    arena("run", "league.yaml", cwd=tmp_path)
    with Results.open(tmp_path / "results/league") as results:
        assert [results.game(game).faults for game in results.game_ids()] == [[]] * 4
        logs = [log for game in results.game_ids() for log in results.logs(game).values()]
    assert sorted(filter(None, map(str.strip, logs))) == [f"games {n}" for n in range(1, 5)]
