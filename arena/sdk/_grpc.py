"""Serves a bot over gRPC, with whichever grpcio and protobuf the bot has installed."""

import gc
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from queue import SimpleQueue
from typing import Any, NoReturn

from google.protobuf.message import Message

from arena.protocol import CHANNEL_OPTIONS, SERVICE, Fields
from arena.protocol import bot_pb2 as pb
from arena.sdk._seat import report
from arena.sdk._service import Service

import grpc  # isort: skip - after arena.protocol, which configures it


def serve_grpc(service: Service, address: str) -> NoReturn:
    def handler(
        method: Callable[[Any], Fields], request_type: type[Message], reply_type: type[Message]
    ) -> "grpc.RpcMethodHandler[Any, Any]":
        def call(request: Message, context: grpc.ServicerContext) -> bytes:
            try:
                return reply_type(**method(request)).SerializeToString()
            # A `sys.exit` in this thread would otherwise leave the call hanging.
            except BaseException as error:
                context.abort(grpc.StatusCode.INTERNAL, report(error, service.home))

        return grpc.unary_unary_rpc_method_handler(call, request_type.FromString)

    methods = {
        "Start": handler(service.start, pb.StartRequest, pb.StartResponse),
        "Decide": handler(service.decide, pb.DecideRequest, pb.DecideResponse),
        "End": handler(service.end, pb.EndRequest, pb.EndResponse),
    }
    calls = _Calls()
    server = grpc.server(
        calls, [grpc.method_handlers_generic_handler(SERVICE, methods)], options=CHANNEL_OPTIONS
    )
    if hasattr(server, "add_registered_method_handlers"):  # These are quicker, but newer.
        server.add_registered_method_handlers(SERVICE, methods)
    server.add_insecure_port(address)
    server.start()
    gc.freeze()  # so that garbage collection skips all that was imported
    calls.answer()


class _Calls(ThreadPoolExecutor):
    """Runs calls in the main thread, where signals and debuggers work, without a pool's locks.

    `grpc.aio` is slower, and serving from gRPC's own polling thread deadlocks.
    """

    def __init__(self) -> None:
        self._waiting: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._done: Future[Any] = Future()
        self._done.set_result(None)

    def submit(self, call: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Future[Any]:
        self._waiting.put(partial(call, *arguments, **keywords))
        return self._done

    def answer(self) -> NoReturn:
        while True:
            self._waiting.get()()
