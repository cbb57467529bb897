"""The process that holds an `Agent`, and answers calls to it.

Its stdin is a control socket, over which each call arrives as a socket of its own. When stdin
closes, even because the Dask worker was killed, the process ends, and so do its builds and games.
"""

import os
import pickle
import signal
import socket
from contextlib import suppress

import trio

from arena.host.signals import SignalledError, run_until_signal
from arena.inputs.errors import InputError
from arena.matches.errors import HostError
from arena.workers.cluster.agent import Agent
from arena.workers.cluster.fingerprint import fingerprint

_EXIT_SECONDS = 5


async def _serve() -> None:
    code = fingerprint()  # taken now, so that a later upgrade on disk does not change it
    with socket.socket(fileno=0) as control:
        async with trio.open_nursery() as nursery:
            agent = Agent(nursery)
            while True:
                await trio.lowlevel.wait_readable(control)
                calls = socket.recv_fds(control, 1, 1)[1]
                if not calls:
                    signal.alarm(_EXIT_SECONDS)  # ends the process even if a thread blocks
                    raise EOFError
                os.set_inheritable(calls[0], False)
                stream = trio.SocketStream(trio.socket.socket(fileno=calls[0]))
                nursery.start_soon(_answer, agent, code, stream)


async def _answer(agent: Agent, code: str, stream: trio.SocketStream) -> None:
    """Answer one call. An empty request asks for the fingerprint, which works across versions."""
    async with stream:
        request = b"".join([chunk async for chunk in stream])
        reply = await _execute(agent, request) if request else code.encode()
        with suppress(trio.BrokenResourceError):
            await stream.send_all(reply)


async def _execute(agent: Agent, request: bytes) -> bytes:
    key, method, arguments = pickle.loads(request)
    agent.calls.add(key)
    try:
        return pickle.dumps(await method(agent, *arguments))
    except (InputError, HostError, OSError) as error:
        return pickle.dumps(HostError(str(error)))
    finally:
        agent.calls.discard(key)


if __name__ == "__main__":
    with suppress(EOFError, SignalledError, trio.BrokenResourceError):
        run_until_signal(_serve)
