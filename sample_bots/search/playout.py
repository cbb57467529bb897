"""Tries moves on one guess at what the view does not show."""

from random import Random

from evaluation import estimate, final_value
from policy import Policy
from powergrid import Bid, Game, Move, Pass, View

ROUNDS = 2  # the round in progress, and one more
BOLDNESS = (0.5, 4.0)  # the range of the players' tempers in an auction


class Guess:
    """One order of the hidden cards, and one temper for each player."""

    def __init__(self, view: View, random: Random) -> None:
        self._view = view
        self._game = Game.from_view(view, random.getrandbits(32))
        self._players = [Policy(random.uniform(*BOLDNESS)) for _ in view.players]

    def value(self, move: Move) -> float:
        """Play `move` and what follows it, and score the outcome from 0 to 1."""
        view, game = self._view, self._game.copy()
        game.apply(move)
        if isinstance(move, Bid) and view.auction and not view.transformer_auction:
            # A bid is judged as if it won. If a rival raises, the question comes up again.
            for _ in view.auction.bidders:
                game.apply(Pass())
        while (result := game.result) is None:
            seat = game.seat
            position = game.view(seat)
            if position.round >= view.round + ROUNDS:
                return estimate(game.view(view.seat))
            game.apply(self._players[seat].decide(position, game.options()))
        return final_value(result, view.seat)
