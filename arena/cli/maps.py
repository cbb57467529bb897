"""`arena maps`."""

from arena.authoring.maps import checked_maps
from arena.inputs.errors import InputError
from arena.inputs.values import Value
from arena.league.files.league_file import player_counts
from arena.league.files.map_file import map_as_yaml
from arena.terminal.console import console, data_stream, say
from arena.terminal.maps import list_maps, show_map


def show(reference: str | None, players: str, seed: str, *, as_yaml: bool) -> None:
    if as_yaml and reference is None:
        raise InputError("--yaml prints one map", "Name it, as in 'arena maps usa --yaml'.")
    counts = player_counts(Value.option("--players", players))
    maps, out, sizes = checked_maps(reference, counts, seed), console(), ", ".join(map(str, counts))
    if reference is None:
        list_maps(out, maps)
        hint = "To show or check a map: arena maps MAP"
        say(out, f"\nGenerated maps differ from deal to deal. {hint}")
    elif as_yaml:
        data_stream().write(map_as_yaml(*maps.values()))
    else:
        show_map(out, *maps.values())
        say(out, f"\nThis map is sound for these numbers of players: {sizes}.")
