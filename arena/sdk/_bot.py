"""The class that a Python bot extends."""

from collections.abc import Callable
from functools import cached_property
from random import Random
from typing import NamedTuple

from arena.protocol.kinds import KINDS
from powergrid import (
    Attach,
    AttachOptions,
    Bid,
    BidOptions,
    Board,
    Build,
    BuildOptions,
    Buy,
    BuyOptions,
    Move,
    Offer,
    OfferOptions,
    Options,
    Pass,
    Place,
    PlaceOptions,
    Power,
    PowerOptions,
    Result,
    Rules,
    Scrap,
    ScrapOptions,
    TransformerOptions,
    View,
)
from powergrid.events import Event


class Clock(NamedTuple):
    """The time for this decision, in seconds. The reply is late after `move + bank`."""

    move: float
    """The seconds that each move may take without using the bank."""
    bank: float
    """The seconds left for the rest of the game's overruns."""


class Bot:
    """One seat of one game. Override the decisions that you care about.

    Unless overridden, `power` earns the most it can, and the rest play `options.default`.
    """

    random: Random = Random()
    """A generator that the referee seeds, like the `random` module, so leagues can be repeated."""
    clock: Clock = Clock(float("inf"), 0.0)
    note: str = ""
    """A note to set while deciding. Replays show its first 200 characters with that move."""
    reusable: bool = True
    """Whether `launch: reuse` may seat a new instance in this process, with no module reloaded."""
    _read_events: Callable[[], tuple[Event, ...]] = tuple

    @cached_property
    def events(self) -> tuple[Event, ...]:
        """What happened since this bot was last asked."""
        return self._read_events()

    def start(self, seat: int, board: Board, rules: Rules) -> None:
        """Prepare for the game. This counts towards the start-up allowance, not the move clock."""

    def offer(self, view: View, options: OfferOptions) -> Offer | Pass:
        """Put a plant up for auction, or buy none this round."""
        return options.default

    def bid(self, view: View, options: BidOptions) -> Bid | Pass:
        """Raise the bid for a plant, or give it up."""
        return options.default

    def scrap(self, view: View, options: ScrapOptions) -> Scrap:
        """Give up a plant, having bought one too many."""
        return options.default

    def buy(self, view: View, options: BuyOptions) -> Buy:
        """Buy this round's fuel."""
        return options.default

    def build(self, view: View, options: BuildOptions) -> Build:
        """Build this round's cities."""
        return options.default

    def power(self, view: View, options: PowerOptions) -> Power:
        """Run plants for this round's income."""
        return options.runs[0].move

    def bid_transformer(self, view: View, options: TransformerOptions) -> Bid | Pass:
        """Bid for the transformer station, in that variant."""
        return options.default

    def attach(self, view: View, options: AttachOptions) -> Attach:
        """Choose the plant that the transformer station makes one city stronger."""
        return options.default

    def place(self, view: View, options: PlaceOptions) -> Place:
        """Place one of the Trust's first houses, in a Deluxe game of two."""
        return options.default

    def end(self, result: Result) -> None:
        """Receive the result. The process may be killed once this returns, or after a second."""

    def decide(self, view: View, options: Options) -> Move:
        """Answer any decision. Override this to treat all kinds alike, as a search does."""
        move: Move = getattr(self, KINDS[type(options)])(view, options)
        return move
