"""How often the best bot wins with and without cuts, and whether the intervals still cover.

The scheduler, the rule for a cut and the ratings are the real ones. The games are simulated: 60
bots with a spread of 180 Elo play 2,400 games at tables of four.
"""

import sys
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

import numpy as np

from arena.ratings import ELO, Finishes, Floats, Ints, RatingFit
from arena.schedule import Format, Schedule
from arena.standings.games import Games
from arena.standings.stages import Stages
from arena.store.reader import StageSummary

BOTS, SPREAD, SEATS = 60, 180, 4
NAMES = [f"{bot:02}" for bot in range(BOTS)]
PLANS = {
    "No cuts": [(60, 2400, True)],
    "60-32-16-8, pooled": [(bots, 600, True) for bots in (60, 32, 16, 8)],
    "60-32-16-8, not pooled": [(bots, 600, False) for bots in (60, 32, 16, 8)],
}

_seatings: dict[tuple[int, int], tuple[Ints, Ints]] = {}


def seating(bots: int, games: int) -> tuple[Ints, Ints]:
    """Each game's seats in the opening order, and its deal. A trial puts bots in the seats."""
    if (bots, games) not in _seatings:
        schedule = Schedule(dict.fromkeys(NAMES[:bots]), [Format("", SEATS)], games, "auto")
        tables = [(d, t.bots, turn) for d, t in enumerate(schedule) for turn in range(t.games)]
        seats = np.array([np.roll(list(map(int, names)), turn) for _, names, turn in tables])
        _seatings[bots, games] = seats, np.array([deal for deal, _, _ in tables])
    return _seatings[bots, games]


def season(rng: np.random.Generator, elo: Floats, plan: Sequence[tuple[int, int, bool]]) -> Stages:
    summaries, ranking = list[StageSummary](), NAMES
    columns: list[tuple[Ints, Ints, Ints, Ints]] = []
    for number, (top, games, pooled) in enumerate(plan):
        seats, deal = seating(top, games)
        bot = rng.permutation([int(name) for name in ranking[:top]])[seats]
        rank = (-elo[bot] - ELO * rng.gumbel(size=bot.shape)).argsort().argsort()
        columns.append((bot, rank, deal + number * 10**6, np.full(games, number)))
        summaries.append(StageSummary(str(number), top, pooled, games, ranking[:top]))
        stages = Stages(as_games(*map(np.concatenate, zip(*columns, strict=True))), summaries, rate)
        ranking = stages.ranking(number)
        summaries[-1] = summaries[-1]._replace(bots=ranking)
    return stages


def as_games(bot: Ints, rank: Ints, deal: Ints, stage: Ints) -> Games:
    game, start = np.divmod(np.arange(bot.size), SEATS)
    deals = np.unique(deal, return_inverse=True)[1]
    finishes, _ = Finishes.arrange(NAMES, deals, game, bot.ravel(), rank.ravel(), start + 1)
    none = np.zeros(bot.size, np.intp)
    return Games(finishes, deal.astype(object), [""], 0 * deal, none > 0, none, {}, stage)


def rate(games: Games) -> RatingFit:
    return RatingFit(games.finishes)


def trial(seed: int, plan: Sequence[tuple[int, int, bool]]) -> dict[str, float]:
    rng = np.random.default_rng(seed)
    elo = rng.normal(0, SPREAD, BOTS)
    stages = season(rng, elo, plan)
    field, title = stages.standings(), [*stages.results()][-1]
    finalists = [int(row.bot) for row in field[: plan[-1][0]]]
    scale = elo - (elo.mean() if plan[-1][2] else elo[finalists].mean())
    covers = [row.low <= scale[int(row.bot)] <= row.high for row in field]
    figures = {
        "The best bot wins": int(field[0].bot) == elo.argmax(),
        "Said of the title": title.best_went_on or 0,
        "The best finalist wins": int(field[0].bot) == max(finalists, key=elo.__getitem__),
        "Covered: the winner": covers[0],
        "the first 8": fmean(covers[:8]),
    }
    return figures | ({"the last 28": fmean(covers[32:])} if plan[-1][2] else {})


def main() -> None:
    trials = int(sys.argv[1]) if sys.argv[1:] else 1000
    for name, plan in PLANS.items():
        figures = defaultdict(list)
        for seed in range(trials):
            for what, figure in trial(seed, plan).items():
                figures[what].append(figure)
        shares = "; ".join(f"{what} {fmean(found):.1%}" for what, found in figures.items())
        print(f"{name}, {trials:,} trials. {shares}", flush=True)


if __name__ == "__main__":
    main()
