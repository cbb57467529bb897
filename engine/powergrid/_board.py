"""The part of a map that is in play."""

from collections.abc import Iterable, Mapping
from typing import Final, final

from mypy_extensions import mypyc_attr

from powergrid._map import City, Link
from powergrid._record import Record

OWNED: Final = -1


@final
@mypyc_attr(acyclic=True)
class Board(Record):
    """The regions in play, with their cities and links. Nothing else can be built in or crossed."""

    __match_args__: Final = ("name", "regions", "cities", "links", "routes")

    def __init__(
        self,
        name: str,
        regions: tuple[str, ...],
        cities: Mapping[str, City],
        links: tuple[Link, ...],
        routes: Mapping[str, Mapping[str, int]],
    ) -> None:
        self.name: Final = name
        self.regions: Final = regions
        self.cities: Final = cities
        """The cities, by id."""
        self.links: Final = links
        self.routes: Final = routes
        """`routes[a][b]` is the cost of the cheapest chain of links between two cities."""
        self._grid: Grid | None = None

    @property
    def map_id(self) -> str:
        """The map's name in lower case with hyphens. For a shipped map, that is its id."""
        letters = [letter if letter.isalnum() else " " for letter in self.name.lower()]
        return "-".join("".join(letters).split())

    def route_cost(self, network: Iterable[str], city: str) -> int:
        """The cheapest route's cost to `city` from any city of `network`; 0 if that is empty."""
        costs = self.routes[city]
        return min([costs[other] for other in network], default=0)

    def _hashed(self) -> tuple[object, ...]:
        return self.name, self.regions

    def __repr__(self) -> str:
        return f"<Board: {self.name}, {', '.join(self.regions)}>"


@final
class Grid:
    """A board's cities by number, in the order of their ids, and its routes as lists."""

    def __init__(self, board: Board) -> None:
        self.ids: Final = sorted(board.cities)
        self.numbers: Final = {city: number for number, city in enumerate(self.ids)}
        self.routes: Final[list[list[int]]] = []
        for city in self.ids:
            costs = board.routes[city]
            self.routes.append([costs[other] for other in self.ids])
        self._nearest: dict[int, list[int]] = {}

    def nearest(self, city: int) -> list[int]:
        """Every city, sorted by the cost of the route from `city`."""
        if city not in self._nearest:
            self._nearest[city] = sorted(range(len(self.ids)), key=self.routes[city].__getitem__)
        return self._nearest[city]

    def extend(self, reach: list[int], city: int) -> list[int]:
        """The cheapest route from a network to each city, or `OWNED`, once `city` has joined it.

        `reach` holds those costs before `city` joins, and is empty if the network is.
        """
        routes = self.routes[city]
        grown = (reach or routes).copy()
        for number, route in enumerate(routes):
            if route < grown[number]:
                grown[number] = route
        grown[city] = OWNED
        return grown


def grid_of(board: Board) -> Grid:
    if board._grid is None:
        board._grid = Grid(board)
    return board._grid


def not_in_play(board: Board, city: str) -> str:
    """What to tell a player who named a city that the board lacks."""
    for known in board.cities.values():
        if city.casefold() in (known.name.casefold(), known.id.casefold()):
            return f"Cities are given by id: write {known.id!r}, not {city!r}"
    regions = ", ".join(board.regions)
    return f"There is no city {city[:40]!r} in the regions in play ({regions})"
