"""The error of these ratings, and of sequential Elo, OpenSkill and TrueSkill on the same games.

The systems have different scales, so each one's ratings are mapped to the true strengths by the
best straight line. Each rival also gets the best of several settings. Needs the `bench` extra.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np
import trueskill
from openskill.models import PlackettLuce

from arena.ratings import Outcome, rate
from benchmarks.simulation import World

BOTS, GAMES, LEAGUES = 30, 1000, 40

System = Callable[[Sequence[Outcome]], dict[str, float]]


def arena(games: Sequence[Outcome]) -> dict[str, float]:
    return {rating.bot: rating.elo for rating in rate(games)}


def sequential_elo(k: float, games: Sequence[Outcome]) -> dict[str, float]:
    """Each game counts as a match between every two of its bots."""
    elo: dict[str, float] = defaultdict(float)
    for _, table in games:
        surprises = [
            sum(
                (own.rank < other.rank) - 1 / (1 + 10 ** ((elo[other.bot] - elo[own.bot]) / 400))
                for other in table
                if other is not own
            )
            for own in table
        ]
        for own, surprise in zip(table, surprises, strict=True):
            elo[own.bot] += k * surprise / (len(table) - 1)
    return elo


def open_skill(tau: float, games: Sequence[Outcome]) -> dict[str, float]:
    model = PlackettLuce(tau=tau)
    skills = {str(bot): model.rating() for bot in range(BOTS)}
    for _, table in games:
        rated = model.rate([[skills[p.bot]] for p in table], ranks=[p.rank for p in table])
        skills |= {p.bot: team[0] for p, team in zip(table, rated, strict=True)}
    return {bot: skill.mu for bot, skill in skills.items()}


def true_skill(tau: float, games: Sequence[Outcome]) -> dict[str, float]:
    model = trueskill.TrueSkill(tau=tau, draw_probability=0)
    skills = {str(bot): model.create_rating() for bot in range(BOTS)}
    for _, table in games:
        rated = model.rate([[skills[p.bot]] for p in table], ranks=[p.rank for p in table])
        skills |= {p.bot: team[0] for p, team in zip(table, rated, strict=True)}
    return {bot: skill.mu for bot, skill in skills.items()}


DRIFTS = (25 / 300, 0)  # both libraries' default, and none, which suits bots that never change
SYSTEMS: dict[str, list[System]] = {
    "Arena": [arena],
    "Sequential Elo": [partial(sequential_elo, k) for k in (8, 16, 24, 32)],
    "OpenSkill": [partial(open_skill, tau) for tau in DRIFTS],
    "TrueSkill": [partial(true_skill, tau) for tau in DRIFTS],
}


def errors(system: System, leagues: list[tuple[World, list[Outcome]]]) -> Iterator[float]:
    for world, games in leagues:
        found = system(games)
        ratings = [found[str(bot)] for bot in range(BOTS)]
        line = np.polyfit(ratings, world.strengths, 1)
        yield float(np.sqrt(np.mean((np.polyval(line, ratings) - world.strengths) ** 2)))


def report(title: str, *, rotate: bool, normal_luck: bool = False) -> None:
    rng = np.random.default_rng(1)
    leagues = []
    for _ in range(LEAGUES):
        world = World(rng.normal(0, 180, BOTS), rotate=rotate, normal_luck=normal_luck)
        leagues.append((world, list(world.play(rng, GAMES // 4 if rotate else GAMES))))
    best = {
        name: np.array(min((list(errors(system, leagues)) for system in settings), key=sum))
        for name, settings in SYSTEMS.items()
    }
    print(f"{title}: RMS error in Elo, and its excess over Arena's, with a standard error")
    for name, error in best.items():
        excess = error - best["Arena"]
        noise = excess.std(ddof=1) / LEAGUES**0.5
        print(f"  {name:16}{error.mean():6.1f}{excess.mean():+7.1f} ({noise:.1f})", flush=True)


def main() -> None:
    report("Each game its own deal", rotate=False)
    report("Rotated deals", rotate=True)
    report("Own deals, and Normal luck as TrueSkill assumes", rotate=False, normal_luck=True)


if __name__ == "__main__":
    main()
