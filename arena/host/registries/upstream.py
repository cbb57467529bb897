"""The host's own proxy, through which the arena's proxy connects if there is one."""

from base64 import b64encode
from typing import NamedTuple
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies_environment, proxy_bypass

import h11
import trio

from arena.host.registries import refusals
from arena.host.registries.http_peer import HttpPeer
from arena.inputs.hosts import Endpoint, read_endpoints


class Upstream(NamedTuple):
    endpoint: Endpoint
    headers: list[tuple[bytes, bytes]]
    """The headers that log in to the proxy. A build never sees them."""

    @staticmethod
    def find(destination: Endpoint, scheme: str) -> "Upstream | None":
        """The proxy that the host's variables give for a destination, if they give one."""
        proxies = getproxies_environment()
        url = proxies.get(scheme) or proxies.get("all")
        if not url or destination.is_loopback or proxy_bypass(str(destination)):
            return None
        url = url if "://" in url else f"http://{url}"
        try:
            [endpoint], parts = read_endpoints(url), urlsplit(url)
        except ValueError:
            parts = None
        if parts is None or parts.scheme != "http":
            reason = f"the host's {scheme}_proxy must be an http:// URL"
            raise refusals.unreachable(destination, reason)
        login = unquote(f"{parts.username}:{parts.password or ''}").encode()
        headers = [(b"proxy-authorization", b"Basic " + b64encode(login))] if parts.username else []
        return Upstream(endpoint, headers)

    async def open_tunnel(self, stream: trio.abc.Stream, destination: Endpoint) -> None:
        """Ask for a tunnel on a connection to the proxy. Raises `RefusalError`."""
        peer, target = HttpPeer(stream, server=False), str(destination).encode()
        headers = [(b"host", target), *self.headers]
        request = h11.Request(method="CONNECT", target=target, headers=headers)
        await peer.send(request, h11.EndOfMessage())
        if (status := (await peer.receive_response()).status_code) >= 300:
            raise refusals.unreachable(destination, f"the host's own proxy answered {status}")
