"""The steps a CPU-second of `arena.rl`, beside a plain adapter on the public engine.

Both play at random in PettingZoo's usual loop, and make an observation at every step. The times
include the resets and the choice of each action.
"""

import random
import time
from collections.abc import Callable
from statistics import median
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

import arena.rl
from powergrid import (
    Bid,
    BidOptions,
    Build,
    BuildOptions,
    Buy,
    BuyOptions,
    Fuel,
    Game,
    Map,
    Move,
    Offer,
    OfferOptions,
    Pass,
    Phase,
    Plant,
    PowerOptions,
    ScrapOptions,
    Tokens,
)

STEPS = 5_000
REPEATS = 5

_CITIES = [city.id for city in Map.load("germany").cities]
# The plain adapter's first action of each kind. Action 0 passes, or ends a move.
_OFFER, _BID, _BUY, _CITY = 1, 7, 11, 16
_CHOICE = _CITY + len(_CITIES)
_ACTIONS = 86


class PlainAdapter(AECEnv[str, dict[str, Any], int]):
    """The baseline: four players in Germany, with each observation built afresh from the view.

    It is what a researcher would write first. Unlike `arena.rl` it cannot make every bid, and its
    observation is smaller. Like it, it buys and builds one token or city a step, and plays forced
    moves itself.
    """

    def __init__(self) -> None:
        self.metadata = {"name": "plain"}
        self.possible_agents = [f"player_{seat}" for seat in range(4)]
        self._actions = spaces.Discrete(_ACTIONS)

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self._actions

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.game = Game.new("germany", 4, seed)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._next_move()

    def step(self, action: int) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
        elif (move := self._move(action)) is not None:
            self.game.apply(move)
            self._next_move()

    def observe(self, agent: str) -> dict[str, Any]:
        view = self.game.view(self.possible_agents.index(agent))
        figures: list[float] = [view.round / 20, view.step / 3, view.deck.size / 30]
        figures += [view.phase is phase for phase in Phase]
        figures += _plant(view.auction.plant if view.auction else None)
        figures.append(view.auction.bid / 50 if view.auction else 0)
        for seat in range(4):
            player = view.players[(view.seat + seat) % 4]
            figures += [player.money / 100, len(player.cities) / 20, player.capacity / 20]
            figures.append(view.order.index((view.seat + seat) % 4) / 4)
            figures += [count / 6 for count in player.fuel]
            for place in range(4):
                figures += _plant(player.plants[place] if place < len(player.plants) else None)
            figures += [city in player.cities for city in _CITIES]
        for place in range(8):
            figures += _plant(view.market[place] if place < len(view.market) else None)
        figures += [count / 24 for count in view.fuel_market + self.basket]
        figures += [number in view.deck.unseen for number in range(51)]
        network = (*view.me.cities, *self.cities)
        for city in _CITIES:
            in_play = city in view.board.cities
            route = view.board.route_cost(network, city) if in_play else 0
            figures += [in_play, route / 50, city in self.cities]
        mask = np.zeros(_ACTIONS, np.int8)
        if self.game.result is None:
            mask[self._legal()] = 1
        return {"observation": np.array(figures, np.float32), "action_mask": mask}

    def _next_move(self) -> None:
        game, self.basket, self.cities = self.game, Tokens(), list[str]()
        while game.result is None and game.options().forced:
            game.apply(game.options().default)
        if game.result is None:
            self.agent_selection = self.agents[game.seat]
            return
        for agent, rank in zip(self.agents, game.result.ranks, strict=True):
            self.rewards[agent], self.terminations[agent] = float(rank == 1), True
        self._accumulate_rewards()

    def _legal(self) -> list[int]:
        match options := self.game.options():
            case OfferOptions():
                return [0] * options.may_pass + [_OFFER + n for n in range(len(options.lots))]
            case BidOptions():
                return [0] + [_BID + n for n in range(4) if options.min_bid + n <= options.max_bid]
            case BuyOptions():
                more = [self.basket + Tokens.of(fuel, 1) for fuel in Fuel]
                return [0] + [_BUY + fuel for fuel in Fuel if options.allows(more[fuel])]
            case BuildOptions():
                sites = [s.city for s in options.sites if options.allows([*self.cities, s.city])]
                return [0] + [_CITY + _CITIES.index(city) for city in sites]
            case ScrapOptions(choices=choices) | PowerOptions(runs=choices):
                return list(range(_CHOICE, _ACTIONS))[: len(choices)]
        raise AssertionError(options)

    def _move(self, action: int) -> Move | None:
        match options := self.game.options():
            case OfferOptions() if action:
                lot = options.lots[action - _OFFER]
                return Offer(lot.plant, lot.min_bid)
            case BidOptions() if action:
                return Bid(options.min_bid + action - _BID)
            case BuyOptions() if action:
                self.basket += Tokens.of(action - _BUY, 1)
            case BuyOptions():
                return Buy(self.basket)
            case BuildOptions() if action:
                self.cities.append(_CITIES[action - _CITY])
            case BuildOptions():
                return Build(self.cities)
            case ScrapOptions():
                return options.choices[action - _CHOICE]
            case PowerOptions():
                return options.runs[action - _CHOICE].move
            case _:
                return Pass()
        return None


def _plant(plant: Plant | None) -> list[float]:
    if plant is None:
        return [0] * 8
    fuels = [fuel in plant.fuels for fuel in Fuel]
    return [plant.number / 50, plant.burns / 3, plant.powers / 7, *fuels]


class Speed(NamedTuple):
    steps: float
    games: float


def play_table(env: AECEnv[str, Any, Any], seed: int, sampling: bool = False) -> tuple[int, int]:
    """Play whole games for `STEPS` steps or more. Returns the counts of steps and of games.

    The steps that only retire an agent at the end are not counted.
    """
    choose, steps, games = random.Random(seed).choice, 0, 0
    while steps < STEPS:
        env.reset(seed=seed * STEPS + games)
        for agent in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if observation is None or terminated or truncated:
                env.step(None)
                continue
            mask = observation["action_mask"]
            env.step(
                env.action_space(agent).sample(mask)
                if sampling
                else choose(mask.nonzero()[0].tolist())
            )
            steps += 1
        games += 1
    return steps, games


def play_seat(env: Any, seed: int) -> tuple[int, int]:
    choose, steps, games = random.Random(seed).choice, 0, 0
    while steps < STEPS:
        (observation, _), over = env.reset(seed=seed * STEPS + games), False
        while not over:
            action = choose(observation["action_mask"].nonzero()[0].tolist())
            observation, _, over, _, _ = env.step(action)
            steps += 1
        games += 1
    return steps, games


def measure(runs: dict[str, Callable[[int], tuple[int, int]]]) -> dict[str, Speed]:
    """The median of each run. They take turns, so that the host's load affects them alike."""
    speeds: dict[str, list[Speed]] = {name: [] for name in runs}
    for seed in range(REPEATS):
        for name, run in runs.items():
            began = time.process_time()
            steps, games = run(seed)
            seconds = time.process_time() - began
            speeds[name].append(Speed(steps / seconds, games / seconds))
    return {name: Speed(*map(median, zip(*each, strict=True))) for name, each in speeds.items()}


def main() -> None:
    plain, table = OrderEnforcingWrapper(PlainAdapter()), arena.rl.env("germany", 4)
    mixed = arena.rl.env(["germany", "usa", "europe", "north-america"], range(2, 7))
    seat = arena.rl.gym_env("germany", 4, opponents="greedy")
    speeds = measure(
        {
            "The plain adapter": lambda seed: play_table(plain, seed),
            "The same, without PettingZoo's wrapper": lambda s: play_table(plain.unwrapped, s),
            "`env()`": lambda seed: play_table(table, seed),
            "The same, choosing by `action_space.sample(mask)`": lambda s: play_table(
                table, s, True
            ),
            "`env()`, on four maps with 2 to 6 players": lambda seed: play_table(mixed, seed),
            "`gym_env()`, with the moves of three `greedy`": lambda seed: play_seat(seat, seed),
        }
    )
    baseline = speeds["The plain adapter"].steps
    print("| Environment | Steps a CPU-second | Ratio | Games a CPU-second |")
    print("| --- | ---: | ---: | ---: |")
    for name, speed in speeds.items():
        print(f"| {name} | {speed.steps:,.0f} | {speed.steps / baseline:.1f} | {speed.games:.1f} |")


if __name__ == "__main__":
    main()
