"""Worker processes, each with one table. Run as a module, this is one of them.

Jobs and their outcomes travel as pickles over the worker's stdin and stdout. When its stdin closes,
even because the run was killed, a worker kills its bots and exits. While a job advances it sends a
pulse, so that a worker that hangs can be told from a long game.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any, TypeVar

import trio

from arena.host.confine.cores import claim_cores
from arena.host.confine.sandbox import Sandbox
from arena.host.nurseries import first_error
from arena.host.signals import SignalledError, run_until_signal
from arena.host.watchdog import watchdog
from arena.inputs.errors import InputError
from arena.matches.conditions import Launch
from arena.matches.errors import HostError
from arena.matches.match import Match
from arena.referee.referee import Referee

_T = TypeVar("_T")

RETRY_PAUSES = (0.2, 1.0, 5.0)
"""In seconds, before each further try at a job that the host spoilt."""

SILENT_SECONDS = 60
"""After which a worker that has a job is taken to hang."""

_PULSE, _PULSE_SECONDS = ..., 5
_LENGTH_BYTES = 4
_EXIT_SECONDS = 1.0


class _EndedError(HostError):
    """A worker's process did."""


class Worker:
    """Its process starts with its first job, and again after it has died or hung."""

    host = None
    present = True

    def __init__(self, sandbox: Sandbox | None, cores: frozenset[int]) -> None:
        self.cores = cores
        self._terms = sandbox, cores
        self._process: trio.Process | None = None

    async def do(
        self,
        job: Callable[[Referee], Awaitable[_T]],
        on_void: Callable[[HostError], None] = lambda _: None,
    ) -> _T:
        """`on_void` hears of each try that is followed by another. The last raises `HostError`."""
        for pause in RETRY_PAUSES:
            try:
                return await self._try(job)
            except HostError as error:
                on_void(error)
            await trio.sleep(pause)
        return await self._try(job)

    async def close(self) -> None:
        process, self._process = self._process, None
        if process is not None and process.stdin is not None and process.stdout is not None:
            with trio.CancelScope(shield=True):
                await process.stdin.aclose()
                await process.stdout.aclose()
                with trio.move_on_after(_EXIT_SECONDS):
                    await process.wait()
                process.kill()
                await process.wait()

    async def _try(self, job: Callable[[Referee], Awaitable[_T]]) -> _T:
        messages = [job] if self._process else [self._terms, job]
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
                while (received := await _receive(process.stdout)) is _PULSE:
                    heard()
            outcome: _T | HostError = received
        except HostError:
            await self.close()  # or it could wake, and give this outcome for the next job's
            raise
        except (EOFError, trio.BrokenResourceError):
            await self.close()
            raise _EndedError(f"a worker ended with status {process.returncode}") from None
        if isinstance(outcome, HostError):
            await self.close()  # whatever is broken in it, the next job has a new one
            raise outcome
        return outcome


@asynccontextmanager
async def open_workers(
    sandbox: Sandbox | None, count: int, cores_each: int
) -> AsyncIterator[list[Worker]]:
    with claim_cores(count, cores_each) as shares:
        workers = [Worker(sandbox, cores) for cores in shares]
        try:
            yield workers
        finally:
            with trio.CancelScope(shield=True):
                async with trio.open_nursery() as nursery:
                    for worker in workers:
                        nursery.start_soon(worker.close)


@contextmanager
def suspecting_bots(match: Match) -> Iterator[None]:
    """A worker that ends at every try of a game in process was probably ended by a bot."""
    try:
        yield
    except _EndedError as error:
        if match.launch is not Launch.IN_PROCESS:
            raise
        names = ", ".join(dict.fromkeys(program.name for program in match.programs))
        raise InputError(
            f"{error} at every try, with these bots in its process: {names}",
            "One of them may exit or crash it. Set the launch to 'reuse' to see which.",
        ) from None


async def share_out(
    workers: Sequence[Worker], items: Iterable[_T], action: Callable[[Worker, _T], Awaitable[None]]
) -> None:
    """Give each item, in order, to the next worker that is free."""
    waiting = iter(items)

    async def work(worker: Worker) -> None:
        for item in waiting:
            await action(worker, item)

    with first_error():
        async with trio.open_nursery() as nursery:
            for worker in workers:
                nursery.start_soon(work, worker)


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

    async def pulse() -> None:
        while True:
            await trio.sleep(_PULSE_SECONDS)
            if not referee.is_stuck():
                await _send(outcomes, _PULSE)  # so short that a pipe takes all of it or none

    async def do(job: Callable[[Referee], Awaitable[object]]) -> None:
        async with trio.open_nursery() as pulsing:
            pulsing.start_soon(pulse)
            try:
                outcome = await job(referee)
            except HostError as error:
                outcome = error
            pulsing.cancel_scope.cancel()
        await _send(outcomes, outcome)

    try:
        async with Referee.open(*await _receive(jobs)) as referee, trio.open_nursery() as nursery:
            while True:  # the next job comes only after this one's outcome
                nursery.start_soon(do, await _receive(jobs))
    except HostError as error:  # There is no table, which is the outcome of the first job.
        await _receive(jobs)
        await _send(outcomes, error)


if __name__ == "__main__":
    try:
        with suppress(EOFError, SignalledError, trio.BrokenResourceError):
            run_until_signal(_serve)
    except OSError as error:
        sys.exit(f"A worker cannot go on: {error}")
