"""Serves a `Bot` to the referee over gRPC."""

import os
import sys
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from google.protobuf.message import Message

from arena.protocol import ADDRESS_VARIABLE, NOTE_LENGTH, SERVICE
from arena.protocol import bot_pb2 as pb
from arena.protocol.events import decode_events
from arena.protocol.moves import encode_move
from arena.protocol.options import decode_options
from arena.protocol.table import decode_board, decode_rules
from arena.protocol.view import decode_result, decode_view
from arena.sdk._bot import Bot, Clock, seat_bot
from powergrid import Move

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

    def handler(
        method: Callable[[_Request], Message], request_type: type[_Request]
    ) -> "grpc.RpcMethodHandler[Any, Any]":
        def call(request: _Request, context: grpc.ServicerContext) -> bytes:
            try:
                return method(request).SerializeToString()
            # A `sys.exit` in this thread would otherwise leave the call hanging.
            except BaseException as error:
                context.abort(grpc.StatusCode.INTERNAL, _report(error))

        return grpc.unary_unary_rpc_method_handler(call, request_type.FromString)

    seat = _Seat(bot)
    methods = {
        "Start": handler(seat.start, pb.StartRequest),
        "Decide": handler(seat.decide, pb.DecideRequest),
        "End": handler(seat.end, pb.EndRequest),
    }
    server = grpc.server(ThreadPoolExecutor(max_workers=1))
    server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(SERVICE, methods)])
    server.add_insecure_port(address)
    server.start()
    server.wait_for_termination()


class _Seat:
    """Turns the protocol's calls into a `Bot`'s."""

    def __init__(self, factory: Callable[[], Bot]) -> None:
        self._factory = factory

    def start(self, request: pb.StartRequest) -> pb.StartResponse:
        self._board, self._rules = decode_board(request.board), decode_rules(request.rules)
        self._bot = seat_bot(self._factory, request.seed, request.seat, self._board, self._rules)
        return pb.StartResponse()

    def decide(self, request: pb.DecideRequest) -> pb.DecideResponse:
        reply = pb.DecideResponse(game_id=request.game_id, decision_id=request.decision_id)
        options = decode_options(request.options, self._rules)
        if options is None:
            reply.move.CopyFrom(request.default_move)
            return reply
        self._bot.events = decode_events(request.events)
        self._bot.clock = Clock(request.clock.move_ms / 1000, request.clock.bank_ms / 1000)
        self._bot.note = ""
        move: Any = self._bot.decide(decode_view(request.view, self._board, self._rules), options)
        if not isinstance(move, Move):
            method = f"{type(self._bot).__name__}.{request.options.WhichOneof('kind')}"
            raise TypeError(f"{method} returned {move!r}, not a move such as options.default")
        reply.move.CopyFrom(pb.Move(**encode_move(move)))
        reply.note = str(self._bot.note or "")[:NOTE_LENGTH].encode(errors="replace").decode()
        return reply

    def end(self, request: pb.EndRequest) -> pb.EndResponse:
        self._bot.end(decode_result(request.result))
        return pb.EndResponse()


def _report(error: BaseException) -> str:
    """Print the traceback from the bot's own code on. Returns a line that fits gRPC's trailers."""
    folder = f"{os.getcwd()}{os.sep}"  # noqa: PTH109 - pathlib would slow every start
    trace = traceback.TracebackException.from_exception(error)
    own = [place for place, frame in enumerate(trace.stack) if frame.filename.startswith(folder)]
    summary = f"{type(error).__name__}: {error}"[:300]
    if own:
        last = trace.stack[own[-1]]
        summary += f" ({last.filename.removeprefix(folder)}, line {last.lineno})"
        del trace.stack[: own[0]]
    print("".join(trace.format()).replace(folder, ""), end="", file=sys.stderr)
    return summary.encode(errors="replace").decode()
