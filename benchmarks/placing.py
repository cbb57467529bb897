"""How close to its true rank a newcomer is after its first 100 games on a ladder of 60 bots.

The ladder's pairing and the ratings are the real ones. The games are simulated, and the other 59
bots have had their 200 games. Usage: python -m benchmarks.placing [TRIALS]
"""

import sys
from collections.abc import Sequence
from itertools import islice

import numpy as np

from arena.league.server_settings import ServerSettings
from arena.ratings import ELO, Finishes, Ints, RatingFit
from arena.schedule import Format, LadderPairing, Table
from arena.schedule.ladder import PLACING_GAMES
from arena.schedule.settings import ScheduleSettings

NAMES = [f"{bot:02}" for bot in range(60)]
"""The last is the newcomer."""
SPREADS = (100, 180, 300)
TABLE_SIZES = ((2,), (4,), (2, 3, 4, 5, 6))
PAIRINGS = 10


def ladder(sizes: Sequence[int], revision: int) -> list[Table]:
    def pairing(names: Sequence[str], revision: int, earlier: Sequence[Table]) -> LadderPairing:
        formats, games = tuple(Format("", size) for size in sizes), ServerSettings().ladder_games
        settings = ScheduleSettings(dict.fromkeys(names), {}, formats, games, "", (), ())
        return LadderPairing(settings, revision, earlier)

    earlier = list(pairing(NAMES[:-1], 2 * revision, []).missing())
    placing = list(islice(pairing(NAMES, 2 * revision + 1, earlier).missing(), PLACING_GAMES))
    assert all(NAMES[-1] in table.bots for table in placing)
    return earlier + placing


def ranks_off(seed: int, spread: float, game: Ints, bot: Ints) -> int:
    """`game` and `bot` have an item for each seat, in the order of the games."""
    rng, start = np.random.default_rng(seed), np.arange(len(game)) - game.searchsorted(game)
    elo = rng.normal(0, spread, len(NAMES))
    rank = np.empty_like(start)
    rank[np.lexsort((-elo[bot] - ELO * rng.gumbel(size=len(bot)), game))] = start
    finishes, _ = Finishes.arrange(NAMES, np.unique(game), game, bot, rank, start + 1)
    found = [rating.bot for rating in RatingFit(finishes).ratings].index(NAMES[-1])
    return abs(found - int((elo > elo[-1]).sum()))


def main() -> None:
    trials = int(sys.argv[1]) if sys.argv[1:] else 1000
    for sizes in TABLE_SIZES:
        seatings = [
            np.array([(n, int(bot)) for n, table in enumerate(tables) for bot in table.bots]).T
            for tables in (ladder(sizes, revision) for revision in range(PAIRINGS))
        ]
        for spread in SPREADS:
            off = np.array([ranks_off(n, spread, *seatings[n % PAIRINGS]) for n in range(trials)])
            print(
                f"Tables of {sizes}, a spread of {spread} Elo: within five ranks in "
                f"{(off <= 5).mean():.1%} of {trials:,} trials, and {off.mean():.1f} on average",
                flush=True,
            )


if __name__ == "__main__":
    main()
