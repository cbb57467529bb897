"""Starts shipped Python bots by forking, since importing gRPC costs more than a game's calls.

Each is still a fresh process. Submitted bots always start from their own `run` line.
"""

import json
import os
import socket
import sys
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path

import trio

from arena.bots.process import bot_environment


class ForkedChild:
    """What `Process` needs of a `trio.Process`."""

    def __init__(
        self, pid: int, stdout: trio.abc.ReceiveStream, news: trio.lowlevel.FdStream
    ) -> None:
        self.pid = pid
        self.stdin: trio.abc.SendStream | None = None
        self.stdout: trio.abc.ReceiveStream | None = stdout
        self._news = news

    async def wait(self) -> int:
        status = await _read_number(self._news)
        self._news.close()
        return status


class Forker:
    def __init__(self, requests: socket.socket) -> None:
        self._requests = requests

    @staticmethod
    @asynccontextmanager
    async def open() -> AsyncIterator["Forker | None"]:
        """None where forking without an exec is not safe, as on macOS."""
        if sys.platform != "linux":
            yield None
            return
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with ours:
            with theirs:
                server = await trio.lowlevel.open_process(
                    [sys.executable, "-P", "-m", "arena.bots.fork_server"],
                    stdin=theirs,
                    env=bot_environment(),
                )
            try:
                yield Forker(ours)
            finally:
                server.kill()
                with trio.CancelScope(shield=True):
                    await server.wait()

    async def fork(self, folder: Path, script: str, variables: Mapping[str, str]) -> ForkedChild:
        (output, its_output), (news, its_news) = os.pipe(), os.pipe()
        stdout, stream = trio.lowlevel.FdStream(output), trio.lowlevel.FdStream(news)
        try:
            request = json.dumps([str(folder), script, variables]).encode()
            socket.send_fds(self._requests, [request], [its_output, its_news])
        finally:
            os.close(its_output)
            os.close(its_news)
        with trio.CancelScope(shield=True):  # a bot whose id is not known could not be killed
            pid = await _read_number(stream)
        return ForkedChild(pid, stdout, stream)


async def _read_number(news: trio.abc.ReceiveStream) -> int:
    data = await news.receive_some(4)
    if not data:
        raise ChildProcessError("the process that forks bots has ended")
    return int.from_bytes(data, signed=True)
