"""A worker process that fails."""

import os
import signal
from functools import partial

import pytest
import trio

from arena.workers.process import open_workers
from tests.harness import ROOT


async def hang_once(sign, _table):
    if not await trio.Path(sign).exists():
        await trio.Path(sign).touch()
        os.kill(os.getpid(), signal.SIGSTOP)
    return "played"


@pytest.mark.slow
def test_a_worker_process_that_hangs_is_replaced(tmp_path, monkeypatch):
    monkeypatch.setattr("arena.workers.process.SILENT_SECONDS", 3)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    on_void = []

    async def play():
        async with open_workers(None, 1, 1) as (worker,):
            return await worker.do(partial(hang_once, tmp_path / "hung"), on_void.append)

    assert trio.run(play) == "played"
    assert str(on_void[0]) == "a worker was silent for 3 s"
