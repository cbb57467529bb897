"""Monte Carlo search: tries a few moves on games rebuilt from its view, until its time is up."""

import time
from collections.abc import Callable

from candidates import candidates
from playout import Guess
from policy import Policy
from race import Race

from arena.sdk import Bot, Clock, serve
from powergrid import Move, Options, View

SHARE = 0.92  # of the time for a move; the bank is never touched
TRANSPORT = 0.007  # seconds, for the request and the reply
LONGEST = 2.0  # seconds, however generous the clock


class Search(Bot):
    def __init__(self, timer: Callable[[], float] = time.perf_counter) -> None:
        self.timer = timer
        self.playouts = 0
        """How many the last decision took."""

    def decide(self, view: View, options: Options) -> Move:
        began, allowed = self.timer(), thinking_time(self.clock)
        race = Race(candidates(view, options, Policy().decide(view, options)))
        self.playouts = 0
        while len(race.values) > 1:
            guess = Guess(view, self.random)
            values = []
            for move in race.values:
                if self.timer() - began >= allowed:
                    return self.choose(race)
                values.append(guess.value(move))
                self.playouts += 1
            race.record(values, (self.timer() - began) / allowed)
        return self.choose(race)

    def choose(self, race: Race) -> Move:
        move = race.winner()
        self.note = "No search"
        if race.decks:
            self.note = f"{race.mean(move):.0%} to win, after {self.playouts} playouts"
        return move


def thinking_time(clock: Clock) -> float:
    return min(SHARE * clock.move - TRANSPORT, LONGEST)


if __name__ == "__main__":
    serve(Search)
