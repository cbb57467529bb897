"""Lines of JSON on a bot's stdin and stdout."""

import json
import os
import re
import select
import time
from collections.abc import Callable

import orjson
from google.protobuf import json_format

from arena.protocol import Fields
from arena.protocol import bot_pb2 as pb
from arena.protocol.moves import plain_reply
from arena.referee.link import MAX_REPLY_BYTES, BotError, HungUpError, SilenceError, oversized
from arena.referee.match import Cause

_SLICE = 0.05  # between looks at whether the link was closed


class StdioLink:
    """A line that is no reply is a fault. The real reply may still follow it, so that is waited
    for, for `patience` seconds, and if it comes later still it is known by its id and dropped.
    """

    def __init__(self, patience: float) -> None:
        self._patience = patience
        stdin, requests = os.pipe()
        replies, stdout = os.pipe()
        os.set_blocking(requests, False)
        # As files, which cannot be read once closed, as a bare number could.
        self._requests, self._replies = os.fdopen(requests, "wb", 0), os.fdopen(replies, "rb", 0)
        self._theirs = os.fdopen(stdin, "rb", 0), os.fdopen(stdout, "wb", 0)
        self._unsent = self._unread = b""
        self._skipped = 0  # bytes of a line that is too long to keep
        self._decision = 0
        self._owed: set[str] = set()
        self._parsed: tuple[bytes, object] = b"", None  # the last line read

    @property
    def stdio(self) -> tuple[int, int]:
        """The bot's stdin and stdout."""
        return self._theirs[0].fileno(), self._theirs[1].fileno()

    def connect(self, wait: Callable[[], None]) -> None:
        for file in self._theirs:
            file.close()

    def encode(self, method: str, request: Fields) -> bytes:
        self._decision = request.get("decision_id", 0)
        return request_line(method, request) + b"\n"

    def call(self, method: str, request: bytes, seconds: float) -> bytes:
        self._unsent += request
        began = time.monotonic()
        deadline, fault = began + seconds, None
        while True:
            try:
                line = self._next_line(deadline)
                answers = self._answers(line)
                if answers in self._owed:
                    self._owed.remove(answers)
                    continue
                if answers is None or (answers == "0" and self._decision):
                    raise _stray(line)
                if fault is None:
                    return line
            except BotError as error:
                fault = fault or error
                deadline = min(deadline, began + self._patience)
                continue
            except (SilenceError, HungUpError):
                if fault is None:
                    raise
                self._owed.add(str(self._decision))
            raise fault

    def decode(self, reply: bytes) -> pb.DecideResponse:
        if reply is self._parsed[0] and (message := plain_reply(self._parsed[1])) is not None:
            return message
        try:
            return json_format.Parse(reply, pb.DecideResponse())
        except (json_format.ParseError, ValueError, RecursionError) as error:
            cause = " ".join(str(error).split())[:400]
            cause = re.sub(r"Available Fields\S* \S+", "Its fields are", cause)
            detail = f"The reply is no DecideResponse: {cause}"
            raise BotError(Cause.MALFORMED, detail.rstrip("."), reply=_shown(reply, 1000)) from None

    def reusable(self, reply: bytes) -> bool:
        line, fields = self._parsed
        return reply is line and isinstance(fields, dict) and fields.get("reusable") is True

    def close(self) -> None:
        for file in (self._requests, self._replies, *self._theirs):
            file.close()

    def _answers(self, line: bytes) -> str | None:
        """The decision that a line says it answers: "0" for none, or None if it is no object."""
        try:
            reply = json.loads(line)
        except (ValueError, RecursionError):
            return None
        if not isinstance(reply, dict):
            return None
        self._parsed = line, reply
        return str(reply.get("decision_id", reply.get("decisionId", "?" if "move" in reply else 0)))

    def _next_line(self, deadline: float) -> bytes:
        while True:
            line, ended, rest = self._unread.partition(b"\n")
            length = self._skipped + len(line)
            if ended:
                self._unread, reported, self._skipped = rest, self._skipped, 0
                if length > MAX_REPLY_BYTES and not reported:
                    raise oversized(str(length))
                if not reported and (line := line.removeprefix(b"\xef\xbb\xbf").strip()):
                    return line
            elif length > MAX_REPLY_BYTES and line:
                self._unread, reported, self._skipped = b"", self._skipped, length
                if not reported:
                    raise oversized(f"at least {length}")
            else:
                self._exchange(deadline)

    def _exchange(self, deadline: float) -> None:
        """Write and read what can be, so that neither side waits on a full pipe."""
        left = deadline - time.monotonic()
        if left <= 0:
            raise SilenceError
        try:
            events = select.poll()
            events.register(self._replies, select.POLLIN)
            if self._unsent:
                try:
                    self._unsent = self._unsent[self._requests.write(self._unsent) or 0 :]
                except BrokenPipeError:
                    self._unsent = b""  # what it wrote before it went is still to be read
            if self._unsent:
                events.register(self._requests, select.POLLOUT)
            if self._replies.fileno() in dict(events.poll(min(left, _SLICE) * 1000)):
                if not (chunk := self._replies.read(1 << 16)):
                    raise HungUpError("The bot closed its stdout")
                self._unread += chunk
        except ValueError:  # closed
            raise SilenceError from None


def request_line(method: str, request: Fields) -> bytes:
    """In ASCII, which a bot reads rightly whatever encoding its runtime assumes."""
    message = {method.lower(): request}
    line = orjson.dumps(message)  # three times as quick as `json`, but it escapes no letters
    return line if line.isascii() else json.dumps(message, separators=(",", ":")).encode()


def _stray(line: bytes) -> BotError:
    detail = (
        f"The bot wrote a line to stdout that is no reply: '{_shown(line, 200)}'. A reply is one "
        "JSON object on one line. Print anything else to stderr"
    )
    return BotError(Cause.MALFORMED, detail, reply=_shown(line, 1000))


def _shown(line: bytes, length: int) -> str:
    return line[:length].decode(errors="replace") + ("..." if len(line) > length else "")
