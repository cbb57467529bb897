"""Reads the name and port of a network host, written alone or in a URL."""

import re
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

HTTP_PORT, HTTPS_PORT = 80, 443

_PORTS = {"http": HTTP_PORT, "https": HTTPS_PORT}
# The last part starts with a letter, since a resolver reads names such as 127.1 as addresses.
_NAME = re.compile(r"(?=.{1,253}\Z)([a-z0-9_-]{1,63}\.)*[a-z][a-z0-9_-]{0,62}")


class Endpoint(NamedTuple):
    host: str
    """A name in lower-case ASCII, or an IP address in its shortest form."""
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def address(self) -> IPv4Address | IPv6Address | None:
        """The host as an IP address, or None if it is a name."""
        with suppress(ValueError):
            return ip_address(self.host)
        return None

    @property
    def is_loopback(self) -> bool:
        return self.host == "localhost" if self.address is None else self.address.is_loopback


def read_endpoints(text: str) -> list[Endpoint]:
    """The endpoints that a host, a `host:port` or a URL stands for.

    A host alone stands for the ports of HTTPS and HTTP. The `ValueError` for any other text says
    what is wrong, in words that can follow "which".
    """
    scheme, _, rest = text.partition("://") if "://" in text else ("", "", text)
    scheme = scheme.lower().rpartition("+")[2]  # Cargo writes sparse+https, and pip git+https.
    if scheme and scheme not in _PORTS:
        raise ValueError("is not an http or https URL")
    if not scheme and re.fullmatch(r"[\d.]+/\d+", rest):
        raise ValueError("is a range of addresses")
    try:
        parts = urlsplit(f"//{rest}")
        host = (parts.hostname or "").removesuffix(".").encode("idna").decode()
    except ValueError:
        raise ValueError("is not a host's name or address") from None
    if "*" in host:
        raise ValueError("has a wildcard")
    if (address := Endpoint(host, 0).address) is not None and "%" not in host:
        host = str(address)
    elif not _NAME.fullmatch(host):
        raise ValueError("is not a host's name or address")
    try:
        port = parts.port
    except ValueError:
        port = 0
    if port == 0:
        raise ValueError("has a port that is not a number from 1 to 65535")
    ports = [port] if port else [_PORTS[scheme]] if scheme else [HTTPS_PORT, HTTP_PORT]
    return [Endpoint(host, port) for port in ports]
