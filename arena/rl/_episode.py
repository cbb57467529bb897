"""One game of an environment, which stops wherever an agent has a choice."""

from collections.abc import Callable, Sequence
from typing import Any, SupportsIndex

from arena.matches.match import Turn
from arena.rl._draft import Draft
from arena.rl._encoder import Encoder, Observation
from arena.sdk import Bot
from powergrid import Game, GameRecord, IllegalMoveError, Move, Result, Setup
from powergrid.events import Event


class Episode:
    """`bots` has None in each agent's seat. Like the referee, it plays forced moves itself."""

    def __init__(
        self,
        setup: Setup,
        bots: Sequence[Bot | None],
        names: Sequence[str],
        watch: Callable[[Turn], None] | None,
    ) -> None:
        self.game, self.names = Game(setup), tuple(names)
        self.result: Result | None = None
        self.draft: Draft | None = None
        """The move of the agent that is to act, until the game is over."""
        self._setup, self._bots, self._watch = setup, bots, watch
        self._moves: list[Move] = []
        self._events: list[Event] = []
        self._told = [0] * len(bots)
        view = self.game.view(0)
        self._encoder = Encoder(view.board, view.rules)
        if watch is not None:
            watch(Turn((), [], view))
        self._play_on()

    def take(self, action: SupportsIndex, strict: bool) -> bool:
        """Take an action, and return whether it was legal.

        If it is not, and the episode is not `strict`, the default move replaces the whole move.
        """
        draft = self.draft
        if draft is None:
            raise RuntimeError("The game is over: call reset() to start another")
        try:
            draft.take(action)
            move, legal = draft.move, True
        except IllegalMoveError:
            if strict:
                raise
            move, legal = draft.options.default, False
        if move is not None:
            self._apply(move)
            self._play_on()
        return legal

    def observe(self, seat: int) -> Observation:
        draft = self.draft
        if draft is not None and draft.view.seat == seat:
            return self._encoder.observe(draft.view, draft)
        return self._encoder.observe(self.game.view(seat), None)

    def reward(self, seat: int) -> float:
        """The share of rivals that the seat finished ahead of, less the share ahead of it."""
        if self.result is None:
            return 0.0
        ranks = self.result.ranks
        return sum((rank > ranks[seat]) - (rank < ranks[seat]) for rank in ranks) / (len(ranks) - 1)

    def score(self, seat: int) -> dict[str, Any]:
        """The seat's final score, for its `info`. It is empty until the end."""
        if (result := self.result) is None:
            return {}
        return {
            "rank": result.ranks[seat],
            "powered": result.powered[seat],
            "money": result.money[seat],
            "cities": result.cities[seat],
            "at_round_limit": result.at_round_limit,
        }

    def record(self) -> GameRecord:
        if self.result is None:
            raise RuntimeError("A record shows the deck, so there is none until the game is over")
        moves, rounds = tuple(self._moves), self.game.view(0).round
        return GameRecord(self._setup, moves, bots=self.names, result=self.result, rounds=rounds)

    def _play_on(self) -> None:
        """Play until an agent has a choice, or the game is over."""
        game, self.draft = self.game, None
        while (result := game.result) is None:
            options, seat = game.options(), game.seat
            if options.forced:
                self._apply(options.default)
            elif (bot := self._bots[seat]) is None:
                draft = Draft(game.view(seat), options)
                if draft.move is None:
                    self.draft = draft
                    return
                self._apply(draft.move)
            else:
                events = self._events
                bot.events, self._told[seat] = tuple(events[self._told[seat] :]), len(events)
                try:
                    self._apply(bot.decide(game.view(seat), options))
                except Exception as error:
                    error.add_note(
                        f"It was the turn of the opponent {self.names[seat]}, at {game!r}"
                    )
                    raise
        self.result = result
        for bot in filter(None, self._bots):
            bot.end(result)

    def _apply(self, move: Move) -> None:
        events = self.game.apply(move)
        self._moves.append(move)
        self._events += events
        if self._watch is not None:
            self._watch(Turn((), events, self.game.view(0)))
