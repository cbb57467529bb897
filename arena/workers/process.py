"""A worker process, which has one referee. Run as a module, this is that process.

Jobs and their outcomes travel as pickles over the worker's stdin and stdout. When its stdin closes,
even because the run was killed, a worker kills its bots and exits. While a job advances it sends a
heartbeat, so that a worker that hangs can be told from a long game.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import (
    Callable,
    Mapping,
)
from contextlib import suppress
from typing import Any, TypeVar

import trio

from arena.bots.program import Program
from arena.host.confine.sandbox import Sandbox
from arena.host.signals import SignalledError, run_until_signal
from arena.host.watchdog import watchdog
from arena.matches.errors import HostError
from arena.matches.match import BotId
from arena.referee.referee import Referee
from arena.workers.dispatcher import Job

_T = TypeVar("_T")

RETRY_PAUSES = (0.2, 1.0, 5.0)
"""The seconds to wait before each further try at a job that failed through the host."""

SILENT_SECONDS = 60
"""A worker that has a job is taken to hang if it is silent for this long."""

_HEARTBEAT, _HEARTBEAT_SECONDS = ..., 5
_LENGTH_BYTES = 4
_EXIT_SECONDS = 1.0


class WorkerEndedError(HostError):
    """A worker's process has ended during a job."""


class WorkerProcess:
    """A `Worker`. Its process starts with its first job, and again after it has died or hung."""

    host: str | None = None
    ready = True

    def __init__(
        self, sandbox: Sandbox | None, cores: frozenset[int], programs: Mapping[BotId, Program]
    ) -> None:
        """`programs` are the bots that its jobs may seat, to which its pool may add."""
        self.cores, self.sandbox, self._programs = cores, sandbox, programs
        self.idle: Mapping[str, frozenset[str]] = {}
        self._process: trio.Process | None = None
        self._sent: dict[BotId, Program] = {}
        self._lock = trio.Lock()

    async def do(self, job: Job[_T], on_void: Callable[[HostError], None] = lambda _: None) -> _T:
        async with self._lock:
            for pause in RETRY_PAUSES:
                try:
                    return await self._try(job)
                except HostError as error:
                    on_void(error)
                await trio.sleep(pause)
            return await self._try(job)

    async def close(self) -> None:
        process, self._process, self._sent, self.idle = self._process, None, {}, {}
        if process is not None and process.stdin is not None and process.stdout is not None:
            with trio.CancelScope(shield=True):
                await process.stdin.aclose()
                await process.stdout.aclose()
                with trio.move_on_after(_EXIT_SECONDS):
                    await process.wait()
                process.kill()
                await process.wait()

    async def _try(self, job: Job[_T]) -> _T:
        programs = dict(self._programs)
        messages: list[object] = [] if self._process else [(self.sandbox, self.cores)]
        messages.append(([p for bot, p in programs.items() if self._sent.get(bot) is not p], job))
        process = self._process = self._process or await trio.lowlevel.open_process(
            [sys.executable, "-P", "-m", __name__],  # -P: import nothing from the user's folder
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # a signal to the run's whole group must leave it to clean up
        )
        assert process.stdin is not None and process.stdout is not None
        hung = HostError(f"a worker was silent for {SILENT_SECONDS} s")
        try:
            async with watchdog(SILENT_SECONDS, hung) as heard:
                for message in messages:
                    await _send(process.stdin, message)
                while (received := await _receive(process.stdout)) is _HEARTBEAT:
                    heard()
            outcome: _T = received[0]
            self.idle, self._sent = received[1], programs
            if isinstance(outcome, HostError):
                raise outcome
        except (EOFError, trio.BrokenResourceError):
            await self.close()
            raise WorkerEndedError(f"a worker ended with status {process.returncode}") from None
        except BaseException:
            # The process may be broken, or may yet give this job's outcome for the next job's.
            await self.close()
            raise
        return outcome


async def _send(stream: trio.abc.SendStream, value: object) -> None:
    data = pickle.dumps(value)
    await stream.send_all(len(data).to_bytes(_LENGTH_BYTES) + data)


async def _receive(stream: trio.abc.ReceiveStream) -> Any:
    length = int.from_bytes(await _receive_exactly(stream, _LENGTH_BYTES))
    return pickle.loads(await _receive_exactly(stream, length))


async def _receive_exactly(stream: trio.abc.ReceiveStream, count: int) -> bytearray:
    data = bytearray()
    while len(data) < count:
        chunk = await stream.receive_some(count - len(data))
        if not chunk:
            raise EOFError
        data += chunk
    return data


async def _serve() -> None:
    jobs, outcomes = trio.lowlevel.FdStream(os.dup(0)), trio.lowlevel.FdStream(os.dup(1))
    os.dup2(2, 1)  # nothing that is printed can end up among the outcomes

    async def beat() -> None:
        while True:
            await trio.sleep(_HEARTBEAT_SECONDS)
            if not referee.is_stuck():
                await _send(outcomes, _HEARTBEAT)  # so short that a pipe takes all of it or none

    async def do(programs: list[Program], job: Job[object]) -> None:
        referee.add_programs(programs)
        async with trio.open_nursery() as beating:
            beating.start_soon(beat)
            try:
                outcome = await job(referee)
            except HostError as error:
                outcome = error
            beating.cancel_scope.cancel()
        await _send(outcomes, (outcome, referee.idle.deals_seen()))

    try:
        async with Referee.open(*await _receive(jobs)) as referee, trio.open_nursery() as nursery:
            while True:  # the next job comes only after this one's outcome
                nursery.start_soon(do, *await _receive(jobs))
    except HostError as error:  # There is no referee, which is the outcome of the first job.
        await _receive(jobs)
        await _send(outcomes, (error, {}))


if __name__ == "__main__":
    try:
        with suppress(EOFError, SignalledError, trio.BrokenResourceError):
            run_until_signal(_serve)
    except OSError as error:
        sys.exit(f"A worker cannot go on: {error}")
