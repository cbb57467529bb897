"""The only arena code that runs inside a Dask worker: it starts an agent and passes bytes to it.

The scheduler imports this too. It stays small, and imports nothing else of the arena, so that a
Dask worker that outlives an upgrade still plays with the code that is installed now.
"""

import asyncio
import logging
import os
import socket
import subprocess
import sys
from contextlib import suppress
from typing import Any

import dask.config
from distributed import Worker, get_worker, secede
from distributed.core import Status

_AGENT = "arena.workers.cluster.agent_main"
_POLL_SECONDS = 0.2
_EXIT_SECONDS = 5

_sockets: dict[str, socket.socket] = {}
"""The control socket of each agent, by the key of the task that runs the agent."""

# Otherwise Dask would write a line to the worker's log for each ping, every few seconds.
logging.getLogger("distributed.worker").addFilter(lambda record: record.args != ("ping",))


def installed() -> None:
    """Do nothing. A process that can run this function has the arena installed."""


def describe(dask_worker: Worker) -> dict[str, Any]:
    security, roles = dask_worker.security, ("worker", "scheduler", "client")
    keys = [getattr(security, f"tls_{role}_{part}") for role in roles for part in ("key", "cert")]
    files = [key for key in keys if key and "\n" not in key]  # the others are PEM text, not paths
    private = [*files, *dask.config.paths, dask_worker.local_directory]
    return {"name": str(dask_worker.name), "private": [str(path) for path in private]}


def run_agent(key: str) -> int:
    """A task that runs an agent until the scheduler drops the task. Returns the exit status.

    The scheduler drops a client's tasks however that client ends, and an agent ends when its
    control socket closes, so no bot outlives either the coordinator or this process.
    """
    worker = get_worker()
    secede()
    control, theirs = socket.socketpair()
    variables = {name: value for name, value in os.environ.items() if not name.startswith("DASK_")}
    with control:
        with theirs:
            command = [sys.executable, "-P", "-m", _AGENT]
            process = subprocess.Popen(
                command, stdin=theirs.fileno(), env=variables, start_new_session=True
            )
        _sockets[key] = control
        while process.poll() is None and _is_wanted(worker, key):
            with suppress(subprocess.TimeoutExpired):
                process.wait(_POLL_SECONDS)
        if _sockets.get(key) is control:
            del _sockets[key]
    with suppress(subprocess.TimeoutExpired):
        process.wait(_EXIT_SECONDS)
    process.kill()
    return process.wait()


async def forward(key: str, request: bytes) -> bytes:
    """Pass a request to the agent on a new socket. The reply is empty if there is no agent."""
    ours, theirs = socket.socketpair()
    with ours, suppress(KeyError, OSError):
        with theirs:
            socket.send_fds(_sockets[key], [b"."], [theirs.fileno()], socket.MSG_DONTWAIT)
        loop, reply = asyncio.get_running_loop(), bytearray()
        ours.setblocking(False)
        await loop.sock_sendall(ours, request)
        ours.shutdown(socket.SHUT_WR)
        while chunk := await loop.sock_recv(ours, 1 << 16):
            reply += chunk
        return bytes(reply)
    return b""


async def ping(key: str, request: bytes, dask_worker: Worker) -> bytes:
    """Call `forward` outside any task. The reply is empty if Dask has paused the worker."""
    return await forward(key, request) if dask_worker.status == Status.running else b""


def _is_wanted(worker: Worker, key: str) -> bool:
    task = worker.state.tasks.get(key)
    is_open = worker.status not in (Status.closing, Status.closed, Status.failed)
    return is_open and task is not None and task.state in ("executing", "long-running")
