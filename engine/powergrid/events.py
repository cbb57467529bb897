"""What happens in a game, as every player sees it. Later releases may add kinds."""

from typing import Any, NamedTuple, TypeVar

from powergrid._fuel import Tokens
from powergrid._moves import Move

__all__ = [
    "Event",
    "Moved",
    "PlantDrawn",
    "PlantRemoved",
    "PlantSold",
    "RoundBegan",
    "Step3Drawn",
    "StepBegan",
    "TransformerDrawn",
    "TransformerSold",
    "TrustBuilt",
    "TrustTookFuel",
    "TrustTookPlant",
]


_Kind = TypeVar("_Kind")


def _own_kind(kind: type[_Kind]) -> type[_Kind]:
    """As plain tuples, `StepBegan(3)` and `PlantDrawn(3)` would be equal."""
    patched: Any = kind
    patched.__eq__ = lambda self, other: type(other) is kind and tuple.__eq__(self, other)
    patched.__ne__ = object.__ne__
    return kind


@_own_kind
class Moved(NamedTuple):
    """A player moved. A `Scrap` has its `keep` filled in, and a `Power` its `burn`."""

    seat: int
    move: Move
    elektro: int
    """What the move earned, or cost if negative. A plant is paid for at `PlantSold`."""


@_own_kind
class PlantSold(NamedTuple):
    """An auction ended."""

    seat: int
    plant: int
    price: int


@_own_kind
class PlantDrawn(NamedTuple):
    """A plant went from the deck to the market."""

    plant: int


@_own_kind
class PlantRemoved(NamedTuple):
    """A plant left the market unsold: for the bottom of the deck if `buried`, else for good."""

    plant: int
    buried: bool


@_own_kind
class Step3Drawn(NamedTuple):
    """The Step 3 card came up, and the deck was shuffled."""

    round: int


@_own_kind
class StepBegan(NamedTuple):
    """Step 2 or Step 3 began."""

    step: int


@_own_kind
class RoundBegan(NamedTuple):
    """A round after the first began, with the seats in this turn order."""

    round: int
    order: tuple[int, ...]


@_own_kind
class TransformerDrawn(NamedTuple):
    """The transformer station came up. It is auctioned before the next card is drawn."""

    round: int


@_own_kind
class TransformerSold(NamedTuple):
    """Its auction ended. With no `seat`, nobody bid, and it left the game."""

    seat: int | None
    price: int


@_own_kind
class TrustTookPlant(NamedTuple):
    """The Trust took a plant from the market, and scrapped one if it had to."""

    plant: int
    scrapped: int | None


@_own_kind
class TrustTookFuel(NamedTuple):
    """The Trust took its turn at the fuel market."""

    fuel: Tokens


@_own_kind
class TrustBuilt(NamedTuple):
    """The Trust took the second slot of a city that a player has just opened."""

    city: str


Event = (
    Moved
    | PlantSold
    | PlantDrawn
    | PlantRemoved
    | Step3Drawn
    | StepBegan
    | RoundBegan
    | TransformerDrawn
    | TransformerSold
    | TrustTookPlant
    | TrustTookFuel
    | TrustBuilt
)
