"""The HTTP proxy that serves one confined build."""

import socket
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import urlsplit

import h11
import trio

from arena.host.output import Output
from arena.host.registries import refusals
from arena.host.registries.allowed import AllowedHosts
from arena.host.registries.connector import CONNECTION_ERRORS, Connector
from arena.host.registries.http_peer import HttpPeer
from arena.host.registries.listener import receive_listener
from arena.host.registries.refusals import RefusalError
from arena.host.registries.tls import read_hello
from arena.inputs.hosts import HTTP_PORT, Endpoint, read_endpoints

MOST_CONNECTIONS = 64
"""The connections that are served at a time. Further ones wait."""
MOST_SENTENCES = 50
"""The refusals that one build's output is told of."""
_REQUEST_SECONDS = 30
_NOT_PASSED_ON = frozenset({
    b"connection", b"expect", b"host", b"keep-alive", b"proxy-authenticate", b"proxy-authorization",
    b"proxy-connection", b"te", b"trailer", b"upgrade",
})  # fmt: skip


class RegistryProxy:
    def __init__(self, allowed: AllowedHosts, output: Output) -> None:
        """`output` is the build's. It gets one sentence for each refusal."""
        self._allowed, self._output = allowed, output
        self._connector = Connector(allowed)
        self._free = trio.Semaphore(MOST_CONNECTIONS)
        self._said: set[str] = set()

    async def serve_sandbox(self, channel: socket.socket) -> None:
        """Serve on the listener that a sandbox sends on `channel`, until cancelled."""
        await self.serve(await receive_listener(channel))

    async def serve(self, listener: trio.SocketListener) -> None:
        """Serve until cancelled, and then close the listener."""
        async with listener, trio.open_nursery() as nursery:
            while True:
                await self._free.acquire()
                try:
                    nursery.start_soon(self._handle, await listener.accept())
                except OSError:  # The arena has no descriptor to spare.
                    self._free.release()
                    await trio.sleep(0.1)

    async def _handle(self, stream: trio.SocketStream) -> None:
        with stream.socket, suppress(*CONNECTION_ERRORS):
            await self._answer(stream)
        self._free.release()

    async def _answer(self, stream: trio.SocketStream) -> None:
        """Serve one request. A connection takes no second one, so each is checked afresh."""
        client = HttpPeer(stream, server=True)
        try:
            request = await _read_request(client)
            await (self._tunnel if request.method == b"CONNECT" else self._forward)(client, request)
        except RefusalError as refusal:
            self._say(str(refusal))  # This comes first, as the build may end when it is answered.
            if client.state.our_state in (h11.IDLE, h11.SEND_RESPONSE):
                await _refuse(client, refusal)

    async def _tunnel(self, client: HttpPeer, request: h11.Request) -> None:
        endpoint = _endpoint(f"https://{request.target.decode()}")
        async with self._connector.connect(endpoint, tunnel=True) as (server, _):
            await client.send(h11.Response(status_code=200, reason="OK", headers=[]))
            first = client.unread()
            if self._allowed.needs_tls(endpoint):  # One address can serve many other sites.
                with trio.fail_after(_REQUEST_SECONDS):
                    name, first = await read_hello(client.stream, first)
                if name != endpoint.host:
                    raise refusals.other_name(endpoint)
            await server.send_all(first)
            await _relay(client.stream, server)

    async def _forward(self, client: HttpPeer, request: h11.Request) -> None:
        """Pass on a plain HTTP request. Its URL alone decides the host, and sets `Host`."""
        url = request.target.decode()
        if not url.lower().startswith("http://"):
            raise refusals.not_understood()
        endpoint, parts = _endpoint(url), urlsplit(url)
        host = str(endpoint).removesuffix(f":{HTTP_PORT}")
        target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        headers = [(b"host", host.encode()), *_passed_on(request.headers)]
        async with self._connector.connect(endpoint, tunnel=False) as (stream, upstream):
            if upstream is not None:
                target, headers = f"http://{host}{target}", headers + upstream.headers
            server = HttpPeer(stream, server=False)
            await server.send(h11.Request(method=request.method, target=target, headers=headers))
            if client.state.they_are_waiting_for_100_continue:
                await client.send(h11.InformationalResponse(status_code=100, headers=[]))
            await client.pass_body_to(server)
            head = await server.receive_response()
            headers = _passed_on(head.headers)
            await client.send(
                h11.Response(status_code=head.status_code, reason=head.reason, headers=headers)
            )
            await server.pass_body_to(client)

    def _say(self, sentence: str) -> None:
        if sentence not in self._said and len(self._said) < MOST_SENTENCES:
            self._said.add(sentence)
            self._output.add_line(sentence)


async def _read_request(client: HttpPeer) -> h11.Request:
    try:
        with trio.fail_after(_REQUEST_SECONDS):
            request = await client.receive()
            assert isinstance(request, h11.Request)
            if request.method == b"CONNECT" and isinstance(await client.receive(), h11.Data):
                raise refusals.not_understood()
    except h11.RemoteProtocolError:
        raise refusals.not_understood() from None
    return request


def _endpoint(url: str) -> Endpoint:
    try:
        return read_endpoints(url)[0]
    except ValueError:
        raise refusals.not_understood() from None


def _passed_on(headers: Iterable[tuple[bytes, bytes]]) -> list[tuple[bytes, bytes]]:
    """A message's headers, without those that concern only the connection on which it came."""
    kept = [(name, value) for name, value in headers if name not in _NOT_PASSED_ON]
    if b"transfer-encoding" in dict(kept):  # With both, servers disagree on where a body ends.
        kept = [(name, value) for name, value in kept if name != b"content-length"]
    return [*kept, (b"connection", b"close")]


async def _refuse(client: HttpPeer, refusal: RefusalError) -> None:
    body, status = f"{refusal}\n".encode(), refusal.status
    headers = [("content-length", str(len(body))), ("connection", "close")]
    head = h11.Response(status_code=status, reason=status.phrase, headers=headers)
    await client.send(head, h11.Data(body), h11.EndOfMessage())


async def _relay(client: trio.abc.Stream, server: trio.abc.Stream) -> None:
    """Pass bytes both ways, until either side has sent its last."""

    async def pass_on(source: trio.abc.Stream, destination: trio.abc.Stream) -> None:
        with suppress(trio.BrokenResourceError):
            async for data in source:
                await destination.send_all(data)
        nursery.cancel_scope.cancel()

    async with trio.open_nursery() as nursery:
        nursery.start_soon(pass_on, client, server)
        nursery.start_soon(pass_on, server, client)
