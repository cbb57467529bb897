"""Plays games for a results folder, and keeps its own account of what the players hold."""

from collections import Counter
from functools import cache
from math import nan
from typing import NamedTuple

from arena.matches.match import Cause, Fault, MatchResult, rank_forfeits_last
from arena.referee.game import move_in, take_turn
from arena.sdk import cheapest_cities
from arena.store.reader import LeagueSummary
from benchmarks.staging import fixture, played, store
from powergrid import BuildOptions, BuyOptions, Game, PowerOptions, Setup

BOTS = ("ada", "bob", "cy", "dan", "eve", "fay")


class Played(NamedTuple):
    map: str
    setup: Setup
    record: MatchResult
    figures: list[dict]
    """Each seat's figures, by their names in the table `winners`."""


@cache
def play(map_id, players, seed, reckless=True, idle=False, **settings):
    """A game in which `greedy` plays every seat, except as the flags say of seat 0.

    A `reckless` seat builds all that it can afford from Step 2 on. An `idle` one does the least.
    """
    setup = Setup.deal(map_id, players, seed, **settings)
    game, moves, accounts = Game(setup), [], [Counter() for _ in range(players)]
    while game.result is None:
        options, seat, before = game.options(), game.seat, game.view(game.seat)
        if idle and seat == 0:
            events = game.apply(options.default)
        elif reckless and seat == 0 and before.step > 1 and isinstance(options, BuildOptions):
            events = game.apply(cheapest_cities(before, options))
        else:
            events, _ = take_turn(game, None, len(moves) + 1)
        moves.append(move_in(events))
        for account, old, new in zip(accounts, before.players, game.view(0).players, strict=True):
            spent = old.money - new.money
            if isinstance(options, PowerOptions):
                incomes = [before.rules.income(cities) for cities in range(21)]
                account["powered"] += incomes.index(-spent) if spent else 0
            else:
                kind = {BuyOptions: "fuel", BuildOptions: "cities"}.get(type(options), "plants")
                account[kind] += spent
            account["tokens"] += max(0, sum(new.fuel) - sum(old.fuel))
            for plant in set(new.plants) - set(old.plants):
                account.update(bought=1, numbers=plant.number)
    end, result = game.view(0), game.result
    blank = played(Setup.deal("usa", players, 1, round_limit=1))
    record = blank._replace(moves=tuple(moves), rounds=end.round, result=result)
    return Played(map_id, setup, record, list(map(_figures, end.players, accounts)))


def _figures(player, account):
    cities, capacity = len(player.cities), sum(plant.powers for plant in player.plants)
    powered = min(cities, player.output)
    return {
        "cities": cities,
        "powered": powered,
        "unpowered": cities - powered,
        "unfuelled": sum(powered < city <= capacity for city in range(1, cities + 1)),
        "capacity": capacity,
        "idle_capacity": capacity - powered,
        "money": player.money,
        "plants": account["bought"],
        "plant_price": account["plants"] / account["bought"],
        "overbid": (account["plants"] - account["numbers"]) / account["bought"],
        "fuel_price": account["fuel"] / (account["tokens"] or nan),
        "fuel_per_city": account["fuel"] / (account["powered"] + powered or nan),
        "city_price": account["cities"] / (cities or nan),
    }


def ranked(game, *ranks):
    """The game with these ranks in place of its own."""
    result = game.record.result._replace(ranks=ranks)
    return game._replace(record=game.record._replace(result=result))


def forfeited(game, *seats):
    faults = tuple(Fault(seat, 5, Cause.CRASH, "It stopped", True, "") for seat in seats)
    result = rank_forfeits_last(game.record.result, faults)
    return game._replace(record=game.record._replace(faults=faults, result=result))


def reckless_games(count=24):
    """Games of both editions at three table sizes, most of which 'ada' loses."""
    maps = "germany", "usa", "europe", "north-america"
    return [play(maps[seed % 4], 3 + seed % 3, seed) for seed in range(count)]


def write_games(folder, games, deals=None, unplayed=()):
    """Stores the games, with `BOTS` in their seats. Returns each game by its id."""
    deals, stored = deals or [f"d{number}" for number in range(len(games))], []
    for number, (deal, game) in enumerate(zip(deals, games, strict=True), start=1):
        bots = BOTS[: len(game.figures)]
        stored.append((fixture(number, deal, game.map, game.setup, bots), game.record))
    store(folder, LeagueSummary("Cup", len(games) + len(unplayed), {}), stored, unplayed)
    return {scheduled.id: game for (scheduled, _), game in zip(stored, games, strict=True)}
