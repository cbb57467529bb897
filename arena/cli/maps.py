"""`arena maps`."""

from pathlib import Path

from arena.inputs.errors import InputError
from arena.inputs.values import Value
from arena.league.files.league_file import player_counts
from arena.league.files.map_file import map_as_yaml
from arena.league.files.maps import find_map
from arena.matches.deals import map_seed, secret_from_seed
from arena.matches.map_settings import GENERATED
from arena.terminal.console import console, data_stream, say
from arena.terminal.maps import list_maps, show_map
from powergrid import MAPS


def show(reference: str | None, players: str, seed: str, *, as_yaml: bool) -> None:
    if as_yaml and reference is None:
        raise InputError("--yaml prints one map", "Name it, as in 'arena maps usa --yaml'.")
    counts = player_counts(Value.option("--players", players))
    out = console()
    names = [*MAPS, *GENERATED] if reference is None else [reference]
    try:
        maps_by_id = [find_map(Value.option("MAP", name), counts, Path()) for name in names]
    except InputError as error:
        hint = " To check it for some only, use --players." if " players " in error.cause else ""
        raise InputError(error.cause, error.fix + hint, error.place) from None
    maps = {v.id: v.board(map_seed(secret_from_seed(seed), v.id)) for v in maps_by_id}
    if reference is None:
        list_maps(out, maps)
        say(
            out, "\nGenerated maps differ from deal to deal. To show or check a map: arena maps MAP"
        )
    elif as_yaml:
        data_stream().write(map_as_yaml(*maps.values()))
    else:
        show_map(out, *maps.values())
        say(
            out, f"\nThis map is sound for these numbers of players: {', '.join(map(str, counts))}."
        )
