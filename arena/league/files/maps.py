"""Reads which maps a league or a command plays on, and the settings of each."""

import glob
import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from arena.inputs.errors import quoted, suggest
from arena.inputs.paths import existing_path, split_unless_path
from arena.inputs.text import clean_name, slug
from arena.inputs.values import Value
from arena.league.files.map_file import read_map
from arena.matches.map_settings import GENERATED, Venue
from powergrid import MAPS, VARIANTS, Map, MapError

MAX_ROUND_LIMIT = 1000


def read_venues(
    fields: Mapping[str, Value], players: Sequence[int], base: Path
) -> dict[str, Venue]:
    """By id, from the `maps`, `regions`, `variants` and `round_limit` of a league or a command."""
    variants = _variants(fields.get("variants"))
    venues: dict[str, Venue] = {}
    for word in split_unless_path(fields["maps"], base) if "maps" in fields else ():
        venue = find_venue(word, players, base, variants)
        if venues.setdefault(venue.id, venue) != venue:
            raise word.error(f"two maps are called {quoted(venue.id)}", "Rename one's file.")
    venues = dict(sorted(venues.items())) or {"germany": Venue("germany", Map.load("germany"))}
    venues = {
        key: read_round_limit(fields, _with_variants(v, variants)) for key, v in venues.items()
    }
    if "regions" in fields:
        for key, names in _regions_by_map(fields["regions"], venues).items():
            venues[key] = _with_regions(venues[key], names, players)
    return venues


def read_round_limit(fields: Mapping[str, Value], venue: Venue) -> Venue:
    limit = fields.get("round_limit")
    return venue._replace(round_limit=limit.integer(1, MAX_ROUND_LIMIT)) if limit else venue


def map_id(reference: str) -> str:
    """What results call the map of this name, or in this file."""
    file = re.fullmatch(r"(?:.*[/\\])?(.+)\.ya?ml", reference, re.IGNORECASE)
    name = slug(clean_name(file[1] if file else reference))
    # A copy of a shipped map must not pass for it in the standings.
    return f"own-{name}" if file and name in (*MAPS, *GENERATED) else name


def find_venue(
    value: Value, players: Sequence[int], base: Path, variants: Collection[str] = ()
) -> Venue:
    """A shipped map, a kind of generated one, or the map file at this path from `base`."""
    name = slug(value.text())
    if name in MAPS:
        return Venue(name, Map.load(name))
    if name in GENERATED:
        return Venue(name, None)
    file = existing_path(value.text(), base)
    if file is None:
        if "/" in name or name.endswith((".yaml", ".yml")):
            raise value.error(f"there is no map file {base / value.text()}", "Check the path.")
        nearby = sorted(file.name for file in base.glob(f"{glob.escape(value.text()[:99])}.y*ml"))
        fix = suggest(value.text(), [*MAPS, *GENERATED, *nearby], "maps")
        raise value.error(f"unknown map {quoted(value.text())}", fix)
    return Venue(map_id(f"{file.stem}.yaml"), read_map(file, players, variants))


def _variants(value: Value | None) -> dict[str, Value]:
    """Each variant, and where it is asked for."""
    words = [] if value is None else value.words(may_be_empty=True)
    return {word.choice(VARIANTS, "variant"): word for word in words if slug(word.text()) != "none"}


def _with_variants(venue: Venue, variants: Mapping[str, Value]) -> Venue:
    rules = GENERATED[venue.id] if venue.map is None else venue.map.rules
    for variant, word in variants.items():
        if rules != "classic":
            raise word.error(
                f"the map {quoted(venue.id)} is played under the {rules} rules, which have no "
                f"variant '{variant}'",
                "Variants are for the classic rules: leave out that map, or the variant.",
            )
    return venue._replace(variants=tuple(sorted(variants)))


def _regions_by_map(value: Value, maps: Collection[str]) -> dict[str, Value]:
    example = f"{next(iter(maps))}: [region, region, region]"
    if not value.is_mapping:
        if len(maps) > 1:
            raise value.error("each map has its own regions", f"Give them by map: '{{{example}}}'.")
        return dict.fromkeys(maps, value)
    by_map = {}
    for key, names in value.named(example):
        if map_id(key.text()) not in maps:
            cause = f"{quoted(key.text())} is not among this league's maps"
            raise key.error(cause, suggest(key.text(), maps, "maps"))
        by_map[map_id(key.text())] = names
    return by_map


def _with_regions(venue: Venue, value: Value, players: Sequence[int]) -> Venue:
    if venue.map is None:
        raise value.error(
            "a generated map has new regions in every deal",
            "Leave out its regions.",
        )
    known = {slug(region): region for region in venue.map.regions}
    regions = sorted(known[word.choice(known, f"{venue.id} region")] for word in value.words())
    venue = venue._replace(regions=tuple(regions))
    try:
        for count in players:
            venue.deal(count, map_seed=0, seed=0)
    except MapError as error:
        raise value.error(f"on {venue.id}, {error.cause}", error.fix) from None
    return venue
