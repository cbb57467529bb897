"""Checks maps for an author, and draws the generated ones."""

from collections.abc import Sequence
from pathlib import Path

from arena.inputs.errors import InputError
from arena.inputs.values import Value
from arena.league.files.maps import find_map
from arena.matches.deals import map_seed, secret_from_seed
from arena.matches.map_settings import GENERATED
from powergrid import MAPS, Map


def checked_maps(reference: str | None, players: Sequence[int], seed: str) -> dict[str, Map]:
    """One map, or else all the shipped ones, by id. Each must suit all these table sizes."""
    names = [*MAPS, *GENERATED] if reference is None else [reference]
    try:
        found = [find_map(Value.option("MAP", name), players, Path()) for name in names]
    except InputError as error:
        hint = " To check it for some only, use --players." if " players " in error.cause else ""
        raise InputError(error.cause, error.fix + hint, error.place) from None
    return {m.id: m.board(map_seed(secret_from_seed(seed), m.id)) for m in found}
