"""Values the choices in an auction, where the outcome of a move still depends on the rivals."""

from features import clip, largest_network, output_to_scrap
from positions import after_sale, after_turn
from powergrid import Auction, Plant, View
from valuation import Estimate, value


class Market:
    """The player's values for the plants on offer at their lowest prices, and for buying none."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._rivals = [seat for seat in view.waiting if seat != view.seat]
        self.passing = value(after_turn(view, view.seat, view.me))
        self._lots = self._affordable(view.current_market)
        self._floor = min(self._lots.values()) if view.round == 1 else self.passing
        future = view.market[len(view.current_market) :]
        self._coming = self._affordable(future[:1] if self._rivals else ())

    def buying(self, plant: Plant, price: int) -> float:
        return value(after_sale(self._view, self._view.seat, plant, price))

    def offering(self, plant: Plant) -> Estimate:
        """The value of buying the plant cheaply, corrected for the chance that rivals bid."""
        bought = self._lots[plant]
        if not self._rivals:
            return Estimate(bought)
        return Estimate(bought, "offer", self._features(plant, bought - self._floor))

    def dropping_out(self, auction: Auction) -> Estimate:
        """The value of the best other choice, corrected for what may happen before it is made."""
        view, plant = self._view, auction.plant
        lost = after_sale(view, auction.leader, plant, auction.bid)
        harm = value(after_turn(lost, view.seat, view.me)) - self.passing
        return Estimate(self._fallbacks(plant)[0], "drop", self._features(plant, harm))

    def _affordable(self, plants: tuple[Plant, ...]) -> dict[Plant, float]:
        view = self._view
        prices = {plant: 1 if plant.number == view.discount else plant.number for plant in plants}
        return {p: self.buying(p, price) for p, price in prices.items() if price <= view.me.money}

    def _fallbacks(self, plant: Plant) -> list[float]:
        """The values of the two best choices other than this plant."""
        others = [worth for other, worth in self._lots.items() if other != plant]
        return sorted([*others, self._floor, self._floor], reverse=True)[:2]

    def _features(self, plant: Plant, stake: float) -> list[float]:
        view, rules = self._view, self._view.rules
        best, second = self._fallbacks(plant)
        coming = max([best, *self._coming.values()])
        rivals = [view.players[seat] for seat in self._rivals]
        gains = [plant.powers - output_to_scrap(r, rules) for r in rivals if r.money > plant.number]
        gaps = stake, best - self._floor, best - second, coming - best
        return [
            *[5 * clip(gap, 2) for gap in gaps],
            clip(best, 4),
            len(rivals),
            len(rivals) > 1,
            len(rivals) - view.waiting.index(view.seat),
            sum([gain > 1 for gain in gains]),
            max([0, *gains]),
            clip(max([rival.money for rival in rivals]) - view.me.money, 100),
            plant.powers,
            plant.burns,
            view.market.index(plant),
            max(0, rules.end_cities - largest_network(view)),
            view.round == 1,
            view.step == 3,
            rules.players,
        ]
