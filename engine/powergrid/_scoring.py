"""The end of the game."""

from powergrid._building import is_built_up
from powergrid._state import State
from powergrid._view import Result


def score(state: State) -> Result:
    """Rank by cities powered, then money, then (in the classic edition) cities built."""
    powered = tuple([min(player.output, len(player.cities)) for player in state.players])
    money = tuple([player.money for player in state.players])
    cities = tuple([len(player.cities) for player in state.players])
    last_resort = cities if state.rules.cities_break_ties else (0,) * len(cities)
    scores = list(zip(powered, money, last_resort, strict=True))
    return Result(
        ranks=tuple(1 + sum(other > own for other in scores) for own in scores),
        powered=powered,
        money=money,
        cities=cities,
        at_round_limit=not is_built_up(state),
    )
