"""A whole printed map, and the maps that ship with the engine."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

MAPS = ("germany", "usa", "europe", "north-america")
"""The ids of the shipped maps."""

_FORMAT = 1


class City(NamedTuple):
    """A city. Moves name it by `id`. `x` (east) and `y` (south) are for drawing only."""

    id: str
    name: str
    region: str
    x: float
    y: float


class Link(NamedTuple):
    """A two-way connection between two cities, given by id."""

    a: str
    b: str
    cost: int


class Map(NamedTuple):
    """Cities and links, and the name of the rules that they are played under."""

    name: str
    rules: str
    cities: tuple[City, ...]
    links: tuple[Link, ...]

    @property
    def regions(self) -> tuple[str, ...]:
        return tuple(sorted({city.region for city in self.cities}))

    def __hash__(self) -> int:
        """Hash only a little of the map: each new game looks its map up several times."""
        return hash((self.name, self.cities[:1], len(self.links)))

    def __repr__(self) -> str:
        return f"<Map: {self.name}>"

    @staticmethod
    def load(name: str) -> "Map":
        """A shipped map, by its id in any case.

        >>> len(Map.load("Germany").cities)
        42
        """
        if name.lower() not in MAPS:
            raise ValueError(f"There is no map {name!r}; the maps are {', '.join(MAPS)}")
        return _load(name.lower())

    @staticmethod
    def generate(seed: int | None = None, rules: str = "classic") -> "Map":
        """A new map like the printed ones for these rules, which can be drawn without crossings."""
        from powergrid._generator import generate  # which imports this module

        return generate(rules, regions=6 if rules == "classic" else 7, seed=seed)

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> "Map":
        """The map that `to_dict` described."""
        if data["format"] != _FORMAT:
            raise ValueError(f"This map has format {data['format']}; this release reads {_FORMAT}")
        cities = tuple(
            City(city_id, city["name"], region, city["x"], city["y"])
            for region, members in data["regions"].items()
            for city_id, city in members.items()
        )
        links = tuple(Link(*link) for link in data["links"])
        return Map(data["name"], data["rules"], cities, links)

    def to_dict(self) -> dict[str, Any]:
        """Plain data, in the layout of the shipped YAML files."""
        regions: dict[str, dict[str, Any]] = {}
        for city in self.cities:
            members = regions.setdefault(city.region, {})
            members[city.id] = {"name": city.name, "x": city.x, "y": city.y}
        return {
            "format": _FORMAT,
            "name": self.name,
            "rules": self.rules,
            "regions": regions,
            "links": [list(link) for link in self.links],
        }


@cache
def _load(map_id: str) -> Map:
    # Imported here because bots get their board from the referee, and must start quickly.
    from importlib.resources import files

    import yaml

    text = files("powergrid").joinpath("maps", f"{map_id}.yaml").read_text(encoding="utf-8")
    return Map.from_dict(yaml.safe_load(text))
