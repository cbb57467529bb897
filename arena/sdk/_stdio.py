"""Serves a bot with lines of JSON. This needs neither grpcio nor protobuf."""

import gc
import os
import sys
from contextlib import suppress
from typing import NoReturn

from arena.protocol import FAILURE_KEY, JSON_SUFFIX, LOG_ENDS
from arena.protocol.json_messages import read_message, write_message
from arena.sdk._seat import report
from arena.sdk._service import Service


def serve_stdio(service: Service, *, launched: bool) -> bool:
    """Answer requests until stdin closes. Returns whether there was any.

    `launched` is true if the referee is at the other end, and false for saved requests.
    """
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # As over gRPC, the bot and its children get an empty stdin, and what they print is logged.
    os.dup2(2, 1)
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123 - pathlib would slow every start
        os.dup2(nothing.fileno(), 0)
    if not launched and os.isatty(2):  # With saved requests, `breakpoint()` gets the terminal.
        os.dup2(2, 0)
    gc.freeze()  # so that garbage collection skips all that was imported
    answered = False
    for line in filter(bytes.strip, requests):
        reply, failed = _answer(service, line)
        if launched and not answered:  # The bot may have printed before it called `serve`.
            reply = b"\n" + (reply if failed else f"{LOG_ENDS}\n".encode())
        replies.write(reply)
        replies.flush()
        answered = True
        if failed:
            sys.exit(1)
    return answered


def serve_json_socket(service: Service, grpc_address: str) -> NoReturn:
    """Take the referee's offer of lines of JSON, on a socket beside the one meant for gRPC."""
    import socket

    listener = socket.socket(socket.AF_UNIX)
    listener.setblocking(True)  # The bot may have set a default timeout.
    listener.bind(grpc_address.removeprefix("unix:").rpartition(".")[0] + JSON_SUFFIX)
    listener.listen()
    gc.freeze()
    while True:
        connection, _ = listener.accept()
        connection.setblocking(True)
        with connection, connection.makefile("rb") as requests, suppress(ConnectionError):
            for line in requests:
                connection.sendall(_answer(service, line)[0])


def _answer(service: Service, line: bytes) -> tuple[bytes, bool]:
    """The reply to a request, and whether it reports a crash."""
    ((kind, request),) = vars(read_message(line)).items()
    try:
        return write_message(getattr(service, kind)(request)), False
    except BaseException as error:
        return write_message({FAILURE_KEY: report(error, service.home)}), True
