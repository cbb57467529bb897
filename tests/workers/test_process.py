"""A worker process that fails."""

import os
import signal
from functools import partial

import pytest
import trio

from arena.host.confine.cores import claim_cores
from arena.workers.process import WorkerProcess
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
        with claim_cores(1, 1) as (cores,):
            worker = WorkerProcess(None, cores, {})
            try:
                return await worker.do(partial(hang_once, tmp_path / "hung"), on_void.append)
            finally:
                await worker.close()

    assert trio.run(play) == "played"
    assert str(on_void[0]) == "a worker was silent for 3 s"
