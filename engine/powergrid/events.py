"""What happens in a game, as every player sees it. Later releases may add kinds."""

from typing import Any, Final, final

from mypy_extensions import mypyc_attr

from powergrid._fuel import Tokens
from powergrid._moves import Move
from powergrid._record import Record
from powergrid._removal import Removal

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


@final
@mypyc_attr(acyclic=True)
class Moved(Record):
    """A player moved. A `Scrap` has its `keep` filled in, and a `Power` its `burn`."""

    __match_args__: Final = ("seat", "move", "elektro")

    def __init__(self, seat: int, move: Move, elektro: int) -> None:
        self.seat: Final = seat
        self.move: Final = move
        self.elektro: Final = elektro
        """What the move earned, or cost if negative. A plant is paid for at `PlantSold`."""


@final
@mypyc_attr(acyclic=True)
class PlantSold(Record):
    """An auction ended."""

    __match_args__: Final = ("seat", "plant", "price")

    def __init__(self, seat: int, plant: int, price: int) -> None:
        self.seat: Final = seat
        self.plant: Final = plant
        self.price: Final = price


@final
@mypyc_attr(acyclic=True)
class PlantDrawn(Record):
    """A plant went from the deck to the market."""

    __match_args__: Final = ("plant",)

    def __init__(self, plant: int) -> None:
        self.plant: Final = plant


@final
@mypyc_attr(acyclic=True)
class PlantRemoved(Record):
    """A plant left the market unsold: for the bottom of the deck if `buried`, else for good."""

    __match_args__: Final = ("plant", "buried")

    def __init__(self, plant: int, buried: bool, _rule: Removal | None = None) -> None:
        self.plant: Final = plant
        self.buried: Final = buried
        self._rule: Final = _rule
        """The rule that removed it, for narration. The protocol does not carry it."""

    def _extras(self) -> tuple[Any, ...]:
        return (self._rule,)


@final
@mypyc_attr(acyclic=True)
class Step3Drawn(Record):
    """The Step 3 card came up, and the deck was shuffled."""

    __match_args__: Final = ("round",)

    def __init__(self, round: int) -> None:
        self.round: Final = round


@final
@mypyc_attr(acyclic=True)
class StepBegan(Record):
    """Step 2 or Step 3 began."""

    __match_args__: Final = ("step",)

    def __init__(self, step: int) -> None:
        self.step: Final = step


@final
@mypyc_attr(acyclic=True)
class RoundBegan(Record):
    """A round after the first began, with the seats in this turn order."""

    __match_args__: Final = ("round", "order")

    def __init__(self, round: int, order: tuple[int, ...]) -> None:
        self.round: Final = round
        self.order: Final = order


@final
@mypyc_attr(acyclic=True)
class TransformerDrawn(Record):
    """The transformer station came up. It is auctioned before the next card is drawn."""

    __match_args__: Final = ("round",)

    def __init__(self, round: int) -> None:
        self.round: Final = round


@final
@mypyc_attr(acyclic=True)
class TransformerSold(Record):
    """The transformer station's auction ended. With no `seat`, nobody bid, and it left the game."""

    __match_args__: Final = ("seat", "price")

    def __init__(self, seat: int | None, price: int) -> None:
        self.seat: Final = seat
        self.price: Final = price


@final
@mypyc_attr(acyclic=True)
class TrustTookPlant(Record):
    """The Trust took a plant from the market, and scrapped one if it had to."""

    __match_args__: Final = ("plant", "scrapped")

    def __init__(self, plant: int, scrapped: int | None) -> None:
        self.plant: Final = plant
        self.scrapped: Final = scrapped


@final
@mypyc_attr(acyclic=True)
class TrustTookFuel(Record):
    """The Trust took its turn at the fuel market."""

    __match_args__: Final = ("fuel",)

    def __init__(self, fuel: Tokens) -> None:
        self.fuel: Final = fuel


@final
@mypyc_attr(acyclic=True)
class TrustBuilt(Record):
    """The Trust took the second slot of a city that a player has just opened."""

    __match_args__: Final = ("city",)

    def __init__(self, city: str) -> None:
        self.city: Final = city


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
