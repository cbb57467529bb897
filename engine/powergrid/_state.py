"""The changing state of a game, hidden cards included."""

from collections import Counter
from itertools import chain
from random import Random

from powergrid._board import lay_out
from powergrid._fuel import NO_FUEL
from powergrid._rules import TRANSFORMER
from powergrid._setup import Setup, checked_rules, opening_market, random_shuffle, shuffle_in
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
        self.discount = view.discount
        self.trust = view.trust
        self.transformer_auction = view.transformer_auction
        self.transformer_plant = view.transformer_plant
        self.phase_closed = view.phase_closed
        self.buried = view.deck.buried
        self.step3_drawn = view.deck.step3_drawn

        self.money = [player.money for player in view.players]
        self.plants = [player.plants for player in view.players]
        self.fuel = [player.fuel for player in view.players]
        self.cities = [player.cities for player in view.players]
        # Slots taken, by city; an empty city has no entry.
        self.houses = dict(Counter(chain(*self.cities, view.trust.cities if view.trust else ())))

        self.deck = deck
        self.removed = tuple(card for card in _unseen_cards(view.deck) if card not in deck)
        self.shuffle = shuffle

        self.events: list[Event] = []  # what the move being applied has caused so far

    @staticmethod
    def opening(setup: Setup) -> "State":
        """The table as it is laid out, before anyone is asked for anything."""
        rules = checked_rules(setup)
        order = tuple(setup.order)
        market = opening_market(setup, rules)
        unseen = tuple(plant.number for plant in rules.plants if plant.number not in market)
        view = View(
            seat=0,
            board=lay_out(setup.map, tuple(sorted(setup.regions))),
            rules=rules,
            round=1,
            step=1,
            phase=Phase.SETUP,
            order=order,
            waiting=(),
            players=(Player(rules.starting_money, (), NO_FUEL, ()),) * rules.players,
            market=tuple(map(rules.plant, market)),
            auction=None,
            plant_sold=False,
            deck=Deck(
                len(setup.deck), unseen, None, (), False, transformer_unseen=rules.transformer
            ),
            fuel_market=rules.opening_fuel,
        )
        return State(view, tuple(setup.deck), tuple(setup.shuffle))

    @staticmethod
    def guessed(view: View, random: Random) -> "State":
        """One of the states that look like `view`, each as likely as any other."""
        known = view.deck
        cards = [card for card in _unseen_cards(known) if card != known.top]
        dark = [card for card in cards if card in view.rules.dark_plants]
        light = [card for card in cards if card not in dark]
        top = [] if known.top is None else [known.top]
        light = random.sample(light, known.size - known.dark - len(top))
        dark = random.sample(dark, known.dark)
        if known.size and not top:
            top = [(dark if known.top_is_dark else light).pop(0)]
        shuffle_in(dark, light, random)
        return State(view, (*top, *light), random_shuffle(view.rules, random))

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
        top, dark, unseen = self.rules.top_plant, self.rules.dark_plants, self.deck + self.removed
        deck = Deck(
            size=len(self.deck),
            unseen=tuple(sorted(card for card in unseen if card != TRANSFORMER)),
            top=top if top in self.deck and not self.step3_drawn else None,
            buried=self.buried,
            step3_drawn=self.step3_drawn,
            dark=sum(card in dark for card in self.deck),
            top_is_dark=bool(self.deck) and self.deck[0] in dark,
            transformer_unseen=TRANSFORMER in unseen,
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
            discount=self.discount,
            trust=self.trust,
            transformer_auction=self.transformer_auction,
            transformer_plant=self.transformer_plant,
            phase_closed=self.phase_closed,
        )

    def largest_network(self) -> int:
        return max(map(len, self.cities))

    def step3_due(self) -> bool:
        """Whether Step 3's card has been drawn, and the step starts with the next phase."""
        return self.step3_drawn and self.step < 3 and not self.rules.first_game


def _unseen_cards(deck: Deck) -> tuple[int, ...]:
    return (*deck.unseen, TRANSFORMER) if deck.transformer_unseen else deck.unseen
