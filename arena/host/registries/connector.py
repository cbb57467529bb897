"""Makes the connections that one build asks for, to allowed hosts alone."""

import socket
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import h11
import trio

from arena.host.registries import refusals
from arena.host.registries.addresses import permitted_addresses
from arena.host.registries.allowed import AllowedHosts
from arena.host.registries.upstream import Upstream
from arena.inputs.hosts import Endpoint

CONNECTION_ERRORS = (OSError, h11.ProtocolError, trio.BrokenResourceError, trio.TooSlowError)

_CONNECT_SECONDS = 30
_SECONDS_FOR_AN_ADDRESS = 5  # After this long, the next address is tried, if there is one.


class Connector:
    def __init__(self, allowed: AllowedHosts) -> None:
        self._allowed = allowed
        self._addresses: dict[Endpoint, list[str]] = {}
        self._lookups = defaultdict[Endpoint, trio.Lock](trio.Lock)

    @asynccontextmanager
    async def connect(
        self, endpoint: Endpoint, *, tunnel: bool
    ) -> AsyncIterator[tuple[trio.SocketStream, Upstream | None]]:
        """A connection for a tunnel or one HTTP request, and the host's own proxy if it uses that.

        Raises `RefusalError`. A host that is not allowed is not even looked up, since a DNS query
        can carry data out.
        """
        if not self._allowed.allows(endpoint):
            raise refusals.not_listed(endpoint)
        upstream = Upstream.find(endpoint, "https" if tunnel else "http")
        async with AsyncExitStack() as stack:
            try:
                with trio.fail_after(_CONNECT_SECONDS):
                    if upstream is None:
                        stream = await self._direct(endpoint)
                    else:
                        stream = await trio.open_tcp_stream(*upstream.endpoint)
                    await stack.enter_async_context(stream)
                    if upstream and tunnel:
                        await upstream.open_tunnel(stream, endpoint)
            except CONNECTION_ERRORS as error:
                whose = "at the host's own proxy, " if upstream else ""
                raise refusals.unreachable(endpoint, whose + _reason(error)) from None
            yield stream, upstream

    async def _direct(self, endpoint: Endpoint) -> trio.SocketStream:
        """Connect to an address that was checked, and never to the result of another look-up."""
        async with self._lookups[endpoint]:
            if endpoint not in self._addresses:
                named = endpoint in self._allowed.named
                self._addresses[endpoint] = await permitted_addresses(endpoint, named=named)
        *others, last = self._addresses[endpoint]
        for address in others:
            with trio.move_on_after(_SECONDS_FOR_AN_ADDRESS), suppress(OSError):
                return await trio.open_tcp_stream(address, endpoint.port)
        return await trio.open_tcp_stream(last, endpoint.port)


def _reason(error: BaseException) -> str:
    """Why a connection failed, without the addresses that the error's own text would give away."""
    if isinstance(error, socket.gaierror):
        return "the name could not be looked up"
    if isinstance(error, trio.TooSlowError):
        return f"no answer came within {_CONNECT_SECONDS} s"
    return "the connection failed"
