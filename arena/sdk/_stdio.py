"""Serves a bot with lines of JSON on stdin and stdout. This needs neither grpcio nor protobuf."""

import gc
import os
import sys

from arena.protocol import FAILURE_KEY, LOG_ENDS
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
        ((kind, request),) = vars(read_message(line)).items()
        try:
            reply, failed = write_message(getattr(service, kind)(request)), False
        except BaseException as error:
            reply, failed = write_message({FAILURE_KEY: report(error, service.home)}), True
        if launched and not answered:  # The bot may have printed before it called `serve`.
            reply = b"\n" + (reply if failed else f"{LOG_ENDS}\n".encode())
        replies.write(reply)
        replies.flush()
        answered = True
        if failed:
            sys.exit(1)
    return answered
