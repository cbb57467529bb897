"""The end of the game."""

from powergrid._state import State
from powergrid._view import Result


def score(state: State) -> Result:
    """Rank by cities powered, then money, then cities built."""
    powered = tuple(min(player.output, len(player.cities)) for player in state.view(0).players)
    cities = tuple(map(len, state.cities))
    scores = list(zip(powered, state.money, cities, strict=True))
    return Result(
        ranks=tuple(1 + sum(other > own for other in scores) for own in scores),
        powered=powered,
        money=tuple(state.money),
        cities=cities,
        at_round_limit=max(cities) < state.rules.end_cities,
    )
