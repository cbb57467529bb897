"""Reads and writes an organiser's own map."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import yaml

from arena.inputs.errors import InputError, Location, quoted
from arena.inputs.text import clean_name, slug
from arena.inputs.values import Value
from arena.inputs.yaml_file import read_yaml
from powergrid import EDITIONS, City, Link, Map, MapError, check_map

_FORMAT = 1


def read_map(file: Path, players: Iterable[int], variants: Iterable[str] = ()) -> Map:
    """A map on which games of these sizes can be played."""
    keys = ("format", "name", "rules", "regions", "links")
    root = read_yaml(file)
    fields = root.fields(keys, required=("regions", "links"))
    if "rules" not in fields or slug(fields["rules"].text()) == "deluxe":
        raise fields.get("rules", root).error(
            "the map does not say which rules it is played under",
            "Write 'rules: classic' or, for Deluxe, 'rules: europe' or 'rules: north-america'.",
        )
    if "format" in fields and fields["format"].integer(1, 1000) > _FORMAT:
        raise fields["format"].error(
            f"this release reads maps of format {_FORMAT}", "Upgrade powergrid-arena."
        )
    cities = list(_cities(fields["regions"]))
    namesakes = Counter(city.name.casefold() for city, _ in cities)
    ids = {
        c.name.casefold(): c.id if namesakes[c.name.casefold()] == 1 else None for c, _ in cities
    }
    ids |= {city.id.casefold(): city.id for city, _ in cities}
    links = [(_link(item, ids), item.place) for item in fields["links"].items()]
    game_map = Map(
        name=fields["name"].name() if "name" in fields else clean_name(file.stem),
        rules=fields["rules"].choice(EDITIONS, "rules"),
        cities=tuple(city for city, _ in cities),
        links=tuple(link for link, _ in links),
    )
    try:
        check_map(game_map, players, variants if game_map.rules == "classic" else ())
    except MapError as error:
        places = {"cities": [place for _, place in cities], "links": [place for _, place in links]}
        place = (
            fields["regions"].place if error.part is None else places[error.part[0]][error.part[1]]
        )
        raise InputError(error.cause, error.fix, place) from None
    return game_map


def map_as_yaml(game_map: Map) -> str:
    return yaml.safe_dump(
        game_map.to_dict(), sort_keys=False, allow_unicode=True, default_flow_style=None, width=200
    )


def _cities(regions: Value) -> Iterator[tuple[City, Location]]:
    for region, members in regions.named("region: [city, city]"):
        if members.is_mapping:
            listed = [
                (key, {} if details.content is None else details.fields(("name", "x", "y")))
                for key, details in members.named("city: {name: City}")
            ]
        else:
            listed = [(word, {}) for word in members.words()]
        for key, fields in listed:
            x, y = (fields[axis].number() if axis in fields else 0 for axis in "xy")
            yield City(key.name(), fields.get("name", key).name(), region.name(), x, y), key.place


def _link(item: Value, ids: dict[str, str | None]) -> Link:
    parts = item.items() if isinstance(item.content, list) else []
    if len(parts) != 3:
        shown = quoted(item.content) if isinstance(item.content, str) else "this"
        raise item.error(
            f"{shown} is not a link", "Write two cities and a cost: '- [essen, bonn, 4]'."
        )
    a, b = (ids.get(part.name().casefold(), part.name()) for part in parts[:2])
    if a is None or b is None:
        name = quoted(parts[0 if a is None else 1].name())
        raise item.error(f"several cities are named {name}", "Write the city's key instead.")
    cost = replace(parts[2], label="the cost").number()
    if cost != int(cost):
        raise parts[2].error(f"the cost {cost} is not a whole number", "Round it.")
    return Link(a, b, int(cost))
