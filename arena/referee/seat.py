"""One bot in one game: its requests, its clock and its strikes."""

import time
from contextlib import suppress

from google.protobuf.message import DecodeError

from arena.protocol import Fields
from arena.protocol import bot_pb2 as pb
from arena.protocol.moves import MalformedMoveError, decode_move, encode_move
from arena.protocol.options import encode_options
from arena.protocol.table import encode_board, encode_rules
from arena.protocol.view import encode_result, encode_view
from arena.referee.connection import BotError, Connection, SilenceError
from arena.referee.match import Cause, Fault, Match, Timing
from powergrid import Move, Options, Result, View

_END_SECONDS = 1.0


class Seat:
    """Every method blocks. `start` and `ask` raise `BotError`, which is for `charge`."""

    def __init__(self, match: Match, number: int, connection: Connection) -> None:
        self._match = match
        self._number = number
        self._connection = connection
        self._bank = match.conditions.bank
        self._strikes = 0
        self.unsent_events: list[Fields] = []
        self.forfeited = False
        self._times: list[float] = []

    def start(self, view: View) -> None:
        request = pb.StartRequest(
            game_id=self._match.id,
            seat=self._number,
            seed=self._match.seeds[self._number],
            board=encode_board(view.board),
            rules=encode_rules(view.rules),
            clock=self._clock(),
        )
        self._connection.start(request.SerializeToString(), self._match.conditions.startup)

    def ask(self, decision: int, view: View, options: Options) -> Move:
        """The bot's move, well-formed and in time, but perhaps illegal."""
        request = pb.DecideRequest(
            game_id=self._match.id,
            decision_id=decision,
            view=encode_view(view),
            events=self.unsent_events,
            clock=self._clock(),
            options=encode_options(options, view.rules),
            default_move=encode_move(options.default),
        )
        self.unsent_events = []
        return self._read_reply(self._timed_call(request.SerializeToString()), decision)

    def end(self, result: Result) -> None:
        request = pb.EndRequest(game_id=self._match.id, result=encode_result(result))
        with suppress(BotError, SilenceError):
            self._connection.call("End", request.SerializeToString(), _END_SECONDS)

    def charge(self, decision: int, error: BotError) -> Fault:
        """Count a strike, and stop the bot if it forfeits."""
        self._strikes += 1
        self.forfeited = error.fatal or self._strikes >= self._match.conditions.strikes
        output = self._connection.last_output()
        if self.forfeited:
            self._connection.stop()
        return Fault(self._number, decision, error.cause, error.detail, self.forfeited, output)

    def timing(self) -> Timing:
        return Timing(len(self._times), sum(self._times), max(self._times, default=0), self._bank)

    def _timed_call(self, request: bytes) -> bytes:
        conditions = self._match.conditions
        allowed = conditions.move + self._bank
        terms = f"{_ms(conditions.move)} ms a move and {_ms(self._bank)} ms in the bank"
        began = time.monotonic()
        try:
            # A bot that is late is still busy. Waiting for it spares its next move the delay.
            reply = self._connection.call("Decide", request, allowed + conditions.grace)
        except SilenceError:
            detail = (
                f"There was still no reply {_ms(conditions.grace)} ms over the limit of {terms}"
            )
            raise BotError(Cause.TIMEOUT, detail, fatal=True) from None
        finally:
            taken = time.monotonic() - began
            self._times.append(taken)
            self._bank = max(0.0, min(self._bank, allowed - taken))
        if taken > allowed:
            over = max(1, _ms(taken - allowed))
            raise BotError(Cause.TIMEOUT, f"The reply came {over} ms over the limit of {terms}")
        return reply

    def _read_reply(self, data: bytes, decision: int) -> Move:
        try:
            reply = pb.DecideResponse.FromString(data)
            move = decode_move(reply.move)
        except (DecodeError, MalformedMoveError) as error:
            raise BotError(
                Cause.MALFORMED, f"The reply is no DecideResponse with a move: {error}"
            ) from None
        if (reply.game_id, reply.decision_id) != (self._match.id, decision):
            raise BotError(
                Cause.MALFORMED,
                f"The reply must echo game_id {self._match.id!r} and decision_id {decision}; "
                f"it has {reply.game_id[:40]!r} and {reply.decision_id}",
            )
        return move

    def _clock(self) -> Fields:
        conditions = self._match.conditions
        return {
            "move_ms": _ms(conditions.move),
            "bank_ms": _ms(self._bank),
            "startup_ms": _ms(conditions.startup),
        }


def _ms(seconds: float) -> int:
    return round(seconds * 1000)
