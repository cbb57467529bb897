"""The changing state of a game, hidden cards included."""

from collections import Counter
from random import Random

from powergrid._board import lay_out
from powergrid._fuel import NO_FUEL
from powergrid._setup import Setup, checked_rules, random_shuffle
from powergrid._view import Deck, Phase, Player, View
from powergrid.events import Event


class State:
    """A view plus its hidden cards. The fields mean what they do in `View`, `Player` and `Deck`.

    Only the four lists by seat and `houses` change in place, so a copy shares everything else.
    """

    def __init__(self, view: View, deck: tuple[int, ...], shuffle: tuple[int, ...]) -> None:
        self.board = view.board
        self.rules = view.rules
        self.round = view.round
        self.step = view.step
        self.phase = view.phase
        self.order = view.order
        self.waiting = view.waiting
        self.market = view.market
        self.auction = view.auction
        self.plant_sold = view.plant_sold
        self.fuel_market = view.fuel_market
        self.buried = view.deck.buried
        self.step3_drawn = view.deck.step3_drawn

        self.money = [player.money for player in view.players]
        self.plants = [player.plants for player in view.players]
        self.fuel = [player.fuel for player in view.players]
        self.cities = [player.cities for player in view.players]
        # Slots taken, by city; an empty city has no entry.
        self.houses = dict(Counter(city for network in self.cities for city in network))

        self.deck = deck
        self.removed = tuple(number for number in view.deck.unseen if number not in deck)
        self.shuffle = shuffle

        self.events: list[Event] = []  # what the move being applied has caused so far

    @staticmethod
    def opening(setup: Setup) -> "State":
        rules = checked_rules(setup)
        order = tuple(setup.order)
        unseen = tuple(plant.number for plant in rules.plants[rules.market_size :])
        view = View(
            seat=0,
            board=lay_out(setup.map, tuple(sorted(setup.regions))),
            rules=rules,
            round=1,
            step=1,
            phase=Phase.AUCTION,
            order=order,
            waiting=order,
            players=(Player(rules.starting_money, (), NO_FUEL, ()),) * rules.players,
            market=rules.plants[: rules.market_size],
            auction=None,
            plant_sold=False,
            deck=Deck(len(setup.deck), unseen, rules.top_plant, (), step3_drawn=False),
            fuel_market=rules.opening_fuel,
        )
        return State(view, tuple(setup.deck), tuple(setup.shuffle))

    @staticmethod
    def guessed(view: View, random: Random) -> "State":
        """One of the states that look like `view`, each as likely as any other."""
        top = () if view.deck.top is None else (view.deck.top,)
        unknown = [number for number in view.deck.unseen if number not in top]
        deck = (*top, *random.sample(unknown, view.deck.size - len(top)))
        return State(view, deck, random_shuffle(view.rules, random))

    def copy(self) -> "State":
        twin = State.__new__(State)
        twin.__dict__ = self.__dict__.copy()
        twin.money = self.money.copy()
        twin.plants = self.plants.copy()
        twin.fuel = self.fuel.copy()
        twin.cities = self.cities.copy()
        twin.houses = self.houses.copy()
        return twin

    def view(self, seat: int) -> View:
        top = self.rules.top_plant
        deck = Deck(
            size=len(self.deck),
            unseen=tuple(sorted(self.deck + self.removed)),
            top=top if top in self.deck and not self.step3_drawn else None,
            buried=self.buried,
            step3_drawn=self.step3_drawn,
        )
        return View(
            seat=seat,
            board=self.board,
            rules=self.rules,
            round=self.round,
            step=self.step,
            phase=self.phase,
            order=self.order,
            waiting=self.waiting,
            players=tuple(map(Player, self.money, self.plants, self.fuel, self.cities)),
            market=self.market,
            auction=self.auction,
            plant_sold=self.plant_sold,
            deck=deck,
            fuel_market=self.fuel_market,
        )

    def largest_network(self) -> int:
        return max(map(len, self.cities))
