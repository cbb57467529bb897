"""Blocking gRPC calls to one bot process, made from a thread while trio supervises."""

import socket
import time
from pathlib import Path

import trio

from arena.bots.process import Process
from arena.protocol import ADDRESS_VARIABLE, SERVICE
from arena.referee.match import Cause

import grpc  # isort: skip - after arena.protocol, which configures it

MAX_REPLY_BYTES = 64 << 10

_CHANNEL_OPTIONS = (
    ("grpc.default_authority", "localhost"),  # some servers reject a socket's path here
    ("grpc.enable_http_proxy", 0),
    ("grpc.enable_retries", 0),
    ("grpc.max_receive_message_length", MAX_REPLY_BYTES),
    ("grpc.use_local_subchannel_pool", 1),
)


class BotError(Exception):
    """The bot is at fault. Unless that is `fatal`, it can still be asked for moves."""

    def __init__(self, cause: Cause, detail: str, *, fatal: bool = False) -> None:
        super().__init__(detail)
        self.cause, self.detail, self.fatal = cause, detail, fatal


class SilenceError(Exception):
    """No reply came in the time given."""


class Connection:
    def __init__(self, process: Process, address: Path, nursery: trio.Nursery) -> None:
        self._address = address
        self._nursery = nursery
        self._process = process
        # A channel does not dial until its first call.
        self._channel = grpc.insecure_channel(f"unix:{address}", _CHANNEL_OPTIONS)
        self._methods: dict[str, grpc.UnaryUnaryMultiCallable[bytes, bytes]] = {
            name: self._channel.unary_unary(f"/{SERVICE}/{name}")
            for name in ("Start", "Decide", "End")
        }

    def start(self, request: bytes, allowance: float) -> None:
        """Launch the bot, and make the Start call."""
        deadline = time.monotonic() + allowance
        trio.from_thread.run(self._nursery.start, self._process.run)
        # gRPC's own retries back off for a second, so plain sockets do the waiting.
        while not self._is_listening():
            trio.from_thread.check_cancelled()
            if self._process.status is not None:
                detail = f"The bot {self._process.describe_exit()} before it was ready"
                if self._process.status == 0:
                    detail += ". It must keep serving gRPC: in Python, end with serve(YourBot)"
                raise BotError(Cause.NO_START, detail, fatal=True)
            if time.monotonic() > deadline:
                detail = f"The bot did not listen on {ADDRESS_VARIABLE} within {allowance:g} s"
                raise BotError(Cause.NO_START, detail, fatal=True)
            time.sleep(0.003)
        try:
            self.call("Start", request, deadline - time.monotonic())
        except SilenceError:
            detail = f"The bot did not answer Start within {allowance:g} s of its launch"
            raise BotError(Cause.NO_START, detail, fatal=True) from None
        except BotError as error:
            raise BotError(Cause.NO_START, error.detail, fatal=True) from None

    def call(self, method: str, request: bytes, seconds: float) -> bytes:
        """The reply, undecoded. Raises `SilenceError` or `BotError`."""
        began = time.monotonic()
        try:
            return self._methods[method](request, timeout=seconds)
        except grpc.RpcError as error:
            # The clock decides, not the status: a bot can answer DEADLINE_EXCEEDED itself.
            if time.monotonic() - began >= seconds - 0.005:
                raise SilenceError from None
            raise self._blame(method, error.code(), error.details() or "") from None

    def last_output(self) -> str:
        trio.from_thread.run(self._process.wait, 0.01 if self._process.status is None else 0.5)
        return self._process.take_output()

    def stop(self) -> None:
        """Kill the bot in mid-game."""
        trio.from_thread.run_sync(self._process.kill)

    def close(self) -> None:
        """From any thread. A call that is waiting fails at once."""
        self._channel.close()

    def _is_listening(self) -> bool:
        with socket.socket(socket.AF_UNIX) as probe:
            probe.setblocking(False)
            return probe.connect_ex(str(self._address)) == 0

    def _blame(self, method: str, code: grpc.StatusCode, details: str) -> BotError:
        if code is grpc.StatusCode.RESOURCE_EXHAUSTED and "larger than max" in details:
            size = details[details.rfind("(") + 1 :].partition(" ")[0][:20]
            return BotError(
                Cause.OVERSIZED, f"The reply had {size} bytes; the limit is {MAX_REPLY_BYTES}"
            )
        if code is grpc.StatusCode.UNAVAILABLE:
            trio.from_thread.run(self._process.wait, 1.0)
        if self._process.status is not None:
            detail = f"The bot {self._process.describe_exit()}"
        elif code in (grpc.StatusCode.INTERNAL, grpc.StatusCode.UNKNOWN):  # uncaught exceptions
            detail = f"The bot failed with {details[:400]}"
        else:
            detail = f"{method} failed with gRPC status {code.name}: {details[:400]}"
        return BotError(Cause.CRASH, detail, fatal=True)
