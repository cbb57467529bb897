"""Lists and describes maps in a terminal."""

from collections.abc import Mapping
from statistics import mean

from rich.console import Console

from arena.inputs.text import counted
from arena.terminal.console import say, show_table
from powergrid import Map


def list_maps(out: Console, maps: Mapping[str, Map]) -> None:
    rows = [
        (name, m.rules, len(m.regions), len(m.cities), len(m.links), f"{_mean_cost(m):.1f}")
        for name, m in maps.items()
    ]
    show_table(
        out, "Maps", ["Map", "Rules", "Regions", "Cities", "Links", "Mean cost"], rows, [0, 1]
    )


def show_map(out: Console, game_map: Map) -> None:
    """Print each region's neighbours, and each city's links."""
    links: dict[str, list[tuple[int, str]]] = {city.id: [] for city in game_map.cities}
    for link in game_map.links:
        links[link.a].append((link.cost, link.b))
        links[link.b].append((link.cost, link.a))
    region_of = {city.id: city.region for city in game_map.cities}
    sizes = counted(len(game_map.cities), "city", "cities"), counted(len(game_map.links), "link")
    say(out, f"{game_map.name}: {game_map.rules} rules, {', '.join(sizes)}", "bold")
    for region in game_map.regions:
        cities = [city for city in game_map.cities if city.region == region]
        borders = {region_of[other] for city in cities for _, other in links[city.id]} - {region}
        rows = [
            (
                city.id,
                city.name,
                ", ".join(f"{other} {cost}" for cost, other in sorted(links[city.id])),
            )
            for city in cities
        ]
        out.print()
        title = f"{region}, which borders {', '.join(sorted(borders))}"
        show_table(out, title, ["Id", "City", "Links"], rows, [0, 1, 2])


def _mean_cost(game_map: Map) -> float:
    return mean(link.cost for link in game_map.links)
