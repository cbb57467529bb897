"""Serves a `Bot` to the referee over gRPC."""

import os
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import Any, TypeVar

from google.protobuf.message import Message

from arena.protocol import ADDRESS_VARIABLE, SERVICE
from arena.protocol import bot_pb2 as pb
from arena.protocol.events import decode_events
from arena.protocol.moves import encode_move
from arena.protocol.options import decode_options
from arena.protocol.table import decode_board, decode_rules
from arena.protocol.view import decode_result, decode_view
from arena.sdk._bot import Bot, Clock
from powergrid import Move

_Request = TypeVar("_Request", bound=Message)


def serve(bot: Callable[[], Bot]) -> None:
    """Play for the referee that launched this process. `bot` is your class, or any factory."""
    if isinstance(bot, Bot):
        raise TypeError(f"serve takes the class: write serve({type(bot).__name__})")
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
            except (
                BaseException
            ) as error:  # a `sys.exit` in this thread would leave the call hanging
                traceback.print_exc()
                context.abort(grpc.StatusCode.INTERNAL, _describe(error))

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
        self._bot = self._factory()
        self._bot.random = Random(request.seed)
        self._bot.start(request.seat, self._board, self._rules)
        return pb.StartResponse()

    def decide(self, request: pb.DecideRequest) -> pb.DecideResponse:
        reply = pb.DecideResponse(game_id=request.game_id, decision_id=request.decision_id)
        options = decode_options(request.options, self._rules)
        if options is None:
            reply.move.CopyFrom(request.default_move)
            return reply
        self._bot.events = decode_events(request.events)
        self._bot.clock = Clock(request.clock.move_ms / 1000, request.clock.bank_ms / 1000)
        move = self._bot.decide(decode_view(request.view, self._board, self._rules), options)
        if not isinstance(move, Move):
            method = f"{type(self._bot).__name__}.{request.options.WhichOneof('kind')}"
            raise TypeError(f"{method} returned {move!r}, not a move such as options.default")
        reply.move.CopyFrom(pb.Move(**encode_move(move)))
        return reply

    def end(self, request: pb.EndRequest) -> pb.EndResponse:
        self._bot.end(decode_result(request.result))
        return pb.EndResponse()


def _describe(error: BaseException) -> str:
    """One line, short enough for gRPC's trailers, ending in the last place in the bot's folder."""
    text = f"{type(error).__name__}: {error}"[:300]
    folder = f"{os.getcwd()}{os.sep}"  # noqa: PTH109 - pathlib would slow every start
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if frame.filename.startswith(folder):
            text += f" ({frame.filename.removeprefix(folder)}, line {frame.lineno})"
            break
    return text.encode(errors="replace").decode()
