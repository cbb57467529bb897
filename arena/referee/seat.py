"""One bot in one game: its requests, its clock and its strikes."""

import json

from arena.protocol import NOTE_LENGTH, Fields
from arena.protocol import bot_pb2 as pb
from arena.protocol.moves import MalformedMoveError, decode_move, encode_move
from arena.protocol.view import encode_result
from arena.referee.contestant import Contestant
from arena.referee.link import BotError
from arena.referee.match import Cause, Fault, Match, Timing
from arena.referee.requests import decide_request, start_request
from arena.referee.requests import milliseconds as _ms
from powergrid import Move, Options, Result, View


class Seat:
    """Every method blocks. `start` and `ask` raise `BotError`, which is for `charge`."""

    def __init__(self, match: Match, number: int, contestant: Contestant) -> None:
        self._match = match
        self._number = number
        self.contestant = contestant
        self.bank = match.conditions.bank
        self._strikes = 0
        self.unsent_events: list[Fields] = []
        self.playing = number not in match.stand_ins
        self.asked: set[type[Options]] = set()
        self.notes: dict[int, str] = {}
        self._times: list[float] = []

    def start(self, view: View) -> None:
        if (reason := dict(self._match.benched).get(self._number)) is not None:
            raise BotError(Cause.NOT_LAUNCHED, reason, fatal=True)
        self.contestant.start(start_request(self._match, view))

    def ask(self, decision: int, view: View, options: Options) -> Move:
        """The bot's move, well-formed and in time, but perhaps illegal."""
        request = decide_request(
            self._match, decision, view, options, self.unsent_events, self.bank
        )
        self.unsent_events = []
        self.asked.add(type(options))
        conditions = self._match.conditions
        allowed = conditions.move + self.bank
        limit = f"the limit of {_ms(conditions.move)} ms a move and {_ms(self.bank)} ms in the bank"
        reply, taken = self.contestant.decide(request, allowed)
        self._times.append(taken)
        over = taken - allowed if self.contestant.timed else 0
        if self.contestant.timed:
            self.bank = max(0.0, min(self.bank, -over))
        if reply is None:
            waited = _ms(min(over, conditions.grace))
            raise self.contestant.silence(f"There was still no reply {waited} ms over {limit}")
        if isinstance(reply, BotError):
            raise reply
        if note := reply.note[:NOTE_LENGTH].strip():
            self.notes[decision] = note
        if over > 0:
            raise BotError(Cause.TIMEOUT, f"The reply came {max(1, _ms(over))} ms over {limit}")
        return read_reply(reply, self._match.id, decision)

    def end(self, result: Result) -> None:
        self.contestant.end({"game_id": self._match.id, "result": encode_result(result)})

    def charge(self, decision: int, error: BotError) -> Fault:
        """Count a strike, and stop the bot if it forfeits."""
        self._strikes += 1
        forfeit = error.fatal or self._strikes >= self._match.conditions.strikes
        if forfeit:
            self.playing = False
            self.contestant.stop()
        output, detail = self.contestant.last_output(), _storable(error.detail)
        return Fault(
            self._number, decision, error.cause, detail, forfeit, output, _storable(error.reply)
        )

    def timing(self) -> Timing:
        return Timing(len(self._times), sum(self._times), max(self._times, default=0), self.bank)


def read_reply(reply: pb.DecideResponse, game: str, decision: int) -> Move:
    try:
        move = decode_move(reply.move)
    except MalformedMoveError as error:
        raise BotError(Cause.MALFORMED, f"The reply holds no move: {error}") from None
    if (reply.game_id, reply.decision_id) != (game, decision):
        raise BotError(
            Cause.MALFORMED,
            f"The reply must echo game_id {game!r} and decision_id {decision}; "
            f"it has {reply.game_id[:40]!r} and {reply.decision_id}",
        )
    return move


def written(move: Move) -> str:
    """As the protocol writes it in JSON."""
    return json.dumps(encode_move(move), ensure_ascii=False)


def _storable(text: str) -> str:
    """Short, and without the lone surrogates that JSON can spell."""
    return text[:1000].encode(errors="backslashreplace").decode()
