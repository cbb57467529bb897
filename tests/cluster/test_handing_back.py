"""What becomes of a game that a worker fails at. These need no scheduler."""

import os
import signal
from functools import partial

import pytest
import trio
import trio.testing

from arena.league.backlog import Backlog
from arena.league.deals import Fixture
from arena.league.workers import open_workers
from tests.harness import ROOT


def backlog(games, most=None):
    return Backlog((Fixture(n, f"g{n}", "d", "usa", None) for n in range(1, games + 1)), most)


def offered(games, host):
    """The ticket that this host would get without waiting, if any."""

    async def ask():
        with trio.move_on_after(1):
            await games.wait(host)
            return games.take(host)

    return trio.run(ask, clock=trio.testing.MockClock(autojump_threshold=0))


def test_a_game_goes_to_another_host_first_and_back_only_when_none_is_playing():
    games = backlog(3)
    first, _ = offered(games, "sick"), offered(games, "well")
    games.hand_back(first, "sick")
    assert offered(games, "sick").fixture.number == 3
    games.settle()
    assert offered(games, "sick") is None
    games.settle()
    again = offered(games, "sick")
    assert (again.fixture.number, again.failed_on) == (1, ("sick",))


def test_no_more_games_are_out_than_jobs_allows():
    games = backlog(5, most=2)
    assert [bool(offered(games, host)) for host in "abc"] == [True, True, False]
    games.settle()
    assert offered(games, "c").fixture.number == 3


async def hang_once(sign, _table):
    if not await trio.Path(sign).exists():
        await trio.Path(sign).touch()
        os.kill(os.getpid(), signal.SIGSTOP)
    return "played"


@pytest.mark.slow
def test_a_worker_process_that_hangs_is_replaced(tmp_path, monkeypatch):
    monkeypatch.setattr("arena.league.workers.SILENT_SECONDS", 3)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    spoilt = []

    async def play():
        async with open_workers(None, 1, 1) as (worker,):
            return await worker.do(partial(hang_once, tmp_path / "hung"), spoilt.append)

    assert trio.run(play) == "played"
    assert str(spoilt[0]) == "a worker was silent for 3 s"
