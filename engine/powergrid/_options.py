"""What is legal at each kind of decision, in compact form.

Every kind has `default`, a legal move that spends as little as the rules allow, and `forced`,
which is true when that is the only legal move.
"""

from typing import NamedTuple

from powergrid._fuel import FUELS, NO_FUEL, Fuel, Plant, Tokens
from powergrid._moves import Attach, Build, Buy, Offer, Pass, Place, Power, Scrap


class Lot(NamedTuple):
    """A plant that the player can afford to offer, and the range of opening bids."""

    plant: Plant
    min_bid: int
    max_bid: int


class OfferOptions(NamedTuple):
    """Play `Offer` for one of `lots`, or `Pass` if `may_pass` (always, but for round 1)."""

    lots: tuple[Lot, ...]
    """Lowest plant first. May be empty."""
    may_pass: bool

    @property
    def default(self) -> Offer | Pass:
        return Pass() if self.may_pass else Offer(self.lots[0].plant, self.lots[0].min_bid)

    @property
    def forced(self) -> bool:
        return self.may_pass + sum(lot.max_bid - lot.min_bid + 1 for lot in self.lots) == 1


class BidOptions(NamedTuple):
    """Play `Bid` from `min_bid` to `max_bid` (the player's money), or `Pass`."""

    plant: Plant
    min_bid: int
    max_bid: int

    @property
    def default(self) -> Pass:
        return Pass()

    @property
    def forced(self) -> bool:
        return self.min_bid > self.max_bid


class ScrapOptions(NamedTuple):
    """Play one of `choices`, which go from the lowest plant up."""

    choices: tuple[Scrap, ...]

    @property
    def default(self) -> Scrap:
        return self.choices[0]

    @property
    def forced(self) -> bool:
        return len(self.choices) == 1


class BuyOptions(NamedTuple):
    """Play `Buy` with any tokens that `allows` accepts."""

    money: int
    prices: tuple[tuple[int, ...], ...]
    """For each `Fuel`, the price of each token for sale, cheapest first."""
    room: Tokens
    """How much more of each fuel the player's plants would store, taking each fuel alone."""
    hybrid_fuels: tuple[Fuel, ...]
    hybrid_room: int
    """How much more of the two `hybrid_fuels` they would store, taken together."""

    def cost(self, fuel: Tokens) -> int:
        """The price of these tokens, which must be for sale."""
        return sum(sum(prices[:count]) for prices, count in zip(self.prices, fuel, strict=True))

    def allows(self, fuel: Tokens) -> bool:
        """Whether these tokens are for sale, fit and can be paid for."""
        return (
            all(0 <= fuel[kind] <= min(self.room[kind], len(self.prices[kind])) for kind in FUELS)
            and sum(fuel[kind] for kind in self.hybrid_fuels) <= self.hybrid_room
            and self.cost(fuel) <= self.money
        )

    @property
    def default(self) -> Buy:
        return Buy()

    @property
    def forced(self) -> bool:
        return not any(self.allows(Tokens.of(kind, 1)) for kind in FUELS if self.room[kind])


class Site(NamedTuple):
    """A city with a slot for the player. `cost` is `slot_cost` plus the route from the network."""

    city: str
    cost: int
    slot_cost: int


class BuildOptions(NamedTuple):
    """Play `Build` with cities of `sites` that cost no more than `money` in all.

    Each city joins the network at once, so a later one costs its `slot_cost` plus
    `Board.route_cost` from the grown network.
    """

    money: int
    sites: tuple[Site, ...]
    """Every open city, affordable or not, cheapest first, priced as the next one built."""
    empty_first: bool
    """Whether the move must start with an empty city. Those are the sites of the lowest cost."""
    max_cities: int
    """How many the move may list. Only the first game sets this below the number of sites."""

    @property
    def default(self) -> Build:
        return Build()

    @property
    def forced(self) -> bool:
        return not self.max_cities or self.sites[0].cost > self.money


class Run(NamedTuple):
    """One way to run plants, and what it earns."""

    move: Power
    powered: int
    income: int


class PowerOptions(NamedTuple):
    """Play the move of one of `runs`."""

    runs: tuple[Run, ...]
    """Highest income first; among equals, the fewest tokens burnt first."""

    @property
    def default(self) -> Power:
        return next(run.move for run in self.runs if run.move.burn == NO_FUEL)

    @property
    def forced(self) -> bool:
        return len(self.runs) == 1


class TransformerOptions(NamedTuple):
    """Play `Bid` for the transformer station, from `min_bid` to `max_bid`, or `Pass`."""

    min_bid: int
    max_bid: int

    @property
    def default(self) -> Pass:
        return Pass()

    @property
    def forced(self) -> bool:
        return self.min_bid > self.max_bid


class AttachOptions(NamedTuple):
    """Play `Attach` with one of `plants`. The default is the highest, which will last longest."""

    plants: tuple[Plant, ...]

    @property
    def default(self) -> Attach:
        return Attach(self.plants[-1])

    @property
    def forced(self) -> bool:
        return len(self.plants) == 1


class PlaceOptions(NamedTuple):
    """Play `Place` with one of `cities`."""

    cities: tuple[str, ...]

    @property
    def default(self) -> Place:
        return Place(self.cities[0])

    @property
    def forced(self) -> bool:
        return len(self.cities) == 1


Options = (
    OfferOptions
    | BidOptions
    | ScrapOptions
    | BuyOptions
    | BuildOptions
    | PowerOptions
    | TransformerOptions
    | AttachOptions
    | PlaceOptions
)
