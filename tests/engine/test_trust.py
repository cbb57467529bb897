"""The Trust, the third party of a Deluxe game of two."""

import pytest

from powergrid import (
    MAPS,
    PLAYER_COUNTS,
    Bid,
    Build,
    Buy,
    Game,
    Offer,
    Pass,
    Phase,
    Place,
    Power,
    Result,
    Scrap,
    Tokens,
)
from powergrid.events import (
    Moved,
    PlantDrawn,
    PlantSold,
    Step3Drawn,
    TrustBuilt,
    TrustTookFuel,
    TrustTookPlant,
)
from tests.engine.positions import (
    DELUXE,
    EUROPE,
    NORTH_AMERICA,
    cities,
    cost,
    discarded,
    effects,
    kinds,
    market,
    numbers,
    opening,
    play,
    player,
    position,
    refusal,
    trust,
)

SIX = ("lisboa", "madrid", "barcelona", "bordeaux", "marseille", "lyon")


def deals(phase, *players, map=EUROPE, **changes):
    return position(phase, *players or (player(), player()), map=map, **changes)


def its(game):
    return game.view(0).trust


def test_it_plays_in_every_deluxe_game_of_two_and_in_no_other():
    games = [(name, players) for name in MAPS for players in PLAYER_COUNTS]
    present = [game for game in games if its(Game.new(*game, seed=0)) is not None]
    assert present == [(name, 2) for name in DELUXE]


class TestSetup:
    @pytest.mark.parametrize(("first", "other"), [(0, 1), (1, 0)])
    def test_the_players_place_one_house_then_two_two_and_one(self, first, other):
        game = opening(2, map=EUROPE, order=(first, other))
        assert game.view(0).phase is Phase.SETUP
        seats = [event.seat for event in play(game, *map(Place, SIX))]
        assert seats == [first, other, other, first, first, other]
        assert (game.view(0).phase, game.view(0).round, game.seat) == (Phase.AUCTION, 1, first)

    def test_it_starts_with_six_free_houses_and_ten_in_reserve(self):
        game = opening(2, map=EUROPE)
        play(game, *map(Place, SIX))
        assert its(game) == trust(cities=SIX, reserve=10)
        assert game.view(0).players == (player(), player())

    def test_the_first_house_goes_anywhere_in_play(self):
        game = opening(2, map=EUROPE)
        assert sorted(game.options().cities) == sorted(game.view(0).board.cities)
        assert "no city 'roma' in the regions in play" in refusal(game, Place("roma"))

    def test_each_later_house_goes_in_a_free_city_linked_to_any_of_its_own(self):
        game = opening(2, map=NORTH_AMERICA)
        game.apply(Place("new-york-north"))
        assert (game.options().cities, game.options().forced) == (("new-york-south",), True)
        play(game, game.options().default, Place("philadelphia"))
        linked = ["boston", "montreal", "ottawa", "pittsburgh", "toronto", "washington"]
        assert (sorted(game.options().cities), game.options().forced) == (linked, False)
        assert "linked directly" in refusal(game, Place("charlotte"))

    def test_the_houses_stand_on_first_slots(self):
        game = opening(2, map=EUROPE)
        play(game, *map(Place, SIX))
        while game.view(0).phase is not Phase.BUILDING:
            game.apply(game.options().default)
        open_cities = {site.city for site in game.options().sites}
        assert open_cities == set(game.view(0).board.cities) - set(SIX)

    def test_the_discount_token_waits_for_the_auction(self):
        game = opening(2, map=NORTH_AMERICA)
        for _ in range(6):
            assert game.view(0).discount is None
            game.apply(game.options().default)
        assert game.view(0).discount == market(game)[0]


class TestItsCitiesCountForNothing:
    @pytest.fixture
    def game(self):
        everywhere = trust(50, cities=cities(18, map=EUROPE), reserve=0)
        game = deals(Phase.BUILDING, trust=everywhere, market=range(3, 12))
        play(game, Build(cities(19, map=EUROPE)[-1:]), Build())
        return game

    def test_they_do_not_start_step_2(self, game):
        assert game.view(0).step == 1

    def test_they_do_not_end_the_game(self, game):
        assert game.result is None

    def test_they_remove_no_small_plant(self, game):
        assert market(game) == list(range(3, 12))


def test_it_cannot_win():
    game = deals(Phase.BUILDING, trust=trust(44, cities=SIX), round=50)
    play(game, Build(), Build())
    assert game.result == Result((1, 1), (0, 0), (50, 50), (0, 0), at_round_limit=True)


def test_the_players_are_ordered_as_usual_and_it_moves_between_them():
    game = deals(Phase.BUREAUCRACY, player(11), player(17), trust=trust(50, cities=SIX))
    play(game, Power(), Power())
    assert game.view(0).order == (1, 0)
    events = play(game, Pass(), Pass(), Buy(), Buy())
    turns = [
        event.seat if isinstance(event, Moved) else "trust"
        for event in events
        if not isinstance(event, PlantDrawn)
    ]
    assert turns == [1, "trust", 0, 0, "trust", 1]


class TestAuction:
    def test_when_the_first_player_leaves_it_takes_the_fourth_plant_which_is_replaced(self):
        game = deals(Phase.AUCTION)
        assert effects(game, Pass()) == [TrustTookPlant(26, scrapped=None), PlantDrawn(33)]
        assert numbers(its(game).plants) == [26]
        assert market(game) == [23, 24, 25, 27, 28, 31, 32, 33]

    def test_it_never_bids_and_chooses_after_the_first_sale_and_its_draw(self):
        game = deals(Phase.AUCTION, deck=(20, 33))
        assert effects(game, Offer(26, 26), Bid(27)) == []
        assert effects(game, Pass()) == [
            PlantSold(1, 26, 27),
            PlantDrawn(20),
            TrustTookPlant(25, scrapped=None),
            PlantDrawn(33),
        ]

    def test_it_waits_for_the_buyers_scrap(self):
        game = deals(Phase.AUCTION, player(3, 4, 5), player())
        assert kinds(effects(game, Offer(23, 23), Pass())) == [PlantSold]
        assert kinds(effects(game, Scrap(3))) == [PlantDrawn, TrustTookPlant, PlantDrawn]

    @pytest.mark.parametrize("second_move", [Pass(), Offer(23, 23)])
    def test_it_takes_one_plant_a_round(self, second_move):
        game = deals(Phase.AUCTION)
        play(game, Pass(), second_move)
        assert numbers(its(game).plants) == [26]

    def test_with_fewer_than_three_it_takes_even_a_lower_plant(self):
        game = deals(Phase.AUCTION, trust=trust(40, 50))
        game.apply(Pass())
        assert numbers(its(game).plants) == [26, 40, 50]

    def test_with_three_it_scraps_its_lowest_for_a_higher_plant(self):
        game = deals(Phase.AUCTION, trust=trust(22, 40, 50))
        assert effects(game, Pass())[0] == TrustTookPlant(26, scrapped=22)
        assert numbers(its(game).plants) == [26, 40, 50]
        assert 22 not in market(game)

    def test_with_three_it_takes_no_lower_plant_and_gets_no_second_chance(self):
        game = deals(
            Phase.AUCTION, trust=trust(29, 40, 50), market=(23, 24, 25, 28, 30, 31, 32, 36)
        )
        assert effects(game, Pass()) == []
        assert effects(game, Offer(23, 23)) == [PlantSold(1, 23, 23), PlantDrawn(33)]
        assert numbers(its(game).plants) == [29, 40, 50]

    def test_in_step_3_it_takes_the_highest_of_all(self):
        game = deals(Phase.AUCTION, step=3, market=range(23, 29))
        assert effects(game, Pass())[0] == TrustTookPlant(28, scrapped=None)

    def test_it_takes_the_fourth_plant_while_the_step_3_card_lies_in_the_market(self):
        game = deals(Phase.AUCTION, step=2, deck=(), buried=(50,))
        events = effects(game, Offer(23, 23), Pass())[1:]
        assert events == [Step3Drawn(2), TrustTookPlant(27, scrapped=None), PlantDrawn(50)]

    def test_it_takes_nothing_from_an_empty_market(self):
        assert effects(deals(Phase.AUCTION, step=3, market=(), deck=()), Pass(), Pass()) == []

    def test_in_europe_its_pick_saves_the_lowest_plant(self):
        game = deals(Phase.AUCTION)
        assert kinds(effects(game, Pass(), Pass())) == [TrustTookPlant, PlantDrawn]

    def test_in_europe_the_lowest_plant_goes_if_it_too_takes_nothing(self):
        game = deals(Phase.AUCTION, trust=trust(40, 42, 50))
        assert effects(game, Pass(), Pass()) == [discarded(23), PlantDrawn(33)]

    def test_in_north_america_its_pick_does_not_save_the_discounted_plant(self):
        game = deals(Phase.AUCTION, map=NORTH_AMERICA, discount=23, deck=(33, 34))
        assert effects(game, Pass(), Pass())[2:] == [discarded(23), PlantDrawn(34)]

    def test_the_draw_for_its_pick_can_knock_off_the_discount_token(self):
        game = deals(Phase.AUCTION, map=NORTH_AMERICA, discount=23, deck=(20, 33))
        game.apply(Pass())
        assert game.view(0).discount is None
        assert effects(game, Pass()) == []


class TestFuel:
    @pytest.mark.parametrize(
        ("owned", "for_sale", "taken"),
        [
            pytest.param(
                (16, 20, 32),
                Tokens(coal=9, gas=9, oil=9, uranium=9),
                Tokens(coal=3, gas=2, uranium=2),
                id="one run for each plant",
            ),
            pytest.param((36,), Tokens(coal=9), Tokens(), id="nothing for a green plant"),
            pytest.param((20,), Tokens(coal=2, oil=9), Tokens(coal=2), id="as much as there is"),
            pytest.param((22,), Tokens(gas=9, oil=9), Tokens(gas=2, oil=1), id="gas, oil, gas"),
            pytest.param(
                (8, 22), Tokens(gas=9, oil=9), Tokens(gas=4, oil=2), id="each starts with gas"
            ),
            pytest.param((22,), Tokens(gas=1, oil=9), Tokens(gas=1, oil=2), id="gas runs out"),
            pytest.param((22,), Tokens(gas=9), Tokens(gas=3), id="oil is sold out"),
            pytest.param((22,), Tokens(gas=1, oil=1), Tokens(gas=1, oil=1), id="both run out"),
            pytest.param(
                (16, 22), Tokens(gas=2, oil=9), Tokens(gas=2, oil=3), id="lower gas plant first"
            ),
            pytest.param(
                (22, 39), Tokens(gas=2, oil=9), Tokens(gas=2, oil=1), id="lower hybrid first"
            ),
        ],
    )
    def test_what_it_takes(self, owned, for_sale, taken):
        game = deals(Phase.FUEL, trust=trust(*owned), fuel_market=for_sale)
        assert effects(game, Buy(), Buy()) == [TrustTookFuel(taken)]
        assert (its(game).fuel, game.view(0).fuel_market) == (taken, for_sale - taken)

    def test_it_takes_the_cheapest_tokens_that_the_first_buyer_leaves(self):
        game = deals(Phase.FUEL, player(4), player(3), trust=trust(20))
        assert cost(game, Buy(Tokens(coal=2))) == 2 + 2
        game.apply(Buy(Tokens(coal=2)))  # it takes those at 2, 2 and 3
        assert cost(game, Buy(Tokens(coal=4))) == 3 + 3 + 3 + 4

    def test_its_fuel_returns_to_the_supply_in_time_for_the_refill(self):
        holding = trust(32, fuel=Tokens(uranium=2))
        game = deals(Phase.BUREAUCRACY, trust=holding, fuel_market=Tokens(uranium=10))
        play(game, Power(), Power())
        assert (its(game).fuel, game.view(0).fuel_market.uranium) == (Tokens(), 10 + 1)


class TestBuilding:
    def slot_cost(self, game, city):
        return {site.city: site.slot_cost for site in game.options().sites}.get(city)

    def test_it_takes_the_second_slot_of_each_city_that_a_player_opens(self):
        game = deals(Phase.BUILDING, trust=trust(cities=SIX))
        built = ["london", "birmingham"]
        assert effects(game, Build(built)) == [TrustBuilt(city) for city in built]
        assert its(game) == trust(cities=[*SIX, *built], reserve=8)

    def test_it_stops_when_its_reserve_is_used_up(self):
        game = deals(Phase.BUILDING, trust=trust(reserve=1))
        assert effects(game, Build(["london", "birmingham"])) == [TrustBuilt("london")]
        assert its(game).reserve == 0

    @pytest.mark.parametrize(("step", "price"), [(1, None), (2, 15), (3, 15)])
    def test_its_first_six_cities_open_in_step_2(self, step, price):
        builder = player(cities=["paris"])
        game = deals(Phase.BUILDING, builder, player(), trust=trust(cities=SIX), step=step)
        assert self.slot_cost(game, "lyon") == price

    @pytest.mark.parametrize(("step", "price"), [(2, None), (3, 20)])
    def test_they_admit_one_player_before_step_3_and_it_does_not_follow(self, step, price):
        builders = player(cities=["paris"]), player(cities=["london"])
        game = deals(Phase.BUILDING, *builders, trust=trust(cities=SIX), step=step)
        assert effects(game, Build(["lyon"])) == []
        assert self.slot_cost(game, "lyon") == price

    @pytest.mark.parametrize(("step", "price"), [(1, None), (2, None), (3, 20)])
    def test_a_city_that_it_followed_into_opens_again_in_step_3(self, step, price):
        game = deals(Phase.BUILDING, player(), player(cities=["london"]), step=step)
        game.apply(Build(["paris"]))
        assert self.slot_cost(game, "paris") == price

    def test_a_city_of_its_own_is_not_empty_enough_to_start_in(self):
        game = deals(Phase.BUILDING, trust=trust(cities=SIX), step=2)
        assert "must be an empty one" in refusal(game, Build(["lyon"]))
