"""How the links and costs of generated maps compare with the printed ones, and the time a map."""

import math
import time
from collections import Counter
from pathlib import Path
from statistics import correlation, mean, pstdev, quantiles

import yaml

from powergrid import Map
from powergrid._generator import generate

FOLDER = Path(__file__).resolve().parents[1] / "engine" / "powergrid" / "maps"
GENERATED = 200


def figures(game_map: Map) -> dict[str, float]:
    cities = {city.id: city for city in game_map.cities}
    links = [(cities[a], cities[b], cost) for a, b, cost in game_map.links]
    degrees = list(Counter(city for a, b, _ in links for city in (a, b)).values())
    costs = [cost for _, _, cost in links]
    lengths = [math.hypot(a.x - b.x, a.y - b.y) for a, b, _ in links]
    deciles = quantiles(costs, n=10)
    regional = [
        mean(cost for a, b, cost in links if a.region == b.region == region)
        for region in game_map.regions
    ]
    return {
        "Links a city": len(links) / len(cities),
        "Degree, s.d.": pstdev(degrees),
        "Dead ends": degrees.count(1),
        "Hubs (6+ links)": sum(degree >= 6 for degree in degrees),
        "Highest degree": max(degrees),
        "Links between regions, %": 100 * mean(a.region != b.region for a, b, _ in links),
        "Cost, mean": mean(costs),
        "Cost, s.d.": pstdev(costs),
        "Cost, 10th percentile": deciles[0],
        "Cost, 90th percentile": deciles[-1],
        "Highest cost": max(costs),
        "Free links": costs.count(0),
        "Cost with length, r": correlation(costs, lengths),
        "Cheapest region, mean cost": min(regional),
        "Dearest region, mean cost": max(regional),
    }


def main() -> None:
    maps = [
        Map.from_dict(yaml.safe_load(path.read_bytes())) for path in sorted(FOLDER.glob("*.yaml"))
    ]
    printed = [figures(game_map) for game_map in maps]
    generated, times = [], []
    for seed in range(GENERATED):
        began = time.process_time()
        game_map = generate("classic", 6 + seed % 2, seed)
        times.append(1000 * (time.process_time() - began))
        generated.append(figures(game_map))

    print(f"| | {' | '.join(m.name for m in maps)} | {GENERATED} generated: mean (range) |")
    print("| --- " * (len(maps) + 2) + "|")
    for label in generated[0]:
        cells = " | ".join(f"{row[label]:.3g}" for row in printed)
        values = [row[label] for row in generated]
        print(f"| {label} | {cells} | {mean(values):.3g} ({min(values):.3g}-{max(values):.3g}) |")
    print(f"\nProcessor time a map: {mean(times):.1f} ms, and {max(times):.1f} ms at most")


if __name__ == "__main__":
    main()
