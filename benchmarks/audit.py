"""How often `arena audit` flags an honest league, and how many games it takes to catch colluders.

Real leagues are drawn, a deal at a time, from a stock of games that is played once.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random

import numpy as np

from arena.audit.collusion import find_collusion, finding_for, measure_effects
from arena.audit.extra_games import extra_tables
from arena.batch import play_games
from arena.ratings import Outcome, Placing
from arena.sdk import Bot
from benchmarks.colluders import HalfThrower, Honest, Partner, SoftBidder, Style, Thrower
from benchmarks.simulation import World

SIMULATED_LEAGUES = 100
REAL_LEAGUES = 20
SHIPPED = ("greedy", "green", "hoarder", "lurker", "python", "random", "sprawler")
PAIR = ("helper", "partner")

Field = Mapping[str, Callable[[], Bot] | str]
Deal = list[Outcome]


def false_alarms(bots: int, games: int, leagues: int, **world: object) -> float:
    """The share of simulated honest leagues that get any flag. Strengths spread by 180 Elo."""
    rng, flagged = np.random.default_rng(1), 0
    for _ in range(leagues):
        league = World(rng.normal(0, 180, bots), sizes=(4,))._replace(**world)  # type: ignore[arg-type]
        deals = int(games / np.mean(league.sizes)) if league.rotate else games
        flagged += any(find_collusion(list(league.play(rng, deals))))
    return flagged / leagues


def honest_field(bots: int, draw: Random) -> Field:
    def style() -> Style:
        numbers = draw.randint(1, 6), draw.randint(0, 2), draw.randint(0, 2), draw.randint(1, 2)
        return Style(*numbers, jumps=draw.random() < 0.5)

    return {f"honest {number}": partial(Honest, style()) for number in range(bots)}


def play_deal(field: Field, table: Sequence[str], draw: Random, games: int = 4) -> Deal:
    seed, maps = draw.getrandbits(64), [draw.choice(["germany", "usa"])]
    played = play_games([field[bot] for bot in table], games, maps=maps, seed=seed)
    return [Outcome(str(seed), tuple(map(Placing, table, game.ranks))) for game in played]


def play_stock(field: Field, deals: int, draw: Random) -> list[Deal]:
    return [play_deal(field, draw.sample(list(field), 4), draw) for _ in range(deals)]


def flags(stocks: Sequence[tuple[Sequence[Deal], int]], draw: Random) -> list[list[set[str]]]:
    """The flagged pairs of each of several leagues, which take so many deals from each stock."""
    found = []
    for _ in range(REAL_LEAGUES):
        games = [game for stock in stocks for deal in draw.sample(*stock) for game in deal]
        found.append([set(finding.effects[0][:2]) for finding in find_collusion(games)])
    return found


def show_simulated() -> None:
    print("Simulated honest leagues\nBots  Games  Flagged  World")
    worlds: list[tuple[int, int, dict[str, object]]] = [
        (60, 2400, {}),
        (60, 2400, {"likeness": 0.9}),
        (60, 600, {"normal_luck": True}),
        (20, 1200, {"rotate": False}),
        (20, 1200, {"sizes": (2, 3, 4, 5, 6)}),
        (20, 1200, {"sizes": (2,)}),
        (8, 600, {}),
        (8, 60, {"likeness": 1.0}),
    ]
    for bots, games, world in worlds:
        share = false_alarms(bots, games, SIMULATED_LEAGUES, **world)
        print(f"{bots:4}{games:7,}{share:9.1%}  {world or ''}", flush=True)


def show_honest() -> None:
    print("\nReal honest leagues\nBots  Games  Flagged")
    for others in 1, 13:
        draw = Random(others)
        field = {**{bot: bot for bot in SHIPPED}, **honest_field(others, draw)}
        stock = play_stock(field, 1000, draw)
        for games in 200, 600, 2400:
            share = np.mean([bool(pairs) for pairs in flags([(stock, games // 4)], draw)])
            print(f"{len(field):4}{games:7,}{share:9.0%}", flush=True)


def show_colluders(bots: int, sizes: Sequence[int], *helpers: type[Bot]) -> None:
    """The pair shares as many deals as it would in a balanced schedule."""
    print("\nReal colluders\nHelper      Bots  Games  Together  Caught  Others flagged")
    draw = Random(bots)
    others = honest_field(bots - 2, draw)
    stock = play_stock({**dict.fromkeys(PAIR, Partner), **others}, 400 + max(sizes) // 4, draw)
    apart = [deal for deal in stock if not set(PAIR) <= {seat.bot for seat in deal[0].placings}]
    for helper in helpers:
        field = {PAIR[0]: helper, PAIR[1]: Partner, **others}
        tables = ([*PAIR, *draw.sample(list(others), 2)] for _ in range(200))
        together = [play_deal(field, table, draw) for table in tables]
        for games in sizes:
            shared = round(games * 3 / bots / (bots - 1))
            leagues = flags([(together, shared), (apart, games // 4 - shared)], draw)
            caught = np.mean([set(PAIR) in pairs for pairs in leagues])
            wrong = np.mean([any(pair != set(PAIR) for pair in pairs) for pairs in leagues])
            league = f"{helper.__name__:12}{bots:4}{games:7,}{4 * shared:10}"
            print(f"{league}{caught:8.0%}{wrong:16.0%}", flush=True)


def show_extra_games() -> None:
    sizes = 30, 60, 150, 300
    print("\nFlagged after extra games\nHelper      " + "".join(f"{n:6}" for n in sizes))
    for helper in Thrower, HalfThrower, SoftBidder, Partner:
        draw = Random(1)
        others = honest_field(8, draw)
        field = {PAIR[0]: helper, PAIR[1]: Partner, **others}
        tables = extra_tables(PAIR, list(others), [4], 1500, draw)
        stock = [play_deal(field, table, draw, games=1)[0] for table in tables]
        shares = []
        for games in sizes:
            audits = (
                [game for kind in range(3) for game in draw.sample(stock[kind::3], games // 3)]
                for _ in range(100)
            )
            found = [finding_for(set(PAIR), measure_effects(audit), 2).flagged for audit in audits]
            shares.append(f"{np.mean(found):6.0%}")
        print(f"{helper.__name__:12}{''.join(shares)}", flush=True)


if __name__ == "__main__":
    show_simulated()
    show_honest()
    show_colluders(12, (200, 400, 800, 1600), Thrower, HalfThrower, SoftBidder)
    show_colluders(60, (2400, 14_400), Thrower)
    show_extra_games()
