"""Monte Carlo search: tries a few moves on games rebuilt from its view, until its time is up."""

import time
from collections.abc import Callable

from arena.sdk import Bot, Clock, serve
from candidates import candidates
from playout import Guess
from policy import Policy
from powergrid import Move, Options, View
from race import Race

SHARE = 0.92  # of the time for a move; the bank is never touched
TRANSPORT = 0.007  # seconds, for the request and the reply
LONGEST = 1.0  # seconds, however generous the clock


class Search(Bot):
    def __init__(self, timer: Callable[[], float] = time.perf_counter) -> None:
        self.timer = timer
        self.playouts = 0
        """How many the last decision took."""

    def decide(self, view: View, options: Options) -> Move:
        began, self.playouts = self.timer(), 0
        race = Race(candidates(view, options, Policy().decide(view, options)))
        self.run(race, view, began, thinking_time(self.clock))
        move = race.winner()
        if race.decks:
            self.note = f"Valued at {race.mean(move):.2f} of 1, after {self.playouts} playouts"
        return move

    def run(self, race: Race, view: View, began: float, allowed: float) -> None:
        """Try each move on one guess after another, until one move is left or the time is up."""
        while len(race.values) > 1 and allowed > 0:
            guess, values = Guess(view, self.random), []
            for move in race.values:
                spent = self.timer() - began
                if spent + 2 * spent / (self.playouts + 1) >= allowed:  # Leave room for a slow one.
                    return
                values.append(guess.value(move))
                self.playouts += 1
            race.record(values, spent / allowed)


def thinking_time(clock: Clock) -> float:
    return min(SHARE * clock.move - TRANSPORT, LONGEST)


if __name__ == "__main__":
    serve(Search)
