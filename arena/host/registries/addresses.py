"""Looks up an allowed host, and decides at which of its addresses a build may reach it."""

import socket
from enum import Enum, auto
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import trio

from arena.host.registries import refusals
from arena.host.registries.tls import has_certificate
from arena.inputs.hosts import Endpoint

_NAT64 = ip_network("64:ff9b::/96")


class Verdict(Enum):
    ALLOWED = auto()
    NEEDS_CERTIFICATE = auto()
    """The server must prove its name, as a package cache that stands in for a registry can."""
    REFUSED = auto()


def judge_address(text: str, endpoint: Endpoint, *, named: bool) -> Verdict:
    """Whether `endpoint` may be at this IP address. `named` says that the organiser chose it."""
    address = ip_address(text)
    if isinstance(address, IPv6Address):  # If it holds an IPv4 address, that is where it leads.
        translated = IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        address = address.ipv4_mapped or translated or address
    if address.is_link_local or address.is_unspecified or address.is_multicast:
        return Verdict.REFUSED
    allowed = endpoint.is_loopback if address.is_loopback else named or address.is_global
    return Verdict.ALLOWED if allowed else Verdict.NEEDS_CERTIFICATE


async def permitted_addresses(endpoint: Endpoint, *, named: bool) -> list[str]:
    """The addresses to connect to. Raises `RefusalError` if there are none."""
    found = await trio.socket.getaddrinfo(*endpoint, type=socket.SOCK_STREAM)
    addresses = (str(address) for *_, (address, *_) in found)
    verdicts = {address: judge_address(address, endpoint, named=named) for address in addresses}
    if allowed := [address for address in verdicts if verdicts[address] is Verdict.ALLOWED]:
        return allowed
    for address, verdict in verdicts.items():
        if verdict is Verdict.NEEDS_CERTIFICATE and await has_certificate(address, endpoint):
            return [address]
    raise refusals.not_public(endpoint, named=named)
