"""One bot in one game: its requests, its clock and its strikes."""

import json

from arena.bots.program import Program
from arena.matches.match import Cause, Fault, Match, Timing
from arena.protocol import NOTE_LENGTH
from arena.referee.players.interface import SeatPlayer
from arena.referee.requests import milliseconds as _ms
from arena.referee.transports.interface import BotError
from powergrid import Move, Options, View
from powergrid._json.moves import encode_move
from powergrid.events import Event


class Seat:
    """A bot's seat. Its methods block. Pass a `BotError` from `start` or `ask` to `charge`."""

    def __init__(
        self, match: Match, number: int, program: Program | None, player: SeatPlayer
    ) -> None:
        """A person's seat has no `program`."""
        self._match, self._number, self._program = match, number, program
        self.player = player
        self.bank = match.conditions.bank
        self.strikes = 0
        self.unsent_events: list[Event] = []
        self.playing = number not in match.stand_ins
        self.asked: set[type[Options]] = set()
        self.notes: dict[int, str] = {}
        self._times: list[float] = []

    def start(self, view: View) -> None:
        if (reason := dict(self._match.unlaunched).get(self._number)) is not None:
            raise BotError(Cause.NOT_LAUNCHED, reason, fatal=True)
        self.player.start(view)

    def ask(self, decision: int, view: View, options: Options) -> Move:
        """Ask the bot for a move. The result is well-formed and in time, but may be illegal."""
        events, self.unsent_events = self.unsent_events, []
        self.asked.add(type(options))
        conditions, bank = self._match.conditions, self.bank
        reply, taken, note = self.player.decide(decision, view, options, events, bank)
        self._times.append(taken)
        over = taken - (conditions.move + bank) if self.player.timed else 0
        if self.player.timed:
            self.bank = max(0.0, min(bank, -over))
        if reply is None:
            waited = _ms(min(over, conditions.grace))
            detail = f"There was still no reply {waited} ms over {self._limit(bank)}"
            raise self.player.silence(detail)
        if isinstance(reply, BotError):
            raise reply
        if note := note[:NOTE_LENGTH].strip():
            self.notes[decision] = note
        if over > 0:
            detail = f"The reply came {max(1, _ms(over))} ms over {self._limit(bank)}"
            raise BotError(Cause.TIMEOUT, detail)
        return reply

    def charge(self, decision: int, error: BotError) -> Fault:
        """Count a strike, and stop the bot if it forfeits. Missing files raise `HostError`."""
        if self._program is not None and error.cause is not Cause.NOT_LAUNCHED:
            self._program.check_files()
        self.strikes += 1
        forfeit = error.fatal or self.strikes >= self._match.conditions.strikes
        if forfeit:
            self.playing = False
            self.player.stop()
        output, detail = self.player.last_output(), _storable(error.detail)
        return Fault(
            self._number, decision, error.cause, detail, forfeit, output, _storable(error.reply)
        )

    def timing(self) -> Timing:
        return Timing(len(self._times), sum(self._times), max(self._times, default=0), self.bank)

    def _limit(self, bank: float) -> str:
        move = self._match.conditions.move
        return f"the limit of {_ms(move)} ms a move and {_ms(bank)} ms in the bank"


def written(move: Move) -> str:
    """A move in the protocol's JSON form."""
    return json.dumps(encode_move(move), ensure_ascii=False)


def _storable(text: str) -> str:
    """Shorten text for storing, and escape any lone surrogates, which a bot's JSON can contain."""
    return text[:1000].encode(errors="backslashreplace").decode()
