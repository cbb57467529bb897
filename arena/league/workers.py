"""Worker processes, each refereeing one match at a time. Run as a module, this is one of them.

Matches and records travel as pickles over the worker's stdin and stdout. When its stdin closes,
even because the run was killed, a worker kills its bots and exits.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import trio

from arena.bots.forker import Forker
from arena.referee.game import referee
from arena.referee.match import Match, Record
from arena.referee.signals import SignalledError, run_until_signal

_LENGTH_BYTES = 4
_EXIT_SECONDS = 1.5


class WorkerError(Exception):
    """A worker ended in mid-game. No bot is to blame, and the game is not recorded."""


class Worker:
    def __init__(self, process: trio.Process) -> None:
        self._process = process

    @staticmethod
    @asynccontextmanager
    async def open() -> AsyncIterator["Worker"]:
        process = await trio.lowlevel.open_process(
            [sys.executable, "-P", "-m", __name__],  # -P: import nothing from the user's folder
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # a signal to the run's whole group must leave it to clean up
        )
        assert process.stdin is not None and process.stdout is not None
        try:
            yield Worker(process)
        finally:
            with trio.CancelScope(shield=True):
                await process.stdin.aclose()
                await process.stdout.aclose()
                with trio.move_on_after(_EXIT_SECONDS):
                    await process.wait()
                process.kill()
                await process.wait()

    async def play(self, match: Match) -> Record:
        assert self._process.stdin is not None and self._process.stdout is not None
        try:
            await _send(self._process.stdin, match)
            record = await _receive(self._process.stdout)
        except (EOFError, trio.BrokenResourceError):
            status = await self._process.wait()
            raise WorkerError(f"a worker ended with status {status} in game {match.id}") from None
        assert isinstance(record, Record)
        return record


async def _send(stream: trio.abc.SendStream, value: object) -> None:
    data = pickle.dumps(value)
    await stream.send_all(len(data).to_bytes(_LENGTH_BYTES) + data)


async def _receive(stream: trio.abc.ReceiveStream) -> object:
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
    matches, records = trio.lowlevel.FdStream(os.dup(0)), trio.lowlevel.FdStream(os.dup(1))
    os.dup2(2, 1)  # nothing that is printed can end up among the records

    async def play(match: Match) -> None:
        await _send(records, await referee(match, forker=forker))

    async with Forker.open() as forker, trio.open_nursery() as nursery:
        while True:  # the next match comes only after this one's record
            match = await _receive(matches)
            assert isinstance(match, Match)
            nursery.start_soon(play, match)


if __name__ == "__main__":
    with suppress(EOFError, SignalledError, trio.BrokenResourceError):
        run_until_signal(_serve)
