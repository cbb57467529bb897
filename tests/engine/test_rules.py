"""Rules and rulings that ordinary play seldom reaches."""

import pytest

from powergrid import (
    Bid,
    Build,
    Buy,
    Game,
    Lot,
    Offer,
    Pass,
    Phase,
    Power,
    Result,
    Scrap,
    Setup,
    Tokens,
)
from powergrid.events import Moved, PlantDrawn, PlantRemoved, PlantSold, Step3Drawn, StepBegan
from tests.engine.positions import (
    PLANTS,
    cities,
    cost,
    kinds,
    last_builder,
    market,
    numbers,
    opening,
    play,
    player,
    position,
    refusal,
)


def scrap_due(*owned, fuel, buys):
    offered = (buys, 36, 37, 38, 39, 40, 42, 44)
    owner = player(*owned, fuel=fuel)
    game = position(Phase.AUCTION, owner, player(), player(), market=offered, waiting=(0,))
    game.apply(Offer(buys, buys))
    return game


class TestAuction:
    def test_bidding_goes_clockwise_and_an_outbid_offerer_chooses_again(self):
        order = (2, 1, 0, 3)
        game = position(Phase.AUCTION, *[player()] * 4, order=order, waiting=order)
        events = play(game, Offer(23, 23), Pass(), Bid(24), Bid(30), Pass(), Pass())
        assert [event.seat for event in events if isinstance(event, Moved)] == [2, 3, 0, 1, 2, 0]
        assert PlantSold(seat=1, plant=23, price=30) in events
        assert (game.seat, game.view(0).waiting) == (2, (2, 0, 3))

    def test_the_last_buyer_pays_the_number_on_the_plant(self):
        game = position(Phase.AUCTION, player(money=24), player(), waiting=(0,))
        assert game.options().lots == (Lot(PLANTS[23], 23, 23), Lot(PLANTS[24], 24, 24))
        assert cost(game, Offer(23, 23)) == 23

    def test_round_1_is_reordered_by_plant_right_after_its_auction(self):
        game = opening(3)
        play(game, Offer(4, 4), Pass(), Pass(), Offer(6, 6), Pass())
        assert game.view(0).order == (0, 1, 2)
        game.apply(Offer(5, 5))
        assert (game.view(0).order, game.seat) == ((1, 2, 0), 0)

    def test_the_lowest_plant_goes_only_if_nobody_buys(self):
        unsold = position(Phase.AUCTION, player(), player())
        sold = unsold.copy()
        play(unsold, Pass(), Pass())
        play(sold, Pass(), Offer(24, 24))
        assert market(unsold) == [24, 25, 26, 27, 28, 31, 32, 33]
        assert market(sold) == [23, 25, 26, 27, 28, 31, 32, 33]


class TestScrapping:
    def test_the_new_plant_is_not_a_choice_and_is_replaced_after_the_scrap(self):
        game = scrap_due(13, 18, 22, fuel=Tokens(), buys=11)
        assert [choice.plant for choice in game.options().choices] == [13, 18, 22]
        assert len(market(game)) == 7
        assert kinds(game.apply(Scrap(18))) == [Moved, PlantDrawn]
        assert numbers(game.view(0).me.plants) == [11, 13, 22]

    def test_two_players_may_own_four_plants(self):
        game = position(Phase.AUCTION, player(13, 18, 22), player(), waiting=(0,))
        game.apply(Offer(23, 23))
        assert game.view(0).phase is Phase.FUEL
        assert numbers(game.view(0).me.plants) == [13, 18, 22, 23]

    @pytest.mark.parametrize(("scrapped", "fuel"), [(4, Tokens(coal=4)), (3, Tokens(oil=4))])
    def test_fuel_moves_into_a_hybrid_that_was_just_bought(self, scrapped, fuel):
        game = scrap_due(scrapped, 13, 18, fuel=fuel, buys=21)
        game.apply(Scrap(scrapped))
        assert game.view(0).me.fuel == fuel

    def test_coal_and_oil_compete_for_a_hybrid(self):
        game = scrap_due(5, 13, 29, fuel=Tokens(coal=3, oil=3), buys=22)
        ways = [choice.keep for choice in game.options().choices if choice.plant == 5]
        assert ways == [Tokens(coal=2), Tokens(coal=1, oil=1), Tokens(oil=2)]
        assert game.copy().apply(Scrap(5))[0].move == Scrap(5, Tokens(coal=2))
        game.apply(Scrap(5, Tokens(coal=1, oil=1)))
        assert game.view(0).me.fuel == Tokens(coal=1, oil=1)

    def test_lost_fuel_goes_to_the_supply_and_not_to_the_market(self):
        game = scrap_due(6, 13, 18, fuel=Tokens(garbage=2), buys=22)
        for_sale = game.view(0).fuel_market
        game.apply(Scrap(6))
        assert (game.view(0).me.fuel, game.view(0).fuel_market) == (Tokens(), for_sale)


class TestBuilding:
    def test_only_the_first_city_must_be_empty(self):
        game = position(Phase.BUILDING, player(), player(cities=["essen"]), step=2)
        assert game.options().empty_first
        assert "must be an empty one" in refusal(game, Build(["essen", "duisburg"]))
        assert cost(game, Build(["duisburg", "essen"])) == 10 + 15

    def test_once_no_city_is_empty_a_first_city_takes_any_open_slot(self):
        *others, last = cities(21)
        first = player(cities=others[:10])
        one_empty = position(Phase.BUILDING, player(), first, player(cities=others[10:]), step=2)
        assert "must be an empty one" in refusal(one_empty, Build([others[0]]))

        second = player(cities=[*others[10:], last])
        none_empty = position(Phase.BUILDING, player(), first, second, step=2)
        assert not none_empty.options().empty_first
        assert cost(none_empty, Build([others[0]])) == 15

    def test_no_route_leads_through_a_region_out_of_play(self):
        regions = ("west", "south-west", "south")
        builder = player(money=99, cities=["kassel"])
        around = position(Phase.BUILDING, builder, player(), regions=regions)
        across = position(Phase.BUILDING, builder, *[player()] * 3, regions=(*regions, "east"))
        assert cost(around, Build(["augsburg"])) == 10 + 45  # by Mannheim and Stuttgart
        assert cost(across, Build(["augsburg"])) == 10 + 38  # by Fulda and Würzburg

    def test_step_3_opens_the_third_slot(self):
        rival = player(cities=["essen"])
        game = position(Phase.BUILDING, player(cities=["duisburg"]), rival, rival, step=3)
        assert cost(game, Build(["essen"])) == 20


class TestSmallPlants:
    def test_they_leave_the_market_but_not_their_owners(self):
        builder = player(3, money=99, cities=cities(3))
        game = position(Phase.BUILDING, builder, player(), market=(4, 5, 6, 7, 8, 9, 10, 11))
        events = game.apply(Build(cities(5)[3:]))
        assert kinds(events) == [Moved, PlantRemoved, PlantDrawn, PlantRemoved, PlantDrawn]
        assert market(game)[0] == 6
        assert numbers(game.view(0).me.plants) == [3]

    def test_the_last_card_of_the_deck_leaves_if_it_is_too_small(self):
        game = position(
            Phase.AUCTION,
            player(cities=cities(12)),
            player(),
            step=3,
            market=(23, 24, 25, 26, 27, 28),
            deck=(12,),
        )
        events = play(game, Offer(28, 28), Pass())
        assert events[-2:] == [PlantDrawn(12), PlantRemoved(12, buried=False)]
        assert market(game) == [23, 24, 25, 26, 27]


class TestSteps:
    def test_the_step_3_card_waits_for_the_end_of_the_auction(self):
        game = position(Phase.AUCTION, player(), player(), step=2, deck=(), buried=(50,))
        assert kinds(play(game, Offer(24, 24), Pass()))[-1] is Step3Drawn
        assert (game.view(0).step, market(game)) == (2, [23, 25, 26, 27, 28, 31, 32])
        assert [lot.plant.number for lot in game.options().lots] == [23, 25, 26, 27]
        game.apply(Offer(25, 25))
        assert (game.view(0).step, market(game)) == (3, [26, 27, 28, 31, 32, 50])

    def test_a_card_drawn_while_building_acts_at_once_but_opens_no_slot_yet(self):
        builder = player(money=99, cities=cities(9))
        small = (10, 24, 25, 26, 27, 28, 31, 32)
        game = position(Phase.BUILDING, builder, player(), market=small, deck=(), buried=(50,))
        game.apply(Build(cities(10)[-1:]))
        assert (game.view(0).step, market(game)) == (1, [25, 26, 27, 28, 31, 32])
        assert "is full: Step 1" in refusal(game, Build(cities(1)))
        game.apply(Build())  # ten cities bring Step 2, which takes a plant of its own
        assert (game.view(0).step, market(game)) == (3, [26, 27, 28, 31, 32, 50])

    def test_step_2_can_draw_the_step_3_card(self):
        game = last_builder(player(cities=cities(10)), player(), deck=(), buried=(50,))
        events = game.apply(Build())
        assert [event.step for event in events if isinstance(event, StepBegan)] == [2, 3]
        assert market(game) == [25, 26, 27, 28, 31, 32]

    def test_a_card_drawn_in_bureaucracy_skips_step_2_after_a_step_1_refill(self):
        game = position(Phase.BUREAUCRACY, player(), player(), deck=(), fuel_market=Tokens())
        play(game, Power(), Power())
        view = game.view(0)
        assert (view.step, view.fuel_market) == (3, Tokens(coal=3, oil=2, garbage=1, uranium=1))
        assert (market(game), view.deck.unseen) == ([24, 25, 26, 27, 28, 31], (32,))

    def test_the_setup_fixes_the_step_3_shuffle(self):
        def draws(shuffle):
            game = Game(Setup.deal("usa", 2, seed=1)._replace(shuffle=shuffle))
            while not game.view(0).deck.step3_drawn:
                buried = game.view(0).deck.buried
                game.apply(game.options().default)
            later = []
            while game.result is None:
                later += game.apply(game.options().default)
            return list(buried), [event.plant for event in later if isinstance(event, PlantDrawn)]

        buried, drawn = draws(())
        assert len(buried) > 3
        assert drawn[: len(buried)] == buried
        assert draws((buried[3], buried[1]))[1][:4] == [buried[i] for i in (3, 1, 0, 2)]


class TestTheEnd:
    def test_a_game_can_end_in_step_1_with_no_step_change_and_no_income(self):
        *network, last = cities(17)
        builder = player(18, money=99, cities=network)
        game = position(Phase.BUILDING, builder, player(money=7), player(money=8))
        price = cost(game, Build([last]))
        play(game, Build([last]), Build())
        assert game.result is None  # the phase is played out
        assert kinds(game.apply(Build())) == [Moved]
        assert (game.view(0).step, game.view(0).phase) == (1, Phase.OVER)
        assert game.result == Result((1, 3, 2), (2, 0, 0), (99 - price, 7, 8), (17, 0, 0), False)

    @pytest.mark.parametrize(
        ("scores", "ranks"),
        [
            ([(13, 90, 5), (18, 10, 2), (13, 80, 6)], (2, 1, 3)),
            ([(18, 10, 2), (22, 10, 3), (13, 10, 3)], (2, 1, 3)),
            ([(18, 10, 2), (13, 10, 2), (22, 10, 2)], (1, 3, 1)),
            ([(18, 10, 1), (13, 11, 1), (22, 10, 1)], (2, 1, 2)),
            ([(18, 10, 1), (13, 10, 1), (22, 10, 1)], (1, 1, 1)),
        ],
    )
    def test_ranks_go_by_powered_then_money_then_cities_and_are_shared(self, scores, ranks):
        players = [player(plant, money=money, cities=cities(n)) for plant, money, n in scores]
        game = last_builder(*players, step=3, round=50)
        game.apply(Build())
        assert game.result.ranks == ranks

    def test_the_score_makes_the_best_use_of_the_fuel_held(self):
        owner = player(8, 21, 29, fuel=Tokens(coal=3), cities=cities(9))
        game = last_builder(owner, player(20), round=50)
        game.apply(Build())
        assert game.result.powered == (8, 0)

    def test_a_network_may_grow_past_21_cities(self):
        fuel, network = Tokens(coal=3, oil=3, garbage=3), cities(23, players=4)
        builder = player(36, 38, 46, money=500, fuel=fuel, cities=network[:16])
        game = last_builder(builder, *[player()] * 3, step=2)
        game.apply(Build(network[16:]))
        assert (game.result.cities[0], game.result.powered[0]) == (23, 21)

    @pytest.mark.parametrize(("powered", "income"), [(19, 148), (20, 150), (21, 150), (27, 150)])
    def test_income_stops_at_150(self, powered, income):
        fuel = Tokens(coal=3, oil=3, garbage=3)
        owner = player(36, 38, 46, 50, fuel=fuel, cities=cities(powered, players=4))
        game = position(Phase.BUREAUCRACY, owner, *[player()] * 3)
        assert cost(game, Power([36, 38, 46, 50])) == -income

    @pytest.mark.parametrize(("limit", "rounds"), [({}, 50), ({"round_limit": 1}, 1)])
    def test_a_stalled_game_ends_after_building_at_the_round_limit(self, limit, rounds):
        game = Game(Setup.deal("usa", 3, seed=1, **limit))
        while game.result is None:
            move = game.options().default
            game.apply(move)
        assert (move, game.view(0).round, game.result.at_round_limit) == (Build(), rounds, True)

    @pytest.mark.parametrize(("network", "marked"), [(16, True), (17, False)])
    def test_a_network_that_ends_the_last_round_is_not_marked_as_the_limit(self, network, marked):
        game = last_builder(player(cities=cities(network)), player(), player(), round=50)
        game.apply(Build())
        assert game.result.at_round_limit is marked


def test_buying_nothing_is_forced_only_while_no_token_is_within_reach():
    def options(money):
        return position(Phase.FUEL, player(11, money=money), player()).options()

    assert options(13).forced
    assert not options(14).forced
    assert options(13).default == options(14).default == Buy()
