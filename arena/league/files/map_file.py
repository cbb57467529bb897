"""Reads and writes an organiser's own map."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import yaml
from pydantic import ValidationInfo

from arena.inputs.errors import InputError, Location, quoted
from arena.inputs.keys import Keys, Name, one_of, read_by
from arena.inputs.text import clean_name, slug
from arena.inputs.values import Value
from arena.inputs.yaml_file import read_yaml
from powergrid import EDITIONS, City, Link, Map, MapError, check_map

_FORMAT = 1


class CityKeys(Keys):
    name: Name = None
    x: Annotated[float, read_by(Value.number, float)] = 0
    y: Annotated[float, read_by(Value.number, float)] = 0


def _format(value: Value) -> int:
    if value.integer(1, 1000) > _FORMAT:
        cause = f"this release reads maps of format {_FORMAT}"
        raise value.error(cause, "Upgrade powergrid-arena.")
    return _FORMAT


def _cities(regions: Value) -> list[tuple[City, Location]]:
    cities = []
    for region, members in regions.named("region: [city, city]"):
        if members.is_mapping:
            named = members.named("city: {name: City}")
            listed = [(key, {} if v.content is None else CityKeys.given(v)) for key, v in named]
        else:
            listed = [(word, {}) for word in members.words()]
        for key, given in listed:
            keys = CityKeys.read(given, first=("x", "y"))
            city = City(key.name(), keys.name or key.name(), region.name(), keys.x, keys.y)
            cities.append((city, key.place))
    return cities


def _links(links: Value, info: ValidationInfo) -> list[tuple[Link, Location]]:
    cities = [city for city, _ in info.data["regions"]]
    namesakes = Counter(city.name.casefold() for city in cities)
    ids = {c.name.casefold(): c.id if namesakes[c.name.casefold()] == 1 else None for c in cities}
    ids |= {city.id.casefold(): city.id for city in cities}
    return [(_link(item, ids), item.place) for item in links.items()]


def _link(item: Value, ids: dict[str, str | None]) -> Link:
    parts = item.items() if isinstance(item.content, list) else []
    if len(parts) != 3:
        shown = quoted(item.content) if isinstance(item.content, str) else "this"
        fix = "Write two cities and a cost: '- [essen, bonn, 4]'."
        raise item.error(f"{shown} is not a link", fix)
    a, b = (ids.get(part.name().casefold(), part.name()) for part in parts[:2])
    if a is None or b is None:
        name = quoted(parts[0 if a is None else 1].name())
        raise item.error(f"several cities are named {name}", "Write the city's key instead.")
    cost = replace(parts[2], label="the cost").number()
    if cost != int(cost):
        raise parts[2].error(f"the cost {cost} is not a whole number", "Round it.")
    return Link(a, b, int(cost))


_Region = str | list[str] | dict[str, CityKeys | None]


class MapFile(Keys):
    format: Annotated[int, read_by(_format, int)] = _FORMAT
    name: Name = None
    rules: Annotated[str, one_of(EDITIONS, "rules")]
    regions: Annotated[list[tuple[City, Location]], read_by(_cities, dict[str, _Region])]
    links: Annotated[list[tuple[Link, Location]], read_by(_links, list[tuple[str, str, int]])]


def read_map(file: Path, players: Iterable[int], variants: Iterable[str] = ()) -> Map:
    """The map in `file`, which must be playable by each of these numbers of players."""
    root = read_yaml(file)
    given = MapFile.given(root, rules=False)  # leaving it out has a message of its own
    if "rules" not in given or slug(given["rules"].text()) == "deluxe":
        raise given.get("rules", root).error(
            "the map does not say which rules it is played under",
            "Write 'rules: classic' or, for Deluxe, 'rules: europe' or 'rules: north-america'.",
        )
    keys = MapFile.read(given, first=("format", "regions", "links"))
    cities, links = tuple(city for city, _ in keys.regions), tuple(link for link, _ in keys.links)
    game_map = Map(keys.name or clean_name(file.stem), keys.rules, cities, links)
    try:
        check_map(game_map, players, variants if game_map.rules == "classic" else ())
    except MapError as error:
        place = given["regions"].place
        if error.part is not None:
            place = (keys.regions if error.part[0] == "cities" else keys.links)[error.part[1]][1]
        raise InputError(error.cause, error.fix, place) from None
    return game_map


def map_as_yaml(game_map: Map) -> str:
    return yaml.safe_dump(
        game_map.to_dict(), sort_keys=False, allow_unicode=True, default_flow_style=None, width=200
    )
