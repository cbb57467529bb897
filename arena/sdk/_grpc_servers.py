"""A gRPC server that answers one call at a time in the main thread, where debuggers work.

grpcio's public server hands each call back and forth between two threads, which doubles its cost.
So the server here uses the layer below that. The layer is private to grpcio, and if a release
changes it, the public server takes over.
"""

import atexit
import importlib
from collections.abc import Callable, Mapping
from queue import Empty, SimpleQueue
from typing import Any, Protocol

from arena.protocol import CHANNEL_OPTIONS

import grpc  # isort: skip - after arena.protocol, which configures it

Method = Callable[[bytes], bytes]
"""Turns a request into its reply, or raises `CallError`."""


class CallError(Exception):
    """The call fails with the status INTERNAL, and with this message."""


class Server(Protocol):
    def answer(self) -> None:
        """Wait for the next call, and answer it if it comes."""


def listen(address: str, methods: Mapping[str, Method]) -> Server:
    """Start a server. `methods` are by their full paths."""
    try:
        return _CoreServer(address, methods)
    except Exception:  # If the address is at fault, the public server says so.
        return _PublicServer(address, methods)


class _CoreServer:
    def __init__(self, address: str, methods: Mapping[str, Method]) -> None:
        self._core = core = importlib.import_module("grpc._cython.cygrpc")
        self._methods = {path.encode(): method for path, method in methods.items()}
        self._events = core.CompletionQueue()
        self._server = core.Server([(key.encode(), value) for key, value in CHANNEL_OPTIONS], False)
        self._server.register_completion_queue(self._events)
        # Making each kind of operation now shows a changed interface before anything listens.
        self._receive(), self._reply(grpc.StatusCode.OK, message=b"")
        if not self._server.add_http2_port(address.encode()):
            raise OSError(address)
        self._server.start()
        atexit.register(_never_free, self)

    def answer(self) -> None:
        self._server.request_call(self._events, self._events, "called")
        called = self._wait_for("called")
        called.call.start_server_batch(self._receive(), "received")
        request = self._wait_for("received").batch_operations[0].message()
        method = self._methods.get(called.call_details.method)
        if method is None or request is None:  # There is no request if the caller has given up.
            reply = self._reply(grpc.StatusCode.UNIMPLEMENTED, "No such method, or no request")
        else:
            try:
                reply = self._reply(grpc.StatusCode.OK, message=method(request))
            except CallError as error:
                reply = self._reply(grpc.StatusCode.INTERNAL, str(error))
        called.call.start_server_batch(reply, "replied")

    def _wait_for(self, tag: str) -> Any:
        while (event := self._events.poll()).tag != tag:
            pass
        return event

    def _receive(self) -> list[object]:
        return [self._core.ReceiveMessageOperation(0)]

    def _reply(
        self, status: grpc.StatusCode, details: str = "", message: bytes | None = None
    ) -> list[object]:
        core = self._core
        return [
            core.SendInitialMetadataOperation(None, 0),
            *([] if message is None else [core.SendMessageOperation(message, 0)]),
            core.SendStatusFromServerOperation(None, status.value[0], details.encode(), 0),
            core.ReceiveCloseOnServerOperation(0),
        ]


def _never_free(server: _CoreServer) -> None:
    """Freeing a server's queue waits for the call that it has requested, so Ctrl-C would hang."""
    import ctypes

    ctypes.pythonapi.Py_IncRef(ctypes.py_object(server))


class _PublicServer:
    def __init__(self, address: str, methods: Mapping[str, Method]) -> None:
        from concurrent.futures import ThreadPoolExecutor

        self._methods = methods
        self._calls: SimpleQueue[tuple[Method, bytes, SimpleQueue[bytes | CallError]]]
        self._calls = SimpleQueue()
        handler: Any = self  # grpcio needs only its `service`
        self._server = grpc.server(ThreadPoolExecutor(1), [handler], options=CHANNEL_OPTIONS)
        self._server.add_insecure_port(address)
        self._server.start()

    def answer(self) -> None:
        try:
            method, request, outcomes = self._calls.get(timeout=1)
        except Empty:  # A Ctrl-C that came just before the wait is noticed now.
            return
        try:
            outcomes.put(method(request))
        except CallError as error:
            outcomes.put(error)

    def service(self, details: grpc.HandlerCallDetails) -> object:
        """The handler of a call, which runs in grpcio's thread and waits for `answer`."""

        def hand_over(request: bytes, context: grpc.ServicerContext) -> bytes:
            outcomes = SimpleQueue[bytes | CallError]()
            self._calls.put((self._methods[details.method], request, outcomes))
            if isinstance(outcome := outcomes.get(), CallError):
                context.abort(grpc.StatusCode.INTERNAL, str(outcome))
            return outcome

        known = details.method in self._methods
        return grpc.unary_unary_rpc_method_handler(hand_over) if known else None
