"""Trains this folder's networks by temporal-difference learning, and rewrites their file."""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from math import log
from random import Random

from scipy.special import expit

from bidding import Market
from learning import Example, Learner
from player import Expert
from positions import after_building, after_buying, after_sale, after_scrap, after_turn
from powergrid import (
    MAPS,
    PLAYER_COUNTS,
    BidOptions,
    Build,
    BuildOptions,
    Buy,
    BuyOptions,
    Game,
    Move,
    Offer,
    OfferOptions,
    Pass,
    Scrap,
    Setup,
)
from powergrid.events import PlantSold
from prospects import prospects, score
from valuation import NETWORKS, WEIGHTS, Estimate, estimate

TRACE = 0.7  # the weight of the rest of the game in a target, against the next position's value
AUCTION_TRACE = 0.3  # the same for an offer or a dropping out, against the auctions' outcome
NOISE = 0.03  # the scale of the noise that is added to values
OUTSIDERS = 0.08  # the share of seats that the engine's sensible policy takes
WARM_UP = 4000  # the most games of that policy alone that new networks learn from at first
FRESH_RATES, LATER_RATES = (2e-3, 3e-5), (1e-4, 3e-5)  # the first and last learning rates
ROUND_LIMIT = 24
IN_AUCTION = ("offer", "drop")


class Explorer(Expert):
    def noise(self) -> float:
        """Gumbel noise, so that each choice is made as often as a softmax of the values says."""
        return -NOISE * log(self.random.expovariate(1))


def play(game: Game, random: Random, warming_up: bool) -> Iterator[tuple[str, Example]]:
    """Play a game out, and yield what each network should learn from it."""
    bot, seats = Explorer(), range(len(game.view(0).players))
    bot.random = random
    learning = [seat for seat in seats if warming_up or random.random() > OUTSIDERS]
    steps: dict[int, list[Estimate]] = defaultdict(list)
    while game.result is None:
        seat, views = game.seat, [game.view(seat) for seat in seats]
        if seat in learning and not warming_up:
            move = bot.decide(views[seat], game.options())
            steps[seat] += auction_estimates(game, move)
        else:
            move = game.random_move(random, policy="sensible")
        steps[seat] += turn_estimates(game, move)
        for sale in [event for event in game.apply(move) if isinstance(event, PlantSold)]:
            view = views[sale.seat]
            if len(view.me.plants) < view.rules.plant_limit:  # Otherwise a scrap ends its turn.
                sold = after_sale(view, sale.seat, view.rules.plant(sale.plant), sale.price)
                steps[sale.seat].append(estimate(sold))
    end = game.view(0)
    finals = [
        prospect._replace(powered=game.result.powered[seat], money=game.result.money[seat])
        for seat, prospect in enumerate(prospects(end))
    ]
    for seat in learning:
        result = score(finals[seat], finals[:seat] + finals[seat + 1 :])
        yield from examples(steps[seat], result, 1 if warming_up else TRACE)


def auction_estimates(game: Game, move: Move) -> Iterator[Estimate]:
    view, options = game.view(game.seat), game.options()
    if isinstance(move, Offer):
        yield Market(view).offering(view.rules.plant(move.plant))
    elif move == Pass() and isinstance(options, BidOptions) and view.auction and not options.forced:
        yield Market(view).dropping_out(view.auction)


def turn_estimates(game: Game, move: Move) -> Iterator[Estimate]:
    """The estimate of the position after a move, if that ends the player's turn."""
    view = game.view(game.seat)
    match move, game.options():
        case Pass(), OfferOptions():
            yield estimate(after_turn(view, view.seat, view.me))
        case Scrap() as scrap, _:
            yield estimate(after_scrap(view, scrap))
        case Buy(fuel), BuyOptions() as market:
            yield estimate(after_buying(view, fuel, market.cost(fuel)))
        case Build(cities), BuildOptions() as sites:
            yield estimate(after_building(view, cities, sites.cost(cities)))


def examples(steps: list[Estimate], result: float, trace: float) -> Iterator[tuple[str, Example]]:
    """Work back from a player's result, giving each of its steps a blend of the later values."""
    target = auction_target = result
    for step in reversed(steps):
        if step.network in IN_AUCTION:
            yield str(step.network), Example(step.inputs, step.known, auction_target)
        elif step.network:
            yield step.network, Example(step.inputs, step.known, target)
            expected = float(expit(step.value))
            auction_target = expected + AUCTION_TRACE * (target - expected)
            target = expected + trace * (target - expected)


def train(games: int, fresh: bool, seed: int) -> None:
    """Change `NETWORKS` as it goes, so that each game is played with the latest weights."""
    random, learners = Random(seed), dict[str, Learner]()
    first_rate, last_rate = FRESH_RATES if fresh else LATER_RATES
    if fresh:
        NETWORKS.update({name: [[[0.0]]] for name in NETWORKS})
    for played in range(0, games, len(PLAYER_COUNTS)):
        warming_up, found = fresh and played < min(WARM_UP, games / 4), defaultdict(list)
        for number, size in enumerate(PLAYER_COUNTS, played):
            board = MAPS[number % len(MAPS)]
            setup = Setup.deal(board, size, random.getrandbits(32), round_limit=ROUND_LIMIT)
            for name, example in play(Game(setup), random, warming_up):
                found[name].append(example)
        for name, new in found.items():
            if name not in learners:
                learners[name] = Learner(None if fresh else NETWORKS[name], new, abs(seed))
            learners[name].learn(new, first_rate * (last_rate / first_rate) ** (played / games))
            NETWORKS[name] = learners[name].layers()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, required=True, help="Each takes a second or two.")
    parser.add_argument("--fresh", action="store_true", help="Start from random weights.")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.games < 10:
        parser.error(f"{arguments.games} games are too few; give 10 or more")
    train(arguments.games, arguments.fresh, arguments.seed)
    WEIGHTS.write_text(json.dumps(NETWORKS) + "\n")


if __name__ == "__main__":
    main()
