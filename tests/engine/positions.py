"""Positions on the map of Germany, made to order through the public API."""

import pytest

from powergrid import Deck, Game, IllegalMoveError, Phase, Player, Setup, Tokens

NO_FUEL = Tokens()
PLANTS = {plant.number: plant for plant in Game.new("germany", 2, seed=0).view(0).rules.plants}
REGIONS = ("west", "south-west", "east", "north-west", "north-east")  # each touches an earlier one


def plants(*numbers):
    return tuple(PLANTS[number] for number in sorted(numbers))


def numbers(some_plants):
    return [plant.number for plant in some_plants]


def player(*owned, money=50, fuel=NO_FUEL, cities=()):
    return Player(money, plants(*owned), fuel, tuple(cities))


def opening(players, regions=None, **changes):
    """A new game whose turn order is the seating order."""
    count = len(Setup.deal("germany", players, seed=0).regions)
    setup = Setup.deal("germany", players, seed=0, regions=regions or REGIONS[:count])
    return Game(setup._replace(order=tuple(range(players)), **changes))


def cities(count, players=2):
    """So many of the cities that `position` has in play."""
    return tuple(opening(players).view(0).board.cities)[:count]


def position(
    phase,
    *players,
    regions=None,
    market=(23, 24, 25, 26, 27, 28, 31, 32),
    deck=(33, 34, 35),
    buried=(),
    **changes,
):
    """A game in round 2 with the seats waiting in order, unless `changes` to the view differ.

    The first plant of `deck` is on top, and the others are shuffled.
    """
    view = opening(len(players), regions).view(0)
    step3 = changes.get("step") == 3
    view = view._replace(
        round=2,
        phase=phase,
        players=players,
        market=plants(*market),
        deck=Deck(len(deck), tuple(sorted(deck)), deck[0] if deck else None, buried, step3),
    )
    return Game.from_view(view._replace(**changes), seed=0)


def last_builder(*players, **changes):
    """The building phase, with only seat 0 yet to move."""
    return position(Phase.BUILDING, *players, waiting=(0,), **changes)


def play(game, *moves):
    """Apply the moves, and return all their events."""
    return [event for move in moves for event in game.apply(move)]


def cost(game, move):
    """What the move would cost the player whose turn it is."""
    seat, trial = game.seat, game.copy()
    trial.apply(move)
    return game.view(seat).me.money - trial.view(seat).me.money


def refusal(game, move):
    """The message with which the move is refused, leaving the game as it was."""
    before = game.view(0)
    with pytest.raises(IllegalMoveError) as caught:
        game.apply(move)
    assert game.view(0) == before
    return str(caught.value)
