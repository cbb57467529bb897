"""Whether a map can be played."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from powergrid._editions import rules_for
from powergrid._map import Map
from powergrid._routes import connected_regions, reachable
from powergrid._rules import PLAYER_COUNTS

MAX_REGIONS = 12
MAX_CITIES = 150
MAX_LINKS = 600
MAX_COST = 999


class MapError(ValueError):
    """An unplayable map: the `cause`, the `fix`, and the `part` of the map that is at fault."""

    def __init__(self, cause: str, fix: str, part: tuple[str, int] | None = None) -> None:
        super().__init__(cause, fix, part)
        self.cause, self.fix = cause, fix
        self.part = part
        """`("cities", n)` or `("links", n)` for the nth city or link, or None for the whole map."""

    def __str__(self) -> str:
        return f"{self.cause[0].upper()}{self.cause[1:]}. {self.fix}"


def check_map(
    map: Map, players: Iterable[int] = PLAYER_COUNTS, variants: Iterable[str] = ()
) -> None:
    """Raise `MapError` unless games of these sizes can be dealt on all of the map, and can end."""
    chosen = tuple(variants)
    dealt = {
        r for n in players for regions in region_choices(map, n, None, chosen) for r in regions
    }
    for number, city in enumerate(map.cities):
        if city.region not in dealt:
            raise MapError(
                f"the region {city.region!r} could never be dealt, since its cities reach one "
                "another only through regions that would be out of play",
                "Add links within it.",
                ("cities", number),
            )


@lru_cache(maxsize=64)
def region_choices(
    game_map: Map, players: int, among: tuple[str, ...] | None, variants: tuple[str, ...]
) -> tuple[tuple[str, ...], ...]:
    """The sets of regions that a game may be dealt. Raises `MapError` if the map is unplayable."""
    _check_parts(game_map)
    rules = rules_for(game_map.rules, players, variants)
    known = game_map.regions
    allowed = known if among is None else among
    for place, region in enumerate(allowed):
        if region not in known:
            fix = f"Its regions are {', '.join(known)}."
            raise MapError(f"{game_map.name} has no region {region!r}", fix)
        if region in allowed[:place]:
            raise MapError(f"the region {region!r} is given twice", "Remove one.")
    if len(allowed) < rules.regions:
        cause = f"{players} players use {rules.regions} regions, not {len(allowed)}"
        raise MapError(cause, "Add regions, or play at smaller tables.")
    choices = tuple(c for c in connected_regions(game_map, rules.regions) if set(c) <= set(allowed))
    if not choices:
        raise MapError(
            f"{players} players need {rules.regions} regions that join up, and "
            f"{', '.join(allowed)} are not connected by links in that way",
            "Every city in play must be reachable without leaving those regions.",
        )
    for regions in choices:
        cities = sum(city.region in regions for city in game_map.cities)
        if cities < rules.end_cities:
            raise MapError(
                f"a game of {players} players ends at {rules.end_cities} cities, but it could be "
                f"dealt the regions {', '.join(regions)}, which have only {cities}",
                f"Add cities to them, or keep the map for other numbers of players than {players}.",
            )
    return choices


@lru_cache(maxsize=64)
def _check_parts(game_map: Map) -> None:
    for count, limit, what in (
        (len(game_map.regions), MAX_REGIONS, "regions"),
        (len(game_map.cities), MAX_CITIES, "cities"),
        (len(game_map.links), MAX_LINKS, "links"),
    ):
        if not 0 < count <= limit:
            raise MapError(f"the map has {count:,} {what}", f"Give it from 1 to {limit}.")
    ids: list[str] = []
    for number, city in enumerate(game_map.cities):
        if city.id in ids:
            raise MapError(f"two cities have the id {city.id!r}", "Rename one.", ("cities", number))
        ids.append(city.id)
    _check_links(game_map, ids)
    # Blame the cities that are cut off from the largest piece.
    pieces: list[Collection[str]] = []
    for start in ids:
        if not any(start in piece for piece in pieces):
            pieces.append(reachable(start, ids, game_map.links))
    main = max(pieces, key=len)
    for number, city in enumerate(game_map.cities):
        if city.id not in main:
            whole = all(
                other.id not in main for other in game_map.cities if other.region == city.region
            )
            what = f"the region {city.region!r}" if whole else f"the city {city.id!r}"
            cause = f"{what} is not connected to the rest of the map"
            raise MapError(cause, "Add a link.", ("cities", number))


def _check_links(game_map: Map, ids: list[str]) -> None:
    joined = set[frozenset[str]]()
    for number, link in enumerate(game_map.links):
        part, ends = ("links", number), frozenset((link.a, link.b))
        label = f"the link from {link.a!r} to {link.b!r}"
        for end in (link.a, link.b):
            if end not in ids:
                from difflib import get_close_matches  # slow to import, and seldom needed

                near = get_close_matches(end, ids, n=1)
                fix = f"Did you mean {near[0]!r}?" if near else "List it under a region."
                raise MapError(f"a link names the unknown city {end!r}", fix, part)
        if len(ends) == 1:
            raise MapError(f"a link joins {link.a!r} to itself", "Remove it.", part)
        if ends in joined:
            raise MapError(f"{label} is repeated", "Links go both ways: list each once.", part)
        if not 0 <= link.cost <= MAX_COST:
            size = "negative" if link.cost < 0 else "excessive"
            raise MapError(
                f"{label} has the {size} cost {link.cost}", f"Use 0 to {MAX_COST}.", part
            )
        joined.add(ends)
