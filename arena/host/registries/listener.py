"""Opens the proxy's listening socket on a sandbox's own loopback, and passes it out to the arena.

A socket stays in the network in which it was made. So the arena can accept a build's connections
on it, while the build has no route to the host.
"""

import socket
from pathlib import Path

import trio

PROXY_HOST, PROXY_PORT = "127.0.0.1", 31280
"""Where a build finds the proxy. Each build has its own loopback, so all can use one port."""


def listen_command(python: Path, channel: int) -> list[str]:
    """The command that a sandbox runs before its build, to send the listener on `channel`."""
    script = (
        "import socket; "
        f"listener = socket.create_server({(PROXY_HOST, PROXY_PORT)}, backlog=socket.SOMAXCONN); "
        f"socket.send_fds(socket.socket(fileno={channel}), [b'.'], [listener.fileno()])"
    )
    return [str(python), "-I", "-S", "-c", script]


async def receive_listener(channel: socket.socket) -> trio.SocketListener:
    """Wait for the listener that `listen_command` sends from the other end of `channel`."""
    await trio.lowlevel.wait_readable(channel)
    [descriptor] = socket.recv_fds(channel, 1, 1)[1]
    listener = trio.socket.socket(fileno=descriptor)
    listener.set_inheritable(False)
    return trio.SocketListener(listener)
