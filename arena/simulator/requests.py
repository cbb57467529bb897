"""The simulator's requests, and the games that it holds between them."""

import time
from collections.abc import Callable
from itertools import count
from typing import Any

from arena.simulator.evaluation import Budget, evaluate
from arena.simulator.positions import FINISHED, encode_position
from powergrid import RULES_VERSION, Board, Game, IllegalMoveError, Move, Rules, View
from powergrid._json.board_and_rules import decode_board, decode_rules, encode_board, encode_rules
from powergrid._json.messages import Fields
from powergrid._json.plain_data import move_from_dict, read
from powergrid._json.view import decode_view, encode_result, encode_view
from powergrid.events import Event

VERSION = 1
MOST_GAMES = 10_000
IMPOSSIBLE_VIEW = "The view is not a position of this board and these rules"
_LARGEST_BUDGET = 2**31 - 1

# Each request's fields, with their defaults. As in protobuf's JSON, any may be left out.
_FIELDS: dict[str, Fields] = {
    # A bot may pass on all of its StartRequest, of which only the board and the rules matter.
    "start": {"board": {}, "rules": {}},
    "deal": {"view": {}, "seed": 0},
    "options": {"game": 0},
    "apply": {"game": 0, "moves": [], "copy": False},
    "evaluate": {
        "view": {}, "moves": [], "suggest": False, "playouts": 0, "time_ms": 0, "seed": 0,
        "policy": "",
    },
    "release": {"games": []},
}  # fmt: skip
_TYPES = {
    dict: "an object",
    list: "a list",
    int: "a whole number",
    str: "text",
    bool: "true or false",
}


class Simulator:
    """Each kind of request is a method. One that raises `ValueError` has changed nothing."""

    def __init__(self, between_playouts: Callable[[], None] = lambda: None) -> None:
        self._between_playouts = between_playouts
        self._fixed: tuple[Board, Rules] | None = None
        self._games: dict[int, Game] = {}
        self._numbers = count(1)  # never used twice, so a stale number is always an error

    def answer(self, request: object) -> Fields:
        if not isinstance(request, dict) or len(request) != 1 or request.keys() - _FIELDS:
            raise ValueError(f"A request is an object with one of the keys {', '.join(_FIELDS)}")
        ((kind, given),) = request.items()
        reply: Fields = getattr(self, f"_{kind}")(**_arguments(kind, given))
        return reply

    def _start(self, board: Fields, rules: Fields) -> Fields:
        if not board or not rules:
            raise ValueError("start needs the board and the rules that the bot's Start gave it")
        self._fixed = _board_and_rules(board, rules)
        self._games.clear()
        return {"version": VERSION, "rules_version": RULES_VERSION}

    def _deal(self, view: Fields, seed: int) -> Fields:
        return self._keep(Game.from_view(self._view(view), seed), [])

    def _options(self, game: int) -> Fields:
        return {"game": game, **_describe(self._game(game), [])}

    def _apply(self, game: int, moves: list[Any], copy: bool) -> Fields:
        played, events = self._game(game).copy(), []
        for place, move in enumerate(_moves(moves)):
            try:
                events += played.apply(move)
            except IllegalMoveError as error:
                raise ValueError(f"moves[{place}] is illegal: {error}") from None
        return self._keep(played, events, None if copy else game)

    def _evaluate(
        self,
        view: Fields,
        moves: list[Any],
        suggest: bool,
        playouts: int,
        time_ms: int,
        seed: int,
        policy: str,
    ) -> Fields:
        if min(playouts, time_ms) < 0 or not 0 < max(playouts, time_ms) <= _LARGEST_BUDGET:
            raise ValueError(
                f"evaluate needs playouts, time_ms or both, each from 1 to {_LARGEST_BUDGET:,}"
            )
        deadline = time.monotonic() + time_ms / 1000 if time_ms else None
        budget = Budget(playouts or None, deadline, self._between_playouts)
        position, candidates, policy = self._view(view), _moves(moves), policy or "sensible"
        if suggest:
            candidates.append(Game.from_view(position, seed).random_move(seed, policy=policy))
        return {"candidates": evaluate(position, candidates, policy, seed, budget)}

    def _release(self, games: list[Any]) -> Fields:
        for number in games:
            self._game(number)
        for number in games:
            self._games.pop(number, None)
        return {}

    def _view(self, fields: Fields) -> View:
        fields = dict(fields)  # An exported position's view has its own board and rules.
        own = fields.pop("board", None), fields.pop("rules", None)
        fixed = _board_and_rules(*own) if all(own) else self._fixed
        if fixed is None:
            raise ValueError("Send start first, with the board and the rules")
        if not fields:
            raise ValueError("The request needs a view")
        if fields.get("phase") == FINISHED:
            raise ValueError("The view is of a finished game, so there is nothing left to play")
        board, rules = fixed
        view = read(fields, "view", lambda message: decode_view(message, board, rules), encode_view)
        if len(view.players) != rules.players:
            raise ValueError(
                f"The view has {len(view.players)} players, and the rules are for {rules.players}. "
                "Send start again for each game"
            )
        try:
            game = Game.from_view(view, 0)
            game.view(game.seat)
            game.options()
        except Exception as error:  # The engine trusts a position, and a bot can make one up.
            raise ValueError(f"{IMPOSSIBLE_VIEW} ({error})") from None
        return view

    def _game(self, number: object) -> Game:
        if type(number) is not int or number not in self._games:
            raise ValueError(f"There is no game {number!r:.40}: it was never dealt, or is released")
        return self._games[number]

    def _keep(self, game: Game, events: list[Event], number: int | None = None) -> Fields:
        """Hold a game under this number or a new one, and describe it."""
        if number is None and len(self._games) >= MOST_GAMES:
            raise ValueError(f"The simulator holds at most {MOST_GAMES:,} games: release some")
        described, number = _describe(game, events), number or next(self._numbers)
        self._games[number] = game
        return {"game": number, **described}


def _arguments(kind: str, given: object) -> Fields:
    if not isinstance(given, dict):
        raise ValueError(f"{kind} must be an object")
    arguments = dict(_FIELDS[kind])
    for spelt, value in given.items():
        name = "time_ms" if spelt == "timeMs" else spelt
        if name in arguments and value is not None:
            if type(value) is not type(arguments[name]):
                raise ValueError(f"{kind}.{name} must be {_TYPES[type(arguments[name])]}")
            arguments[name] = value
        elif name not in arguments and kind != "start":
            raise ValueError(f"{kind} cannot hold {name[:40]!r}; it holds {', '.join(arguments)}")
    return arguments


def _board_and_rules(board: object, rules: object) -> tuple[Board, Rules]:
    return (
        read(board, "board", decode_board, encode_board),
        read(rules, "rules", decode_rules, encode_rules),
    )


def _moves(given: list[Any]) -> list[Move]:
    moves = []
    for place, fields in enumerate(given):
        try:
            moves.append(move_from_dict(fields))
        except ValueError as error:
            raise ValueError(f"moves[{place}]: {error}") from None
    return moves


def _describe(game: Game, events: list[Event]) -> Fields:
    described = {"position": encode_position(game, events)}
    return described if game.result is None else {**described, "result": encode_result(game.result)}
