"""The figures of one edition at one table size."""

from typing import NamedTuple, SupportsIndex

from powergrid._fuel import Fuel, Plant, Tokens, kind_of
from powergrid._record import whole

RULES_VERSION = 1
"""The rules' version, which goes up whenever the same setup and moves give a different game."""

PLAYER_COUNTS = range(2, 7)
DEFAULT_ROUND_LIMIT = 50

TRANSFORMER = 0
"""The transformer station's card, in a `Setup.deck`."""


class Rules(NamedTuple):
    """Everything printed in the rulebook or on the cards, for one number of players."""

    edition: str
    players: int
    starting_money: int
    regions: int
    """How many regions are in play."""
    plants: tuple[Plant, ...]
    """Every plant of the edition, lowest first."""
    dark_plants: tuple[int, ...]
    """The plants that the opening market is drawn from. Any left over show by their dark backs."""
    market_size: int
    top_plant: int | None
    """The plant that starts on top of the deck, if the rules name one."""
    removed_light: int
    """How many cards that are not dark are taken out of the deck unseen."""
    plant_limit: int
    hybrid_fuels: tuple[Fuel, ...]
    fuel_prices: tuple[tuple[int, ...], ...]
    """For each fuel, the price of each of its slots, cheapest first. Each slot has one token."""
    opening_fuel: Tokens
    refills: tuple[Tokens, ...]
    """The tokens added to the fuel market each round, in Steps 1, 2 and 3."""
    slot_costs: tuple[int, ...]
    payouts: tuple[int, ...]
    """Income by cities powered, from none. The last figure holds for any more."""
    step2_cities: int
    end_cities: int
    round_limit: int = DEFAULT_ROUND_LIMIT

    # Where editions and variants depart from the classic game.
    removed_dark: int = 0
    dark_on_top: bool = False
    """Whether the deck starts with a dark card on top."""
    discount_token: bool = False
    """Whether each auction phase's lowest plant opens at 1, and is removed if nobody buys it."""
    step2_replaces: bool = True
    """Whether the plant that Step 2 removes is replaced."""
    step2_before_step3: bool = False
    """Whether Step 2's change to the market is still made if Step 3 comes first."""
    cities_break_ties: bool = True
    trust: bool = False
    transformer: bool = False
    first_game: bool = False
    """Whether only Step 1 is played, and nobody may build more than `end_cities`."""

    def plant(self, number: SupportsIndex) -> Plant:
        """The plant with this number."""
        return plant_of(self, whole(number))

    def income(self, powered: SupportsIndex) -> int:
        """The payment for powering this many cities."""
        return payout(self, whole(powered))

    def prices(self, fuel: SupportsIndex | str, for_sale: SupportsIndex) -> tuple[int, ...]:
        """The price of each token, cheapest first, when the market holds `for_sale` of them."""
        slots = self.fuel_prices[kind_of(fuel)]
        return slots[len(slots) - whole(for_sale) :]

    def __repr__(self) -> str:
        return f"<Rules: {self.edition}, {self.players} players>"


# Compiled code calls a function directly, but has to look a named tuple's method up.


def plant_of(rules: Rules, number: int) -> Plant:
    for plant in rules.plants:
        if plant.number == number:
            return plant
    raise ValueError(f"The {rules.edition} edition has no plant {number}")


def payout(rules: Rules, powered: int) -> int:
    return rules.payouts[min(powered, len(rules.payouts) - 1)]
