"""A position as a player sees it: everything but the order of the face-down cards."""

from enum import StrEnum
from typing import NamedTuple

from powergrid._board import Board
from powergrid._fuel import Plant, Tokens, ways_to_run
from powergrid._rules import Rules


class Phase(StrEnum):
    """The phase of the next decision. Settling the turn order takes no decision."""

    SETUP = "setup"
    """The players place the Trust's first houses."""
    AUCTION = "auction"
    FUEL = "fuel"
    BUILDING = "building"
    BUREAUCRACY = "bureaucracy"
    OVER = "over"


class Player(NamedTuple):
    """What one seat owns. All of it is public."""

    money: int
    plants: tuple[Plant, ...]
    """Lowest first. One over the limit while a scrap is due. `powers` includes any transformer."""
    fuel: Tokens
    cities: tuple[str, ...]
    """City ids, in the order built."""

    @property
    def capacity(self) -> int:
        """How many cities the plants would power, given fuel."""
        return sum(plant.powers for plant in self.plants)

    @property
    def output(self) -> int:
        """How many they would power on the fuel held. The score is this, up to the cities owned."""
        ways = ways_to_run(self.plants, self.fuel)
        return max(sum(plant.powers for plant in plants) for plants, _ in ways)


class Auction(NamedTuple):
    """The bidding for one plant. With no `bidders` left, it is sold, and `leader` must scrap."""

    plant: Plant
    bid: int
    leader: int
    bidders: tuple[int, ...]
    """The other seats still bidding, starting with the next to be asked."""


class TransformerAuction(NamedTuple):
    """The bidding that interrupts any phase. With no `bidders` left, `leader` is to attach."""

    bid: int
    """0 until someone bids."""
    leader: int | None
    bidders: tuple[int, ...]
    """The other seats still bidding, starting with the next to be asked."""


class Trust(NamedTuple):
    """The third party of a Deluxe game of two. It has no seat, and is always second in order."""

    plants: tuple[Plant, ...]
    fuel: Tokens
    cities: tuple[str, ...]
    reserve: int
    """The houses that it has yet to place."""


class Deck(NamedTuple):
    """What a player who has watched the whole game knows of the draw pile."""

    size: int
    """Face-down cards: those above the Step 3 card or, once it is drawn, those shuffled."""
    unseen: tuple[int, ...]
    """The plants that they could be, lowest first. Any surplus was removed at setup."""
    top: int | None
    """The top plant, while the setup rules give it away."""
    buried: tuple[int, ...]
    """The plants put under the deck since it was last shuffled, in that order."""
    step3_drawn: bool
    dark: int = 0
    """How many of the face-down cards have dark backs."""
    top_is_dark: bool = False
    transformer_unseen: bool = False
    """Whether the transformer station could be among them."""


class Result(NamedTuple):
    """The final score. Each tuple is by seat."""

    ranks: tuple[int, ...]
    """1 for the winner. Level players share a rank, and the next ones are skipped."""
    powered: tuple[int, ...]
    money: tuple[int, ...]
    cities: tuple[int, ...]
    at_round_limit: bool
    """Whether the round limit, and not the players' building, ended the game."""


class View(NamedTuple):
    """All that `seat` may know. It never changes: ask the game for a new one."""

    seat: int
    board: Board
    rules: Rules
    round: int
    step: int
    phase: Phase
    order: tuple[int, ...]
    """The seats in turn order."""
    waiting: tuple[int, ...]
    """The seats that have yet to finish this phase, in the order of their turns."""
    players: tuple[Player, ...]
    """By seat."""
    market: tuple[Plant, ...]
    """The current and future plant markets, lowest first. Never holds the Step 3 card."""
    auction: Auction | None
    plant_sold: bool
    """Whether anyone, the Trust included, has taken a plant this round."""
    deck: Deck
    fuel_market: Tokens
    discount: int | None = None
    """The plant that has the discount token, and so a minimum bid of 1."""
    trust: Trust | None = None
    transformer_auction: TransformerAuction | None = None
    transformer_plant: int | None = None
    """The plant that has the transformer station."""
    phase_closed: bool = False
    """The phase's last change to the market is made, and drew the transformer station."""

    @property
    def me(self) -> Player:
        return self.players[self.seat]

    @property
    def current_market(self) -> tuple[Plant, ...]:
        """The plants that may be offered."""
        return current_market(self.market, self.step)

    @property
    def rivals(self) -> tuple[Player, ...]:
        """The other players, clockwise."""
        return self.players[self.seat + 1 :] + self.players[: self.seat]


def current_market(market: tuple[Plant, ...], step: int) -> tuple[Plant, ...]:
    """The lowest four plants, or in Step 3 all of them."""
    return market if step == 3 else market[:4]
