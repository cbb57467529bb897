"""The model's rulebook figures, and its account of the deck and the plant market."""

from collections import deque

from powergrid import TRANSFORMER, Phase
from powergrid.events import PlantDrawn, PlantRemoved, Step3Drawn, TransformerDrawn


class Rulebook:
    """The figures that depend on the edition, the variants and the number of players."""

    def __init__(self, setup):
        def figure(*by_players):
            return by_players[len(setup.order) - 2]

        self.europe = setup.map.rules == "europe"
        self.america = setup.map.rules == "north-america"
        self.deluxe = self.europe or self.america
        self.trust = self.deluxe and len(setup.order) == 2
        self.transformer = "transformer" in setup.variants
        self.first_game = "first-game" in setup.variants
        self.regions = figure(3, 3, 4, 5, 5)
        self.market_size = 9 if self.europe else 8
        if self.deluxe:
            self.dark = set(range(3, 16))
            self.removed_dark, self.removed_light = figure((1, 5), (2, 6), (1, 3), (0, 0), (0, 0))
            self.plant_limit = 3
            self.step2_cities = figure(7, 7, 7, 7, 6)
            self.end_cities = figure(18, 17, 17, 15, 14)
        else:
            self.dark = set()
            self.removed_dark, self.removed_light = 0, figure(8, 8, 4, 0, 0)
            self.plant_limit = figure(4, 3, 3, 3, 3)
            self.step2_cities = figure(10, 7, 7, 7, 6)
            self.end_cities = 7 if self.first_game else figure(21, 17, 17, 15, 14)


class Cards:
    """Where each card is that nobody owns, and what the rules do with those cards.

    `table` is the `Ledger`. Whatever may draw a card is a generator, as the transformer station
    can stop it for decisions. The engine's events tell only which card was drawn.
    """

    def __init__(self, table, setup):
        self.table, self.book = table, table.book
        self.every = {*table.printed, *([TRANSFORMER] if self.book.transformer else [])}
        self.market = set(setup.market if self.book.deluxe else range(3, 11))
        self.unseen = self.every - self.market
        self.dark = len(self.unseen & self.book.dark) - self.book.removed_dark
        self.light = len(self.unseen - self.book.dark) - self.book.removed_light
        self.buried, self.gone = [], set()
        self.top = None if self.book.deluxe else 13
        self.top_is_dark = True if self.book.america else None  # None until the back is seen
        self.discount = None
        self.step2_changed = self.step3_drawn = False
        self.order, self.shuffle = deque(setup.deck), setup.shuffle

    def forget_order(self):
        """From now on, accept any draw that agrees with what is public."""
        self.order = self.shuffle = None

    @property
    def size(self):
        return self.dark + self.light

    def current(self):
        return sorted(self.market)[: 6 if self.table.step == 3 else 4]

    def take(self, number):
        self.market.remove(number)
        if number == self.discount:
            self.discount = None

    def remove_lowest(self):
        if self.market:
            lowest = min(self.market)
            self.table.expect(PlantRemoved(lowest, buried=False))
            self.take(lowest)
            self.gone.add(lowest)

    def replace_lowest(self):
        self.remove_lowest()
        yield from self.draw()

    def bury_highest(self):
        if self.market:
            highest = max(self.market)
            self.table.expect(PlantRemoved(highest, buried=True))
            self.take(highest)
            self.buried.append(highest)
        yield from self.draw()

    def remove_small(self):
        while self.market and min(self.market) <= self.table.largest():
            yield from self.replace_lowest()

    def change_for_step2(self):
        self.step2_changed = True
        self.remove_lowest()
        if not self.book.europe:
            yield from self.draw()

    def change_for_step3(self):
        if self.book.deluxe and not self.step2_changed:
            yield from self.change_for_step2()
        self.remove_lowest()

    def draw(self):
        if self.size:
            card = self._turn_over()
            if card == TRANSFORMER:
                yield from self.table.sell_transformer()
                yield from self.draw()
            else:
                self._lay(card)
        elif not self.step3_drawn:
            self._shuffle()
            if self.book.first_game:
                yield from self.draw()
            elif self.table.phase is not Phase.AUCTION:
                yield from self.change_for_step3()
        elif self.buried:
            self._lay(self.buried.pop(0))
        yield from self.remove_small()

    def _turn_over(self):
        event = self.table.upcoming()
        assert isinstance(event, PlantDrawn | TransformerDrawn), f"a draw is due, not {event}"
        card = event.plant if isinstance(event, PlantDrawn) else TRANSFORMER
        dark = card in self.book.dark
        assert self.order is None or card == self.order.popleft(), f"{card} was not on top"
        assert self.top in (None, card), f"{self.top} was on top, not {card}"
        assert self.top_is_dark in (None, dark), f"{card} has the other back"
        self.top = self.top_is_dark = None
        self.unseen.remove(card)
        self.dark, self.light = self.dark - dark, self.light - (not dark)
        assert min(self.dark, self.light) >= 0, f"no card with the back of {card} was left"
        return card

    def _lay(self, plant):
        self.table.expect(PlantDrawn(plant))
        self.market.add(plant)
        too_small = plant <= self.table.largest()
        if self.discount and plant < self.discount and not too_small:
            self.discount = None

    def _shuffle(self):
        self.table.expect(Step3Drawn(self.table.round))
        self.step3_drawn, self.top_is_dark = True, None
        if self.shuffle is not None:
            self.order = deque(sorted(self.buried, key=self.shuffle.index))
        self.gone |= self.unseen
        self.unseen, self.buried = set(self.buried), []
        self.dark = len(self.unseen & self.book.dark)
        self.light = len(self.unseen) - self.dark
