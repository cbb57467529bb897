"""Starts shipped Python bots by forking, since importing gRPC costs more than a game's calls.

Each is still a fresh process, in its own cgroups, but outside the sandbox. Submitted bots always
start from their own `run` line.
"""

import json
import os
import socket
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import trio

from arena.host.janitor import kill_group
from arena.host.process import Child
from arena.host.spawn import spawn
from arena.matches.errors import HostError

CAN_FORK = sys.platform == "linux"  # on macOS, forking without an exec is not safe
SCRIPT = "bot.py"


class ForkClient:
    def __init__(self, variables: Mapping[str, str]) -> None:
        self._requests, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            command = [sys.executable, "-P", "-m", "arena.host.fork_server"]
            self._server = spawn(command, variables, {0: theirs.fileno()})

    async def close(self) -> None:
        self._requests.close()
        kill_group(self._server.pid)
        with trio.CancelScope(shield=True):
            await self._server.wait()

    async def fork(
        self,
        folder: Path,
        variables: Mapping[str, str],
        procs_files: Sequence[str],
        pipes: Sequence[int],
    ) -> Child:
        """Fork a bot that joins `procs_files`. `pipes` are for its output and to the janitor."""
        ours, theirs = os.pipe()
        replies = trio.lowlevel.FdStream(ours)
        try:
            request = json.dumps([str(folder / SCRIPT), variables, procs_files]).encode()
            socket.send_fds(self._requests, [request], [theirs, *pipes])
        finally:
            os.close(theirs)

        async def read_number() -> int:
            data = await replies.receive_some(4)
            if not data:
                raise HostError("the process that forks bots has ended")
            return int.from_bytes(data, signed=True)

        async def wait() -> int:
            status = await read_number()
            replies.close()
            return status

        with trio.CancelScope(shield=True):  # a bot whose id is not known could not be killed
            pid = await read_number()
        return Child(pid, wait)
