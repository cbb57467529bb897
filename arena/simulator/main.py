"""`arena-simulator`: answers each line of JSON on stdin with one on stdout."""

import gc
import json
import os
import select
import signal
import sys
from collections.abc import Iterator
from typing import BinaryIO

from arena.protocol.json_messages import write_message
from arena.simulator.requests import IMPOSSIBLE_VIEW, Simulator
from powergrid._json.messages import Fields

LONGEST_REQUEST = 4 << 20

_USAGE = """\
Usage: arena-simulator

The rules engine, for a bot to start as a child process. It takes no arguments, and answers each
line of JSON on stdin with one on stdout. See docs/simulator.md."""


def main() -> None:
    if sys.argv[1:]:
        asked = sys.argv[1:] in (["-h"], ["--help"])
        print(_USAGE, file=sys.stdout if asked else sys.stderr)
        sys.exit(0 if asked else 2)
    # It ends in silence if its bot has gone. Ctrl-C in a debugger is meant for the bot alone.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.SIG_DFL if os.isatty(0) else signal.SIG_IGN)
    replies = select.poll()
    replies.register(sys.stdout, select.POLLHUP)

    def exit_if_unread() -> None:
        if replies.poll(0):
            sys.exit()

    simulator = Simulator(exit_if_unread)
    gc.freeze()  # so that garbage collection skips all that was imported
    for line in _requests(sys.stdin.buffer):
        sys.stdout.buffer.write(write_message(_answer(simulator, line)))
        sys.stdout.buffer.flush()


def _requests(stream: BinaryIO) -> Iterator[bytes]:
    """Each line that is not blank. Of one that is too long, only enough is kept to show that."""
    while line := stream.readline(LONGEST_REQUEST + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(LONGEST_REQUEST)
        if len(line) > LONGEST_REQUEST or not line.isspace():
            yield line


def _answer(simulator: Simulator, line: bytes) -> Fields:
    if len(line) > LONGEST_REQUEST:
        return {"error": f"A request is at most {LONGEST_REQUEST >> 20} MiB: send fewer moves"}
    try:
        request = json.loads(line)
    except (ValueError, RecursionError) as error:
        return {"error": f"A request must be one line of JSON: {error}"}
    try:
        return simulator.answer(request)
    except ValueError as error:
        return {"error": str(error)}
    except Exception as error:  # A made-up position may fail only some moves later.
        return {"error": f"{IMPOSSIBLE_VIEW} ({error!r})"}
