"""Serves a bot over gRPC, with whichever grpcio and protobuf the bot has installed."""

import gc
from collections.abc import Callable
from typing import Any, NoReturn

from arena.protocol import SERVICE, Fields
from arena.sdk._imports import deferring
from arena.sdk._seat import report
from arena.sdk._service import Service

# These serve asynchronous calls, text formats and protobuf's pure Python build. Importing them
# would take a third of a bot's start.
with deferring(
    "asyncio",
    "calendar",
    "google.protobuf.descriptor_pb2",
    "google.protobuf.internal.python_message",
    "google.protobuf.text_encoding",
    "grpc.aio",
    "inspect",
    "pkgutil",
):
    from arena.protocol import bot_pb2 as pb
    from arena.sdk._grpc_servers import CallError, Method, listen


def serve_grpc(service: Service, address: str) -> NoReturn:
    def method(answer: Callable[[Any], Fields], request_type: Any, reply_type: Any) -> Method:
        def call(request: bytes) -> bytes:
            try:
                reply = reply_type(**answer(request_type.FromString(request)))
            except BaseException as error:  # A `sys.exit` is reported like any other crash.
                raise CallError(report(error, service.home)) from None
            return bytes(reply.SerializeToString())

        return call

    methods = {
        f"/{SERVICE}/Start": method(service.start, pb.StartRequest, pb.StartResponse),
        f"/{SERVICE}/Decide": method(service.decide, pb.DecideRequest, pb.DecideResponse),
        f"/{SERVICE}/End": method(service.end, pb.EndRequest, pb.EndResponse),
    }
    server = listen(address, methods)
    gc.freeze()  # so that garbage collection skips all that was imported
    while True:
        server.answer()
