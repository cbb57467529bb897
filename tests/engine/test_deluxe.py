"""Where the Deluxe edition departs from the classic one. Its deal is in `test_setup`."""

import pytest

from powergrid import Bid, Build, Buy, Game, Offer, Pass, Phase, Power, Scrap, Setup, Tokens
from powergrid.events import (
    PlantDrawn,
    PlantRemoved,
    PlantSold,
    RoundBegan,
    Step3Drawn,
    StepBegan,
)
from tests.engine.positions import (
    DELUXE,
    EUROPE,
    NORTH_AMERICA,
    cities,
    cost,
    discarded,
    effects,
    last_builder,
    market,
    opening,
    play,
    player,
    position,
    refusal,
)

EIGHT = (23, 24, 25, 26, 27, 28, 31, 32)
STEP_1_MARKET = {NORTH_AMERICA: EIGHT, EUROPE: (*EIGHT, 36)}
THREE = (player(),) * 3
ALL_PASS = (Pass(),) * 3
NO_POWER = (Power(),) * 3

both_maps = pytest.mark.parametrize("map", DELUXE)


def built(count, players, map, **changes):
    """The end of a building phase in which the largest network reached `count` cities."""
    builder = player(cities=cities(count, players, map))
    game = last_builder(builder, *[player()] * (players - 1), map=map, **changes)
    game.apply(Build())
    return game


def minimum_bids(game):
    return {lot.plant.number: lot.min_bid for lot in game.options().lots}


@both_maps
class TestTableSizes:
    @pytest.mark.parametrize("players", range(2, 7))
    def test_a_player_may_own_three_plants(self, map, players):
        def phase_after_buying(*owned):
            others = [player()] * (players - 1)
            game = position(Phase.AUCTION, player(*owned), *others, map=map, waiting=(0,))
            game.apply(Offer(24, 24))
            return game.view(0).phase

        assert phase_after_buying(11, 17) is Phase.FUEL
        assert phase_after_buying(11, 17, 18) is Phase.AUCTION  # a scrap is due

    @pytest.mark.parametrize(("players", "count"), [(2, 7), (3, 7), (4, 7), (5, 7), (6, 6)])
    def test_the_network_that_starts_step_2(self, map, players, count):
        assert built(count - 1, players, map).view(0).step == 1
        assert built(count, players, map).view(0).step == 2

    @pytest.mark.parametrize(("players", "count"), [(2, 18), (3, 17), (4, 17), (5, 15), (6, 14)])
    def test_the_network_that_ends_the_game(self, map, players, count):
        assert built(count - 1, players, map, step=2).result is None
        assert built(count, players, map, step=2).view(0).phase is Phase.OVER


@both_maps
class TestFuel:
    def test_gas_is_for_sale_in_place_of_garbage(self, map):
        game = position(Phase.FUEL, player(16), player(), player(), map=map)
        assert game.view(0).fuel_market.garbage == 0
        assert cost(game, Buy(Tokens(gas=4))) == 3 + 3 + 3 + 4

    def test_gas_and_oil_compete_for_a_hybrid_after_a_scrap(self, map):
        owner = player(11, 22, 35, fuel=Tokens(gas=4, oil=1))
        game = position(Phase.AUCTION, owner, player(), player(), map=map, waiting=(0,))
        game.apply(Offer(24, 24))
        ways = [choice for choice in game.options().choices if choice.plant == 22]
        assert ways == [Scrap(22, Tokens(gas=4)), Scrap(22, Tokens(gas=3, oil=1))]

    def test_a_refill_is_limited_by_the_editions_own_tokens(self, map):
        held = Tokens(coal=1, oil=1, gas=1, uranium=1)
        total = Tokens(coal=27, oil=20, gas=24, uranium=12)
        owner = player(4, 13, 22, fuel=held)
        game = position(
            Phase.BUREAUCRACY, owner, player(), player(), map=map, fuel_market=total - held * 2
        )
        play(game, *NO_POWER)
        assert game.view(0).fuel_market == total - held


class TestCardBacks:
    @pytest.mark.parametrize(("card", "dark"), [(3, True), (15, True), (16, False)])
    def test_the_back_of_the_next_card_shows_after_a_draw(self, card, dark):
        game = position(Phase.AUCTION, *THREE, map=EUROPE, deck=(33, card))
        assert not game.view(0).deck.top_is_dark
        play(game, *ALL_PASS)
        assert (game.view(0).deck.top_is_dark, game.view(0).deck.top) == (dark, None)

    def test_the_step_3_card_has_a_light_back_whatever_lies_under_it(self):
        game = position(Phase.AUCTION, *THREE, map=EUROPE, deck=(), buried=(15,))
        assert not game.view(0).deck.top_is_dark
        play(game, Offer(23, 23), Pass(), Pass())
        assert game.view(0).deck.top_is_dark  # the shuffled deck is plant 15 alone

    def test_a_guessed_game_draws_a_card_with_the_back_that_showed(self):
        backs = set()
        for seed in range(30):
            view = Game(Setup.deal(EUROPE, 5, seed)).view(0)
            guess = Game.from_view(view, seed)
            drawn = effects(guess, guess.options().default, *[Pass()] * 4)[-1]
            assert (drawn.plant <= 15) == view.deck.top_is_dark
            backs.add(view.deck.top_is_dark)
        assert backs == {True, False}


class TestEuropesMarket:
    def test_there_is_no_discount(self):
        game = opening(3, map=EUROPE)
        assert game.view(0).discount is None
        assert minimum_bids(game) == {number: number for number in market(game)[:4]}

    def test_the_lowest_plant_is_replaced_if_nobody_buys(self):
        game = position(Phase.AUCTION, *THREE, map=EUROPE)
        assert effects(game, *ALL_PASS) == [discarded(23), PlantDrawn(33)]

    def test_the_lowest_plant_stays_if_anybody_buys(self):
        game = position(Phase.AUCTION, *THREE, map=EUROPE)
        events = effects(game, Pass(), Pass(), Offer(24, 24))
        assert events == [PlantSold(2, 24, 24), PlantDrawn(33)]

    def test_a_sale_in_the_round_before_does_not_count(self):
        game = position(Phase.BUREAUCRACY, *THREE, map=EUROPE, deck=(33, 34), plant_sold=True)
        play(game, *NO_POWER)
        assert effects(game, *ALL_PASS) == [discarded(23), PlantDrawn(34)]


class TestDiscountToken:
    def auction(self, *players, **changes):
        return position(Phase.AUCTION, *players or THREE, map=NORTH_AMERICA, discount=23, **changes)

    def test_it_is_on_the_lowest_plant_in_round_1(self):
        game = opening(3, map=NORTH_AMERICA)
        lowest, *others = market(game)[:4]
        assert game.view(0).discount == lowest
        assert minimum_bids(game) == {lowest: 1} | {number: number for number in others}

    @pytest.mark.parametrize("step", [1, 2, 3])
    def test_it_goes_on_the_lowest_plant_when_each_auction_phase_starts(self, step):
        game = position(Phase.BUREAUCRACY, *THREE, map=NORTH_AMERICA, deck=(20,), step=step)
        play(game, *NO_POWER)
        assert (game.view(0).discount, minimum_bids(game)[20]) == (20, 1)

    def test_it_stays_aside_if_the_market_is_empty(self):
        game = position(Phase.BUREAUCRACY, *THREE, map=NORTH_AMERICA, step=3, market=(), deck=())
        play(game, *NO_POWER)
        assert game.view(0).discount is None
        assert effects(game, *ALL_PASS) == []

    def test_bidding_may_start_at_1_and_rise_from_there(self):
        game = self.auction(player(money=1), player(), player())
        assert minimum_bids(game) == {23: 1}
        assert effects(game, Offer(23, 1), Bid(2), Pass(), Pass())[0] == PlantSold(1, 23, 2)

    def test_the_last_buyer_pays_1(self):
        assert cost(self.auction(waiting=(0,)), Offer(23, 1)) == 1

    def test_it_does_not_pass_to_another_plant_when_its_own_is_sold(self):
        game = self.auction()
        play(game, Offer(23, 1), Pass(), Pass())
        assert (game.view(0).discount, minimum_bids(game)[24]) == (None, 24)
        assert effects(game, Pass(), Pass()) == []

    def test_a_higher_plant_leaves_it_where_it_is(self):
        game = self.auction(market=(23, *range(25, 32)), deck=(24,))
        play(game, Offer(25, 25), Pass(), Pass())
        assert minimum_bids(game) == {23: 1, 24: 24, 26: 26, 27: 27}

    def test_a_lower_plant_knocks_it_off_and_both_have_their_usual_minimum(self):
        game = self.auction(deck=(22, 33))
        play(game, Offer(24, 24), Pass(), Pass())
        assert minimum_bids(game) == {22: 22, 23: 23, 25: 25, 26: 26}

    def test_once_off_it_stays_off_and_no_plant_is_removed(self):
        game = self.auction(deck=(22, 33))
        play(game, Offer(24, 24), Pass(), Pass(), Offer(22, 22), Pass())
        assert minimum_bids(game)[23] == 23
        assert effects(game, Pass()) == []

    @pytest.mark.parametrize(("network", "discount"), [(6, 23), (5, None)])
    def test_a_plant_that_is_removed_as_too_small_does_not_knock_it_off(self, network, discount):
        builder = player(cities=cities(network, map=NORTH_AMERICA))
        game = self.auction(builder, player(), player(), deck=(6, 33))
        play(game, Offer(24, 24), Pass(), Pass())
        assert game.view(0).discount == discount

    def test_its_plant_is_replaced_at_the_end_even_if_others_were_bought(self):
        game = self.auction(deck=(33, 34))
        play(game, Offer(24, 24), Pass(), Pass(), Pass())
        assert effects(game, Pass()) == [discarded(23), PlantDrawn(34)]
        assert game.view(0).discount is None

    def test_its_plant_is_the_only_one_replaced_if_nobody_buys(self):
        assert effects(self.auction(), *ALL_PASS) == [discarded(23), PlantDrawn(33)]

    def test_its_plant_is_replaced_before_the_step_3_card_takes_the_lowest(self):
        game = self.auction(step=2, deck=(), buried=(20,))
        play(game, Offer(25, 25), Pass(), Pass(), Pass())
        assert effects(game, Pass()) == [discarded(23), PlantDrawn(20), discarded(20), StepBegan(3)]

    def test_a_step_3_card_drawn_for_its_plant_counts_as_drawn_in_the_auction(self):
        game = self.auction(step=2, deck=(), buried=(50,))
        events = effects(game, *ALL_PASS)
        assert events == [discarded(23), Step3Drawn(2), discarded(24), StepBegan(3)]
        assert (game.view(0).phase, market(game)) == (Phase.FUEL, [25, 26, 27, 28, 31, 32])


class TestStep2:
    def test_north_america_replaces_the_lowest_plant(self):
        game = built(7, 3, NORTH_AMERICA)
        assert market(game) == [24, 25, 26, 27, 28, 31, 32, 33]

    def test_europe_removes_the_lowest_plant_and_keeps_a_market_of_eight(self):
        game = built(7, 3, EUROPE, market=STEP_1_MARKET[EUROPE])
        assert market(game) == [24, 25, 26, 27, 28, 31, 32, 36]
        play(game, *NO_POWER)
        assert market(game) == [24, 25, 26, 27, 28, 31, 32, 33]

    @both_maps
    def test_its_change_is_not_made_again_in_a_later_round(self, map):
        assert market(built(8, 3, map, step=2)) == list(EIGHT)

    @both_maps
    def test_its_change_is_not_made_again_by_step_3(self, map):
        game = position(Phase.BUREAUCRACY, *THREE, map=map, step=2, deck=())
        play(game, *NO_POWER)
        assert (game.view(0).step, market(game)) == (3, [24, 25, 26, 27, 28, 31])

    def test_its_change_is_made_once_if_it_draws_the_step_3_card(self):
        game = built(7, 3, NORTH_AMERICA, deck=(), buried=(50,))
        assert (game.view(0).step, market(game)) == (3, [25, 26, 27, 28, 31, 32])


class TestStep3BeforeStep2:
    def before_the_card(self, phase, map, *players, **changes):
        changes = {"market": STEP_1_MARKET[map], "buried": (50,)} | changes
        return position(phase, *players or THREE, map=map, deck=(), **changes)

    def builder_of(self, count, map):
        """Seat 0's next city is its `count`th, and removes the plant whose place the card takes."""
        *network, last = cities(count, map=map)
        players = player(money=99, cities=network), player(), player()
        small = (count, *STEP_1_MARKET[map][1:])
        return self.before_the_card(Phase.BUILDING, map, *players, market=small), Build([last])

    @pytest.mark.parametrize(("map", "draw"), [(EUROPE, []), (NORTH_AMERICA, [PlantDrawn(50)])])
    def test_in_an_auction_both_changes_wait_for_the_end_of_the_phase(self, map, draw):
        game = self.before_the_card(Phase.AUCTION, map)
        assert effects(game, Offer(23, 23), Pass(), Pass()) == [PlantSold(0, 23, 23), Step3Drawn(2)]
        assert list(minimum_bids(game)) == [24, 25, 26, 27]
        assert effects(game, Pass(), Pass()) == [discarded(24), *draw, discarded(25), StepBegan(3)]
        assert len(game.view(0).current_market) == len(market(game)) == 6

    def test_step_2s_change_comes_after_the_shuffle_and_before_the_lowest_plant_leaves(self):
        game = self.before_the_card(Phase.AUCTION, NORTH_AMERICA, buried=(20,), waiting=(0,))
        events = effects(game, Offer(23, 23))[1:]
        assert events == [Step3Drawn(2), discarded(24), PlantDrawn(20), discarded(20), StepBegan(3)]

    @pytest.mark.parametrize(("map", "draw"), [(EUROPE, []), (NORTH_AMERICA, [PlantDrawn(50)])])
    def test_in_building_both_changes_are_made_at_once(self, map, draw):
        game, build = self.builder_of(4, map)
        events = effects(game, build)
        assert events == [discarded(4), Step3Drawn(2), discarded(24), *draw, discarded(25)]
        assert len(market(game)) == 6

    @both_maps
    def test_no_slot_opens_until_step_3_begins(self, map):
        game, build = self.builder_of(4, map)
        game.apply(build)
        assert "is full: Step 1" in refusal(game, Build(cities(1, map=map)))
        assert effects(game, Build(), Build()) == [StepBegan(3)]

    @both_maps
    def test_reaching_step_2s_network_in_the_same_phase_changes_nothing_more(self, map):
        game, build = self.builder_of(7, map)
        assert effects(game, build, Build(), Build())[-2:] == [discarded(25), StepBegan(3)]
        assert len(market(game)) == 6

    @pytest.mark.parametrize(
        ("map", "buried", "draw", "refill"),
        [
            (EUROPE, 36, [], Tokens(coal=2, gas=2, oil=2, uranium=1)),
            (NORTH_AMERICA, 32, [PlantDrawn(32)], Tokens(coal=2, gas=2, oil=3, uranium=2)),
        ],
    )
    def test_in_bureaucracy_the_step_1_refill_stands(self, map, buried, draw, refill):
        game = self.before_the_card(Phase.BUREAUCRACY, map, buried=(), fuel_market=Tokens())
        assert effects(game, *NO_POWER) == [
            PlantRemoved(buried, buried=True),
            Step3Drawn(2),
            discarded(23),
            *draw,
            discarded(24),
            RoundBegan(3, (0, 1, 2)),
            StepBegan(3),
        ]
        assert (game.view(0).fuel_market, len(market(game))) == (refill, 6)


@pytest.mark.parametrize("metropolis", ["new-york", "mexico-city"])
def test_a_metropolis_is_two_cities_joined_at_no_cost(metropolis):
    halves = (f"{metropolis}-north", f"{metropolis}-south")
    game = position(Phase.BUILDING, *[player()] * 5, map=NORTH_AMERICA, step=3)
    game.apply(Build(halves))
    assert (game.view(0).me.money, game.view(0).me.cities) == (50 - 10 - 10, halves)


@both_maps
@pytest.mark.parametrize(
    ("scores", "ranks"),
    [
        ([(11, 90, 5), (17, 10, 2), (11, 80, 6)], (2, 1, 3)),
        ([(17, 10, 2), (17, 10, 3), (11, 10, 3)], (1, 1, 3)),
    ],
)
def test_ties_are_settled_by_money_and_not_by_cities(map, scores, ranks):
    players = [player(plant, money=money, cities=cities(n, map=map)) for plant, money, n in scores]
    game = last_builder(*players, map=map, step=3, round=50)
    game.apply(Build())
    assert game.result.ranks == ranks
