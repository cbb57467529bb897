"""An account of a game that is kept apart from the engine's, and the check of a whole position.

It takes the printed figures from `Rules` and the links from `Board`, and does its own sums.
"""

from collections import Counter
from functools import cache
from itertools import product
from math import inf

from powergrid import Bid, Build, Buy, Fuel, Offer, Pass, Phase, Power, Scrap, Tokens
from powergrid.events import Moved, PlantDrawn, PlantRemoved, PlantSold, Step3Drawn
from tests.engine.positions import PLANTS, numbers, plants

ALL_TOKENS = Tokens(coal=24, oil=24, garbage=24, uranium=12)


@cache
def loads(some_plants, runs, *, full):
    """Every total of tokens laid on the plants: `runs` runs on each, or less unless `full`."""
    totals = {Tokens()}
    for plant in some_plants:
        room, on_plant = runs * plant.burns, []
        for counts in product(range(room + 1), repeat=len(plant.fuels)):
            if sum(counts) == room or (sum(counts) < room and not full):
                on_plant.append(sum(map(Tokens.of, plant.fuels, counts), Tokens()))
        totals = {total + tokens for total in totals for tokens in on_plant}
    return totals


def storable(some_plants):
    return loads(some_plants, 2, full=False)


def burnable(some_plants):
    return loads(some_plants, 1, full=True)


@cache
def distances(links):
    """The cheapest route between each pair of cities, by Floyd and Warshall."""
    cities = sorted({city for link in links for city in (link.a, link.b)})
    cost = {a: {b: 0 if a == b else inf for b in cities} for a in cities}
    for link in links:
        cost[link.a][link.b] = cost[link.b][link.a] = link.cost
    for via, a, b in product(cities, repeat=3):
        cost[a][b] = min(cost[a][b], cost[a][via] + cost[via][b])
    return cost


def city_price(board, network, city, houses):
    routes = distances(board.links)[city]
    return 10 + 5 * houses + min((routes[own] for own in network), default=0)


def fuel_price(rules, for_sale, basket):
    """The tokens for sale lie on the dearest spaces, and the cheapest of them is taken first."""
    return sum(
        rules.fuel_prices[fuel][taken - for_sale[fuel]]
        for fuel in Fuel
        for taken in range(basket[fuel])
    )


class Ledger:
    """Where every Elektro, token and card is, from `view` on.

    Money and tokens follow from the moves alone. Cards follow the events, each of which must take
    the right card from the right place. With the `setup`, the order of the deck is checked too.
    """

    def __init__(self, view, setup=None):
        self.rules, self.board, self.setup = view.rules, view.board, setup
        self.money = [player.money for player in view.players]
        self.held = [player.fuel for player in view.players]
        self.owned = [numbers(player.plants) for player in view.players]
        self.networks = [list(player.cities) for player in view.players]
        self.for_sale = view.fuel_market
        self.supply = ALL_TOKENS - sum(self.held, self.for_sale)

        self.market = set(numbers(view.market))
        self.unseen = set(view.deck.unseen)
        self.deck_size = view.deck.size
        self.deck = list(setup.deck) if setup else None
        self.buried = list(view.deck.buried)
        self.gone = set(PLANTS).difference(self.market, self.unseen, self.buried, *self.owned)

        auction = view.auction
        self.bidders = {auction.leader, *auction.bidders} if auction else set()
        self.sale = (auction.leader, auction.plant.number, auction.bid) if auction else None

    def enter(self, turn):
        """Book one move, and all that follows it."""
        moved, *consequences = turn.events
        assert isinstance(moved, Moved)
        seat, self.sold = turn.view.seat, []
        elektro = self._enter_move(turn.view, seat, turn.move)
        self.money[seat] += elektro
        assert moved == Moved(seat, turn.move, elektro)
        assert [event for event in consequences if isinstance(event, PlantSold)] == self.sold
        for event in consequences:
            self._enter_card(event)

    def _enter_move(self, view, seat, move):
        match move:
            case Offer():
                self.bidders, self.sale = set(view.waiting), (seat, move.plant, move.bid)
                self._sell_if_unopposed()
            case Bid():
                self.sale = (seat, self.sale[1], move.amount)
            case Pass() if len(self.bidders) > 1:
                self.bidders.remove(seat)
                self._sell_if_unopposed()
            case Scrap():
                self.owned[seat].remove(move.plant)
                self.gone.add(move.plant)
                self._give_back(seat, self.held[seat] - move.keep)
            case Buy():
                price = fuel_price(self.rules, self.for_sale, move.fuel)
                self.for_sale -= move.fuel
                self.held[seat] += move.fuel
                return -price
            case Build():
                price = 0
                for city in move.cities:
                    houses = sum(city in network for network in self.networks)
                    price += city_price(self.board, self.networks[seat], city, houses)
                    self.networks[seat].append(city)
                return -price
            case Power():
                assert move.burn in burnable(plants(*move.plants))
                self._give_back(seat, move.burn)
                if seat == view.order[-1]:
                    refill = Tokens(*map(min, self.rules.refills[view.step - 1], self.supply))
                    self.supply -= refill
                    self.for_sale += refill
                output = sum(plant.powers for plant in plants(*move.plants))
                return self.rules.payouts[min(output, len(self.networks[seat]), 20)]
        return 0

    def _sell_if_unopposed(self):
        if len(self.bidders) == 1:
            buyer, plant, price = self.sale
            assert self.bidders == {buyer}
            self.money[buyer] -= price
            self.market.remove(plant)
            self.owned[buyer].append(plant)
            self.sold.append(PlantSold(buyer, plant, price))

    def _give_back(self, seat, tokens):
        assert min(tokens) >= 0
        self.held[seat] -= tokens
        self.supply += tokens

    def _enter_card(self, event):
        match event:
            case PlantDrawn():
                if self.setup:
                    assert event.plant == self.deck.pop(0)
                self.unseen.remove(event.plant)
                self.deck_size -= 1
                self.market.add(event.plant)
            case PlantRemoved(buried=True):
                assert event.plant == max(self.market)
                self.market.remove(event.plant)
                self.buried.append(event.plant)
            case PlantRemoved():
                assert event.plant == min(self.market)
                self.market.remove(event.plant)
                self.gone.add(event.plant)
            case Step3Drawn():
                assert self.deck_size == 0
                assert len(self.unseen) == self.rules.removed_plants
                if self.setup:
                    self.deck = sorted(self.buried, key=self.setup.shuffle.index)
                self.gone |= self.unseen
                self.unseen, self.deck_size, self.buried = set(self.buried), len(self.buried), []


def check_position(view, ledger):
    """Everything that must hold at a decision or at the end."""
    rules, players, deck, auction = view.rules, view.players, view.deck, view.auction
    seats = list(range(rules.players))
    scrapping = auction.leader if auction and not auction.bidders else None

    # Money
    assert [player.money for player in players] == ledger.money
    assert min(ledger.money) >= 0

    # Tokens
    held = [player.fuel for player in players]
    assert (held, view.fuel_market) == (ledger.held, ledger.for_sale)
    assert sum(held, view.fuel_market + ledger.supply) == ALL_TOKENS
    assert min(map(min, (*held, view.fuel_market, ledger.supply))) >= 0
    assert all(player.fuel in storable(player.plants) for player in players)

    # Cards
    owned, market = [numbers(player.plants) for player in players], numbers(view.market)
    assert owned == [sorted(own) for own in ledger.owned]
    assert market == sorted(ledger.market)
    assert (deck.size, list(deck.unseen)) == (ledger.deck_size, sorted(ledger.unseen))
    assert list(deck.buried) == ledger.buried
    places = (*owned, market, deck.unseen, deck.buried, ledger.gone)
    assert sorted(number for place in places for number in place) == list(PLANTS)
    assert len(deck.unseen) - deck.size == (0 if deck.step3_drawn else rules.removed_plants)
    assert deck.top == (13 if 13 in deck.unseen and not deck.step3_drawn else None)
    for seat in seats:
        assert (len(owned[seat]) > rules.plant_limit) == (seat == scrapping)

    # The plant market
    largest = max(len(player.cities) for player in players)
    assert all(number > largest for number in market)
    card_in_market = deck.step3_drawn and view.step < 3 and view.phase is Phase.AUCTION
    places_filled = len(market) + card_in_market + (scrapping is not None)
    size = 6 if deck.step3_drawn and not card_in_market else 8
    assert places_filled == size or (places_filled < size and deck.step3_drawn and not deck.size)

    # Cities and steps
    assert [list(player.cities) for player in players] == ledger.networks
    assert all(len(set(network)) == len(network) for network in ledger.networks)
    houses = Counter(city for network in ledger.networks for city in network)
    assert houses.keys() <= view.board.cities.keys()
    assert max(houses.values(), default=0) <= view.step
    assert view.step != 2 or largest >= rules.step2_cities
    assert view.step != 3 or deck.step3_drawn
    if view.phase not in (Phase.BUILDING, Phase.OVER):
        assert largest < rules.end_cities
        assert view.step > 1 or largest < rules.step2_cities
    if view.phase in (Phase.FUEL, Phase.BUREAUCRACY):
        assert deck.step3_drawn == (view.step == 3)

    # Turns
    assert sorted(view.order) == seats
    assert view.round <= rules.round_limit
    if view.phase is Phase.OVER:
        assert not view.waiting
        assert largest >= rules.end_cities or view.round == rules.round_limit
    else:
        turns = view.order[::-1] if view.phase in (Phase.FUEL, Phase.BUILDING) else view.order
        assert view.waiting
        assert list(view.waiting) == [seat for seat in turns if seat in view.waiting]
    if auction:
        assert {auction.leader, *auction.bidders} == ledger.bidders <= set(view.waiting)
        assert (auction.leader, auction.plant.number, auction.bid) == ledger.sale
    elif view.phase is Phase.AUCTION and view.round > 1 and not view.plant_sold:
        standings = [(len(players[seat].cities), max(owned[seat])) for seat in view.order]
        assert standings == sorted(standings, reverse=True)
