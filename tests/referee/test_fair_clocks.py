"""A bot is charged its own time: not its rivals', and not the host's."""

import os
import subprocess
import sys
from contextlib import ExitStack

import pytest

from arena.host.confine.cgroups import CgroupTree
from arena.matches.errors import HostError
from arena.matches.match import Cause
from tests.harness import first_decision, think, write_bot
from tests.referee.games import PATIENT, SETUP, play

pytestmark = pytest.mark.sandbox

SHORT = SETUP._replace(round_limit=1)


@pytest.fixture(params=[pytest.param("cgroups", marks=pytest.mark.cgroups), "no cgroups"])
def either_host(request, monkeypatch):
    if request.param == "no cgroups":
        monkeypatch.setattr(CgroupTree, "plan", lambda name: CgroupTree())


@pytest.fixture
def overload():
    """Keeps each core so busy that anything else gets a sixth of it."""
    with ExitStack() as stack:
        for core in list(os.sched_getaffinity(0)) * 5:
            spin = f"import os; os.sched_setaffinity(0, [{core}]); print(flush=True)\nwhile 1: pass"
            spinner = subprocess.Popen(
                [sys.executable, "-Sc", spin], stdout=subprocess.PIPE, start_new_session=True
            )
            stack.enter_context(spinner)
            stack.callback(spinner.kill)
            spinner.stdout.readline()
        yield


@pytest.mark.slow
@pytest.mark.usefixtures("either_host")
def test_a_child_that_spins_in_its_own_session_is_paused_out_of_turn(tmp_path):
    spinner = """
        def start(self, *table):
            import subprocess
            spin = ["sh", "-c", "while :; do :; done"]
            self.child = subprocess.Popen(spin, start_new_session=True)
        def decide(self, view, options):
            print(int(open(f"/proc/{self.child.pid}/schedstat").read().split()[0]) / 1e9)
            return options.default
    """
    rival = write_bot(tmp_path / "rival", first_decision("time.sleep(1.5)"))
    record = play(write_bot(tmp_path / "bot", spinner), rival=rival, setup=SHORT)
    spun = list(map(float, record.logs[0].split()))
    assert spun[-1] > 0
    assert spun[-1] - spun[0] < 0.3  # of the 1.5 s that its rival left the core idle


def test_a_bot_has_its_games_cores_and_cannot_leave_them(tmp_path):
    action = """
        try: os.sched_setaffinity(0, range(64))
        except PermissionError: print("refused")
        print(len(os.sched_getaffinity(0)))
    """
    record = play(write_bot(tmp_path / "bot", first_decision(action)), setup=SHORT)
    assert record.logs[0].split()[-2:] == ["refused", "1"]


@pytest.mark.slow
@pytest.mark.usefixtures("either_host")
@pytest.mark.parametrize(
    "fake",
    [
        "for _ in range(30): os.posix_spawn('/bin/sh', ['sh', '-c', 'while :; do :; done'], {})",
        "os.system('renice 19 -p %d; chrt -i -p 0 %d' % (os.getpid(), os.getpid()))",
        "os.system('yes >&2 &')",
        "os.kill(0, signal.SIGSTOP)",
    ],
)
def test_a_bot_cannot_fake_an_overload_to_get_a_replay(tmp_path, fake):
    bot = write_bot(tmp_path / "bot", first_decision(f"{fake}\ntime.sleep(600)"))
    (fault,) = play(bot, PATIENT._replace(move=0.4, grace=0.4), setup=SHORT).faults
    assert (fault.cause, fault.forfeit) == (Cause.TIMEOUT, True)


@pytest.mark.slow
@pytest.mark.cgroups
@pytest.mark.usefixtures("overload")
def test_an_overloaded_host_voids_the_game_and_no_bot_is_blamed(tmp_path):
    (tmp_path / "bot.yaml").write_text("run: exec python -S bot.py\nprotocol: stdio")
    (tmp_path / "bot.py").write_text(
        f"import time\ninput(); print('{{}}'); input()\n{think(0.3)}print('{{}}')\ninput()"
    )
    with pytest.raises(
        HostError, match=r"the host was overloaded or suspended for .* longer clock"
    ):
        play(tmp_path, PATIENT._replace(move=0.5), setup=SHORT, rival=tmp_path)


@pytest.mark.slow
@pytest.mark.usefixtures("either_host")
def test_a_memory_hog_is_out_of_memory(tmp_path):
    hog = first_decision("self.kept = [b'x' * 20_000_000 for _ in range(40)]")
    record = play(write_bot(tmp_path / "bot", hog), PATIENT._replace(memory=400 << 20), setup=SHORT)
    (fault,) = record.faults
    assert (fault.cause, fault.forfeit, "400 MB" in fault.detail) == (
        Cause.OUT_OF_MEMORY,
        True,
        True,
    )
