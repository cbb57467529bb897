"""Calls a gRPC bot with lines of JSON instead, if it is offered that and takes it.

Only the Python SDK's `serve` knows of the offer. It then listens on a second socket in place of its
gRPC address, and imports neither grpcio nor protobuf. The bot's stdin and stdout are as with gRPC.
"""

import os
import socket
from contextlib import ExitStack, suppress
from pathlib import Path

from arena.matches.match import Cause
from arena.protocol import JSON_SUFFIX
from arena.protocol import bot_pb2 as pb
from arena.referee.transports.interface import BotError
from arena.referee.transports.sockets import stable_path
from arena.referee.transports.stdio import LineTransport


class JsonSocketTransport(LineTransport):
    _HUNG_UP = "The bot closed its connection"

    @staticmethod
    def accepted(grpc_socket: Path, reply_wait: float) -> "JsonSocketTransport | None":
        """The connection to a bot that has taken the offer, or None if it has not done so yet."""
        with ExitStack() as held, suppress(OSError):
            path = stable_path(grpc_socket.with_suffix(JSON_SUFFIX), held)
            connection = held.enter_context(socket.socket(socket.AF_UNIX))
            connection.setblocking(False)
            connection.connect(str(path))
            ends = os.dup(connection.fileno()), connection.detach()
            return JsonSocketTransport(*ends, reply_wait)
        return None

    def decode(self, reply: bytes) -> pb.DecideResponse:
        """A move that the protocol cannot hold is a crash, as it is in the SDK's gRPC server."""
        try:
            return pb.DecideResponse(**self._fields(reply) or {})
        except Exception as error:
            detail = f"The bot failed with {type(error).__name__}: {error}"[:400]
            raise BotError(Cause.CRASH, detail, fatal=True) from None
