"""A stored game: its setup and its moves, from which the engine gives every position."""

import json
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from arena.matches.match import Fault, Turn
from arena.protocol import bot_pb2 as pb
from powergrid import Game, IllegalMoveError, Map, Move, Result, Setup
from powergrid._json.moves import MalformedMoveError, decode_move, encode_move
from powergrid.events import Event

FORMAT = 1

_BAD_DATA = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)


class ReplayError(Exception):
    """A stored game cannot be read, or breaks the rules."""


class Replay(NamedTuple):
    setup: Setup
    moves: tuple[Move, ...]
    notes: Mapping[int, str] = {}
    """What the bots said of their moves, by the number of the move."""

    def to_dict(self) -> dict[str, Any]:
        """The replay as plain data. It leaves out the map, which many games share."""
        setup = {key: value for key, value in self.setup._asdict().items() if key != "map"}
        data = {"format": FORMAT, "setup": setup, "moves": list(map(encode_move, self.moves))}
        if self.notes:
            data["notes"] = sorted(self.notes.items())
        return data

    @staticmethod
    def from_dict(data: Mapping[str, Any], map_data: Mapping[str, Any]) -> "Replay":
        """The replay that `to_dict` described. Raises `ReplayError` if it cannot be read."""
        try:
            if (found := data["format"]) != FORMAT:
                raise ReplayError(f"its replay has format {found}; this release reads {FORMAT}")
            setup = {k: tuple(v) if isinstance(v, list) else v for k, v in data["setup"].items()}
            setup["order"] = tuple(setup["order"])  # Its length is read before the game is set up.
            return Replay(
                Setup(Map.from_dict(map_data), **setup),  # type: ignore[arg-type]
                tuple(decode_move(pb.Move(**move)) for move in data["moves"]),
                {int(move): str(note) for move, note in data.get("notes", ())},
            )
        except (MalformedMoveError, *_BAD_DATA) as error:
            raise ReplayError(f"its record is damaged ({error})") from None

    def pack(self) -> bytes:
        """`to_dict`, as compressed JSON."""
        return zlib.compress(json.dumps(self.to_dict(), separators=(",", ":")).encode())

    @staticmethod
    def unpack(packed: bytes, map_json: str) -> "Replay":
        """The replay that `pack` stored. Raises `ReplayError` if it cannot be read."""
        try:
            return Replay.from_dict(json.loads(zlib.decompress(packed)), json.loads(map_json))
        except (zlib.error, *_BAD_DATA) as error:
            raise ReplayError(f"its record is damaged ({error})") from None

    def decisions(self) -> Iterator[tuple[int, Game, Move | None, list[Event]]]:
        """Each move's number, the game just before it, the move, and the last move's events.

        One more item follows the last move, with None for a move. Every item has the same `Game`,
        which the caller must not change. Raises `ReplayError` if the setup or a move is illegal.
        """
        try:
            game, events = Game(self.setup), list[Event]()
        except _BAD_DATA as error:
            raise ReplayError(f"its setup is impossible: {error}") from None
        for number, move in enumerate(self.moves, start=1):
            yield number, game, move, events
            try:
                events = game.apply(move)
            except IllegalMoveError as error:
                raise ReplayError(f"move {number} is illegal: {error}") from None
        yield len(self.moves) + 1, game, None, events

    def play(
        self, faults: Sequence[Fault] = (), watch: Callable[[Turn], None] | None = None
    ) -> tuple[Result, int]:
        """The result and the rounds that the rules give. `watch` is shown each turn."""
        for number, game, _, events in self.decisions():
            if watch is not None:
                charged = tuple(f for f in faults if f.decision == number - 1) if faults else ()
                watch(Turn(charged, events, game.view(0), self.notes.get(number - 1, "")))
        if (result := game.result) is None:
            raise ReplayError(f"it is not over after its {len(self.moves)} moves")
        return result, game.view(0).round
