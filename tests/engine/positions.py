"""Positions made to order through the public API, on the map of Germany unless another is named."""

import pytest

from powergrid import (
    TRANSFORMER,
    Deck,
    Game,
    IllegalMoveError,
    Phase,
    Player,
    Setup,
    Tokens,
    Trust,
)
from powergrid.events import Moved, PlantRemoved

EUROPE, NORTH_AMERICA = DELUXE = "europe", "north-america"
NO_FUEL = Tokens()
PLANTS = {plant.number: plant for plant in Game.new("germany", 2, seed=0).view(0).rules.plants}
REGIONS = {  # each touches an earlier one
    "germany": ("west", "south-west", "east", "north-west", "north-east"),
    EUROPE: ("central", "north-west", "south-west", "south", "east"),
    NORTH_AMERICA: ("north-east", "east", "central", "south", "south-west"),
}


def plants(*numbers):
    return tuple(PLANTS[number] for number in sorted(numbers))


def numbers(some_plants):
    return [plant.number for plant in some_plants]


def player(*owned, money=50, fuel=NO_FUEL, cities=()):
    return Player(money, plants(*owned), fuel, tuple(cities))


def trust(*owned, fuel=NO_FUEL, cities=(), reserve=10):
    return Trust(plants(*owned), fuel, tuple(cities), reserve)


def opening(players, regions=None, map="germany", variants=(), **changes):
    """A new game whose turn order is the seating order, unless `changes` to the setup differ."""
    count = len(Setup.deal(map, players, seed=0).regions)
    regions = regions or REGIONS[map][:count]
    setup = Setup.deal(map, players, seed=0, regions=regions, variants=variants)
    return Game(setup._replace(order=tuple(range(players)))._replace(**changes))


def cities(count, players=2, map="germany"):
    """So many of the cities that `position` has in play."""
    return tuple(opening(players, map=map).view(0).board.cities)[:count]


def position(
    phase,
    *players,
    map="germany",
    variants=(),
    regions=None,
    market=(23, 24, 25, 26, 27, 28, 31, 32),
    deck=(33, 34, 35),
    buried=(),
    **changes,
):
    """A game in round 2 with the seats waiting in order, unless `changes` to the view differ.

    The first card of `deck` is on top, and the others are shuffled. Each plant, the players' and
    the Trust's included, is the one that has its number in the map's edition.
    """
    view = opening(len(players), regions, map, variants).view(0)
    rules = view.rules

    def of_this_edition(owner):
        return owner._replace(plants=tuple(rules.plant(plant.number) for plant in owner.plants))

    if rules.trust:
        changes["trust"] = of_this_edition(changes.get("trust", trust()))
    view = view._replace(
        round=2,
        phase=phase,
        waiting=view.order,
        players=tuple(of_this_edition(one) for one in players),
        market=tuple(rules.plant(number) for number in sorted(market)),
        discount=None,
        deck=Deck(
            size=len(deck),
            unseen=tuple(sorted(card for card in deck if card != TRANSFORMER)),
            top=deck[0] if deck else None,
            buried=buried,
            step3_drawn=changes.get("step") == 3,
            dark=sum(card in rules.dark_plants for card in deck[1:]),
            transformer_unseen=TRANSFORMER in deck,
        ),
    )
    return Game.from_view(view._replace(**changes), seed=0)


def last_builder(*players, **changes):
    """The building phase, with only seat 0 yet to move."""
    return position(Phase.BUILDING, *players, waiting=(0,), **changes)


def play(game, *moves):
    """Apply the moves, and return all their events."""
    return [event for move in moves for event in game.apply(move)]


def effects(game, *moves):
    """Apply the moves, and return the events that followed from them."""
    return [event for event in play(game, *moves) if not isinstance(event, Moved)]


def discarded(number):
    return PlantRemoved(number, buried=False)


def kinds(events):
    return [type(event) for event in events]


def market(game):
    return numbers(game.view(0).market)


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
