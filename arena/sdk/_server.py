"""Serves a `Bot` to the referee over gRPC."""

import gc
import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from queue import SimpleQueue
from typing import Any, NoReturn, TypeVar

from google.protobuf.message import Message

from arena.protocol import ADDRESS_VARIABLE, CHANNEL_OPTIONS, SERVICE, Fields
from arena.protocol import bot_pb2 as pb
from arena.protocol.events import decode_events
from arena.protocol.moves import encode_move
from arena.protocol.options import decode_options
from arena.protocol.table import decode_board, decode_rules
from arena.protocol.view import decode_result, decode_view
from arena.sdk._bot import Bot, Clock
from arena.sdk._seat import answer, report, seat_bot

_Request = TypeVar("_Request", bound=Message)
_INTERCEPTING = ContextVar("intercepting", default=False)


class ServedError(BaseException):
    """Takes a bot out of its script, past any `except Exception`."""

    def __init__(self, factory: Callable[[], Bot]) -> None:
        self.factory = factory


@contextmanager
def intercepting() -> Iterator[None]:
    """Meanwhile, `serve` raises `ServedError`."""
    token = _INTERCEPTING.set(True)
    try:
        yield
    finally:
        _INTERCEPTING.reset(token)


def serve(bot: Callable[[], Bot]) -> None:
    """Play for the referee that launched this process. `bot` is your class, or any factory."""
    if isinstance(bot, Bot):
        raise TypeError(f"serve takes the class: write serve({type(bot).__name__})")
    if _INTERCEPTING.get():
        raise ServedError(bot)
    address = os.environ.get(ADDRESS_VARIABLE)
    if not address:
        sys.exit(
            f"{ADDRESS_VARIABLE} is not set, because a bot is launched by the referee. "
            "In this bot's folder, try: arena play . greedy"
        )
    import grpc  # slow, and not needed to use a bot in process

    home = os.getcwd()  # noqa: PTH109 - pathlib would slow every start

    def handler(
        method: Callable[[_Request], Message], request_type: type[_Request]
    ) -> "grpc.RpcMethodHandler[Any, Any]":
        def call(request: _Request, context: grpc.ServicerContext) -> bytes:
            try:
                return method(request).SerializeToString()
            # A `sys.exit` in this thread would otherwise leave the call hanging.
            except BaseException as error:
                context.abort(grpc.StatusCode.INTERNAL, report(error, home))

        return grpc.unary_unary_rpc_method_handler(call, request_type.FromString)

    seat = _Seat(bot)
    methods = {
        "Start": handler(seat.start, pb.StartRequest),
        "Decide": handler(seat.decide, pb.DecideRequest),
        "End": handler(seat.end, pb.EndRequest),
    }
    calls = _Calls()
    server = grpc.server(calls, options=CHANNEL_OPTIONS)
    server.add_registered_method_handlers(SERVICE, methods)
    server.add_insecure_port(address)
    server.start()
    gc.freeze()  # no collection need look through all that was imported
    calls.answer()


class _Calls(ThreadPoolExecutor):
    """Runs calls in the main thread, where signals and debuggers work, with no pool's locks."""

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


class _Seat:
    """Turns the protocol's calls into a `Bot`'s."""

    def __init__(self, factory: Callable[[], Bot]) -> None:
        self._factory = factory

    def start(self, request: pb.StartRequest) -> pb.StartResponse:
        self._board, self._rules = decode_board(request.board), decode_rules(request.rules)
        self._bot = seat_bot(self._factory, request.seed, request.seat, self._board, self._rules)
        return pb.StartResponse()

    def decide(self, request: pb.DecideRequest) -> pb.DecideResponse:
        bot, clock = self._bot, request.clock
        ids: Fields = {"game_id": request.game_id, "decision_id": request.decision_id}
        options = decode_options(request.options, self._rules)
        if options is None:
            return pb.DecideResponse(**ids, move=request.default_move)
        vars(bot).pop("events", None)  # most bots never read them, so they are decoded on demand
        bot._read_events = lambda: decode_events(request.events)
        bot.clock = Clock(clock.move_ms / 1000, clock.bank_ms / 1000)
        move, note = answer(bot, decode_view(request.view, self._board, self._rules), options)
        return pb.DecideResponse(**ids, move=encode_move(move), note=note)

    def end(self, request: pb.EndRequest) -> pb.EndResponse:
        self._bot.end(decode_result(request.result))
        return pb.EndResponse(reusable=bool(self._bot.reusable))
