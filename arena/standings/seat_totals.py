"""What each seat bought, built and ran in a game, added up from the game's turns."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from arena.matches.match import Turn, forfeits
from arena.store.reader import Row
from powergrid import Build, Buy, Fuel, Plant, Power, Tokens, View
from powergrid.events import Moved, PlantSold

_GREEN = "green"
_SOURCES = (*map(str, Fuel), _GREEN)


class Purchases:
    """How many of one kind of thing a seat bought, and what it paid for them all."""

    def __init__(self) -> None:
        self.count = self.paid = 0

    def add(self, count: int, paid: int) -> None:
        self.count += count
        self.paid += paid


class SeatTotals:
    """One seat's own moves in one game. `row` and `capacity` are as the game ended."""

    def __init__(self, row: Row, capacity: int) -> None:
        self.row, self.capacity = row, capacity
        self.plants, self.fuel, self.cities = Purchases(), Purchases(), Purchases()
        self.overbid = 0
        """All that it paid for plants over their numbers."""
        self.powered = row.powered
        """The cities that it powered, added up over the rounds. The last is the final score."""
        self.output: dict[str, float] = dict.fromkeys(_SOURCES, 0.0)
        """The output of the plants that it ran, by fuel."""
        self.network: dict[int, int] = {}
        """Its number of cities after building, by round."""

    def to_data(self) -> list[Any]:
        """All but the row, as plain data."""
        bought = [(each.count, each.paid) for each in (self.plants, self.fuel, self.cities)]
        output, network = [*self.output.values()], [*self.network.items()]
        return [self.capacity, bought, self.overbid, self.powered, output, network]

    @staticmethod
    def from_data(data: Sequence[Any], row: Row) -> "SeatTotals":
        seat = SeatTotals(row, data[0])
        bought, seat.overbid, seat.powered, output, network = data[1:]
        for each, figures in zip((seat.plants, seat.fuel, seat.cities), bought, strict=True):
            each.add(*figures)
        seat.output, seat.network = dict(zip(_SOURCES, output, strict=True)), dict(network)
        return seat

    def add(self, event: Moved | PlantSold, before: View) -> None:
        player = before.players[event.seat]
        if isinstance(event, PlantSold):
            self.plants.add(1, event.price)
            self.overbid += event.price - event.plant
        elif isinstance(move := event.move, Buy):
            self.fuel.add(sum(move.fuel), -event.elektro)
        elif isinstance(move, Build):
            self.cities.add(len(move.cities), -event.elektro)
            self.network[before.round] = len(player.cities) + len(move.cities)
        elif isinstance(move, Power):
            run = [plant for plant in player.plants if plant.number in move.plants]
            self.powered += min(sum(plant.powers for plant in run), len(player.cities))
            for fuel, output in generated(run, move.burn or Tokens()):
                self.output[fuel] += output


class GameTotals(NamedTuple):
    seats: list[SeatTotals]
    end_cities: int
    """The size of a network that ends this game."""

    def to_data(self) -> list[Any]:
        return [[seat.to_data() for seat in self.seats], self.end_cities]

    @staticmethod
    def from_data(data: Sequence[Any], rows: Sequence[Row]) -> "GameTotals":
        return GameTotals(list(map(SeatTotals.from_data, data[0], rows)), data[1])


def game_totals(rows: Sequence[Row], turns: Sequence[Turn]) -> GameTotals:
    """Add up a game's turns. The moves that a stand-in made after a forfeit are left out."""
    end, out = turns[-1].after, set[int]()
    seats = [SeatTotals(row, end.players[row.seat].capacity) for row in rows]
    for last, turn in zip([turns[0], *turns], turns, strict=False):
        out |= forfeits(turn.faults)
        for event in turn.events:
            if isinstance(event, Moved | PlantSold) and event.seat not in out:
                seats[event.seat].add(event, last.after)
    return GameTotals(seats, end.rules.end_cities)


def generated(plants: Sequence[Plant], burnt: Tokens) -> Iterator[tuple[str, float]]:
    """Each plant's output by fuel. A hybrid's is split by the fuel that the hybrids burnt."""
    spare = list(burnt)
    for plant in plants:
        if len(plant.fuels) == 1:
            spare[plant.fuels[0]] -= plant.burns
    for plant in plants:
        if len(plant.fuels) < 2:
            yield str(plant.fuels[0]) if plant.fuels else _GREEN, plant.powers
        else:
            for fuel in plant.fuels:
                yield str(fuel), plant.powers * spare[fuel] / sum(spare)
