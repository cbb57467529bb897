"""The proxy's two checks on TLS: whom a server can prove to be, and whom a client asks for."""

import ssl
from contextlib import suppress

import trio

from arena.host.confine.mirrors import certificate_paths
from arena.inputs.hosts import Endpoint

_HANDSHAKE_SECONDS = 10
_MOST_HELLO_BYTES = 64 << 10


async def has_certificate(address: str, endpoint: Endpoint) -> bool:
    """Whether the server at `address` has a certificate for the endpoint that this host trusts."""
    context = await trio.to_thread.run_sync(_trusting_context)
    with trio.move_on_after(_HANDSHAKE_SECONDS), suppress(OSError, trio.BrokenResourceError):
        async with await trio.open_tcp_stream(address, endpoint.port) as stream:
            await trio.SSLStream(stream, context, server_hostname=endpoint.host).do_handshake()
            return True
    return False


def _trusting_context() -> ssl.SSLContext:
    """A client's context that trusts the system's authorities, and those that builds are given."""
    context = ssl.create_default_context()
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT  # Many private authorities fail this check.
    for path in certificate_paths():
        with suppress(OSError):
            context.load_verify_locations(*((None, path) if path.is_dir() else (path, None)))
    return context


async def read_hello(client: trio.abc.ReceiveStream, received: bytes) -> tuple[str | None, bytes]:
    """The server name that a client's TLS handshake asks for, if any, and all that it has sent.

    `received` is what has been read from the client already. The client is sent nothing.
    """
    names: list[str | None] = []

    def note_name(_: object, name: str | None, __: object) -> int:
        names.append(name and name.lower().removesuffix("."))
        return ssl.ALERT_DESCRIPTION_HANDSHAKE_FAILURE

    context, incoming = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), ssl.MemoryBIO()
    context.sni_callback = note_name
    reader = context.wrap_bio(incoming, ssl.MemoryBIO(), server_side=True)
    incoming.write(received)
    while len(received) <= _MOST_HELLO_BYTES:
        try:
            reader.do_handshake()
        except ssl.SSLWantReadError:
            if not (more := await client.receive_some()):
                raise trio.BrokenResourceError from None
            incoming.write(more)
            received += more
        except ssl.SSLError:
            break
    return names[0] if names else None, received
