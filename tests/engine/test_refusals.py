"""An illegal move is told the rule and the numbers. A malformed one is a TypeError."""

import pytest

from powergrid import (
    TRANSFORMER,
    Attach,
    Bid,
    Build,
    Buy,
    Fuel,
    IllegalMoveError,
    Offer,
    Pass,
    Phase,
    Place,
    Power,
    Scrap,
    Tokens,
)
from tests.engine.positions import (
    EUROPE,
    NORTH_AMERICA,
    PLANTS,
    cities,
    last_builder,
    opening,
    play,
    player,
    position,
    refusal,
)


def after(game, *moves):
    play(game, *moves)
    return game


def first_offer():
    return opening(3)


def last_offer():
    return position(Phase.AUCTION, player(money=24), player(), waiting=(0,))


def empty_market():
    return position(Phase.AUCTION, player(), player(), step=3, market=(), deck=())


def bidding():
    return after(opening(3), Offer(5, 9))


def scrapping():
    owner = player(5, 13, 29, fuel=Tokens(coal=3, oil=3))
    return after(position(Phase.AUCTION, owner, player(), player(), waiting=(0,)), Offer(23, 23))


def buying():
    owner = player(4, 5, 11, money=20, fuel=Tokens(coal=1))
    return position(Phase.FUEL, owner, player(), fuel_market=Tokens(coal=23, oil=18, uranium=1))


def building():
    builder = player(money=30, cities=["essen"])
    return position(Phase.BUILDING, builder, player(cities=["koeln"]))


def first_building():
    rivals = player(cities=["koeln", "essen"]), player(cities=["koeln"])
    return position(Phase.BUILDING, player(), *rivals, step=2)


def powering():
    return position(Phase.BUREAUCRACY, player(4, 5, 13, fuel=Tokens(coal=1, oil=1)), player())


def discounted():
    return position(Phase.AUCTION, *[player()] * 3, map=NORTH_AMERICA, discount=23, waiting=(0,))


def buying_gas():
    return position(Phase.FUEL, player(35), player(), player(), map=EUROPE)


def placing():
    return after(opening(2, map=EUROPE), Place("lisboa"))


def transformer_bidding():
    owners = player(4, 13), player(5)
    game = position(Phase.AUCTION, *owners, variants=["transformer"], deck=(TRANSFORMER, 33))
    return after(game, Pass(), Pass())


def attaching():
    return after(transformer_bidding(), Bid(10), Pass())


def seventh_city():
    return position(Phase.BUILDING, player(cities=cities(7)), player(), variants=["first-game"])


def over():
    return after(last_builder(player(), player(), round=50), Build())


NO_CITY = "There is no city {!r} in the regions in play (east, south-west, west)"
KEEP = "Without plant 5 you keep all the fuel that fits, which is "
KEEP += "(2 coal) or (1 coal, 1 oil) or (2 oil); you chose "
NEXT_HOUSE = "The Trust's house goes in a free city linked directly to one of its own (madrid); "
NEXT_HOUSE += "you chose "
HYBRID_BURNS = "Running 5 burns (2 coal) or (1 coal, 1 oil) or (2 oil)"

REFUSALS = [
    (first_offer, Pass(), "Everyone must buy a plant in round 1, so you must offer one"),
    (first_offer, Offer(7, 7), "Plant 7 is not in the current market, which holds 3, 4, 5, 6"),
    (first_offer, Offer(5, 4), "The opening bid for plant 5 is at least 5; you bid 4"),
    (first_offer, Offer(5, 51), "You bid 51; you have 50"),
    (first_offer, Bid(5), "It is your turn to offer a plant; you played Bid"),
    (last_offer, Offer(23, 24), "As the last buyer you pay exactly 23 for plant 23; you bid 24"),
    (last_offer, Offer(25, 25), "You bid 25; you have 24"),
    (last_offer, Buy(), "It is your turn to offer a plant or pass; you played Buy"),
    (empty_market, Offer(50, 50), "Plant 50 is not in the current market, which holds no plant"),
    (bidding, Bid(9), "The bid for plant 5 stands at 9, so a raise is at least 10; you bid 9"),
    (bidding, Bid(51), "You bid 51; you have 50"),
    (bidding, Offer(5, 10), "It is your turn to bid for plant 5 or pass; you played Offer"),
    (scrapping, Scrap(23), "You must scrap one of your older plants, 5, 13, 29; you chose 23"),
    (scrapping, Scrap(4), "You must scrap one of your older plants, 5, 13, 29; you chose 4"),
    (scrapping, Scrap(5, Tokens(coal=1)), KEEP + "(1 coal)"),
    (scrapping, Scrap(5, Tokens(coal=2, oil=1)), KEEP + "(2 coal, 1 oil)"),
    (scrapping, Pass(), "It is your turn to scrap a plant; you played Pass"),
    (buying, Buy(Tokens(coal=-1)), "You asked for -1 coal; fuel cannot be sold"),
    (buying, Buy(Tokens(uranium=2)), "You asked for 2 uranium; the market has 1"),
    (buying, Buy(Tokens(gas=1)), "You asked for 1 gas; the market has 0"),
    (buying, Buy(Tokens(coal=8)), "You asked for 8 coal; your plants have room for 7"),
    (
        buying,
        Buy(Tokens(coal=5, oil=3)),
        "You asked for 8 coal and oil together; your plants have room for 7",
    ),
    (buying, Buy(Tokens(coal=4, uranium=1)), "Buying 4 coal, 1 uranium costs 22; you have 20"),
    (buying, Pass(), "It is your turn to buy fuel (an empty Buy buys none); you played Pass"),
    (building, Build(["essen"]), "You already have a house in Essen"),
    (building, Build(["duisburg", "duisburg"]), "You already have a house in Duisburg"),
    (building, Build(["koeln"]), "Köln is full: Step 1 opens 1 of its slots, and it has 1 house"),
    (
        building,
        Build(["duisburg", "aachen"]),
        "Aachen costs 21; you have 20 left after spending 10 on this turn's earlier cities",
    ),
    (building, Build(["Münster"]), "Cities are given by id: write 'muenster', not 'Münster'"),
    (building, Build(["MUENSTER"]), "Cities are given by id: write 'muenster', not 'MUENSTER'"),
    (building, Build(["berlin"]), NO_CITY.format("berlin")),
    (building, Build(["x" * 1000]), NO_CITY.format("x" * 40)),
    (building, Pass(), "It is your turn to build (an empty Build builds nothing); you played Pass"),
    (first_building, Build(["essen"]), "Your first city must be an empty one, and Essen is not"),
    (
        first_building,
        Build(["aachen", "koeln"]),
        "Köln is full: Step 2 opens 2 of its slots, and it has 2 houses",
    ),
    (powering, Power([6]), "You may run each of your plants, 4, 5, 13, once; you chose 6"),
    (
        powering,
        Power([13, 13]),
        "You may run each of your plants, 4, 5, 13, once; you chose 13, 13",
    ),
    (powering, Power([4]), "Running 4 burns (2 coal); you have 1 coal, 1 oil"),
    (powering, Power([5], Tokens(coal=1)), HYBRID_BURNS + "; you chose (1 coal)"),
    (powering, Power([5], Tokens(oil=2)), "You chose to burn 2 oil; you have 1 coal, 1 oil"),
    (powering, Power([], Tokens(oil=1)), "Running no plant burns (no fuel); you chose (1 oil)"),
    (
        powering,
        Pass(),
        "It is your turn to power cities (an empty Power runs no plant); you played Pass",
    ),
    (discounted, Offer(23, 0), "The opening bid for plant 23 is at least 1; you bid 0"),
    (discounted, Offer(23, 23), "As the last buyer you pay exactly 1 for plant 23; you bid 23"),
    (buying_gas, Buy(Tokens(garbage=1)), "You asked for 1 garbage; the market has 0"),
    (
        buying_gas,
        Buy(Tokens(gas=3, oil=2)),
        "You asked for 5 gas and oil together; your plants have room for 4",
    ),
    (placing, Place("paris"), NEXT_HOUSE + "'paris'"),
    (placing, Place("lisboa"), NEXT_HOUSE + "'lisboa'"),
    (
        placing,
        Place("x" * 1000),
        f"There is no city {'x' * 40!r} in the regions in play (central, north-west, south-west)",
    ),
    (placing, Place("Madrid"), "Cities are given by id: write 'madrid', not 'Madrid'"),
    (placing, Build(["madrid"]), "It is your turn to place a house of the Trust; you played Build"),
    (first_offer, Place("essen"), "It is your turn to offer a plant; you played Place"),
    (
        transformer_bidding,
        Bid(9),
        "A bid for the transformer station is now at least 10; you bid 9",
    ),
    (transformer_bidding, Bid(51), "You bid 51; you have 50"),
    (
        transformer_bidding,
        Attach(4),
        "It is your turn to bid for the transformer station or pass; you played Attach",
    ),
    (
        attaching,
        Attach(5),
        "The transformer station goes on one of your plants, 4, 13; you chose 5",
    ),
    (
        attaching,
        Pass(),
        "It is your turn to attach the transformer station to a plant; you played Pass",
    ),
    (
        seventh_city,
        Build(["trier"]),
        "In the first game nobody builds more than 7 cities; Trier would be your 8th",
    ),
    (over, Pass(), "The game ended in round 50; nobody is to move"),
]


@pytest.mark.parametrize(("start", "move", "message"), REFUSALS)
def test_an_illegal_move_is_told_the_rule_and_the_numbers(start, move, message):
    assert refusal(start(), move) == message


def test_a_finished_game_has_no_seat_and_no_options():
    with pytest.raises(IllegalMoveError, match="ended in round 50"):
        _ = over().seat
    with pytest.raises(IllegalMoveError, match="ended in round 50"):
        over().options()


@pytest.mark.parametrize(
    ("kind", "arguments"),
    [
        (Offer, ("5", 5)),
        (Offer, (5, 5.0)),
        (Offer, (5,)),
        (Bid, (7.5,)),
        (Bid, ("7",)),
        (Bid, (None,)),
        (Pass, (1,)),
        (Scrap, (None,)),
        (Scrap, (5, {"coal": 1.5})),
        (Buy, ({Fuel.COAL: "1"},)),
        (Buy, ((1, 0, 0, 0, 0),)),
        (Buy, (Tokens(coal=1.5),)),
        (Build, ("essen",)),
        (Build, ([1],)),
        (Build, (None,)),
        (Power, (5,)),
        (Power, (PLANTS[5],)),
        (Power, (["5"],)),
        (Power, ([5], 2)),
        (Attach, ("5",)),
        (Attach, ([5],)),
        (Place, (["paris"],)),
        (Place, (None,)),
    ],
)
def test_a_malformed_move_cannot_be_made(kind, arguments):
    with pytest.raises(TypeError):
        kind(*arguments)


@pytest.mark.parametrize(
    "start", [first_offer, bidding, scrapping, buying, building, powering, placing, attaching]
)
@pytest.mark.parametrize("thing", [None, "pass", Pass, Tokens(coal=1)])
def test_only_moves_can_be_applied(start, thing):
    game = start()
    with pytest.raises(TypeError, match="is not a move"):
        game.apply(thing)
    assert game.view(0) == start().view(0)


def test_moves_are_values_however_they_are_spelt():
    assert {Offer(PLANTS[5], 6), Scrap(PLANTS[5])} == {Offer(5, 6), Scrap(5)}
    assert Power([PLANTS[13], 4]) == Power((4, 13))
    assert Attach(PLANTS[5]) == Attach(5)
    assert Build(iter(["essen"])) == Build(["essen"])


@pytest.mark.parametrize("seat", [-1, 3, None])
def test_only_a_seat_at_the_table_has_a_view(seat):
    with pytest.raises(ValueError, match=f"The seats are 0 to 2, not {seat}"):
        opening(3).view(seat)
