"""What happens in a game, as every player sees it. Later releases may add kinds."""

from typing import NamedTuple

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
]


class Moved(NamedTuple):
    """A player moved. A `Scrap` has its `keep` filled in, and a `Power` its `burn`."""

    seat: int
    move: Move
    elektro: int
    """What the move earned, or cost if negative. A plant is paid for at `PlantSold`."""


class PlantSold(NamedTuple):
    """An auction ended."""

    seat: int
    plant: int
    price: int


class PlantDrawn(NamedTuple):
    """A plant went from the deck to the market."""

    plant: int


class PlantRemoved(NamedTuple):
    """A plant left the market unsold: for the bottom of the deck if `buried`, else for good."""

    plant: int
    buried: bool


class Step3Drawn(NamedTuple):
    """The Step 3 card came up, and the deck was shuffled."""

    round: int


class StepBegan(NamedTuple):
    """Step 2 or Step 3 began."""

    step: int


class RoundBegan(NamedTuple):
    """A round after the first began, with the seats in this turn order."""

    round: int
    order: tuple[int, ...]


Event = Moved | PlantSold | PlantDrawn | PlantRemoved | Step3Drawn | StepBegan | RoundBegan
