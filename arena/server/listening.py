"""Opens the socket on which pages are served."""

import socket

from arena.inputs.errors import InputError


def listen(host: str, port: int, fix: str) -> socket.socket:
    """Raises `InputError` with this `fix` if the address cannot be had."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        cause = f"cannot listen on {host}, port {port} ({str(error.strerror).partition(' (')[0]})"
        raise InputError(cause, fix) from None


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = (
        socket.gethostname() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    )
    return f"http://{host}:{port}"
