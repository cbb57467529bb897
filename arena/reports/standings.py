"""Works out standings from rows of results. No I/O."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from arena.league.results import Row
from arena.ratings import Outcome, Placing, rate


class Finish(NamedTuple):
    """How one bot did in one game. Results from a spreadsheet may have only the first three."""

    game: str
    bot: str
    rank: int
    deal: str | None = None
    start: int | None = None
    map: str | None = None
    forfeit: bool = False
    faults: int = 0

    @staticmethod
    def of(row: Row) -> "Finish":
        return Finish(
            row.game, row.bot, row.rank, row.deal, row.start, row.map, bool(row.forfeit), row.faults
        )


Games = list[list[Finish]]


class Standing(NamedTuple):
    """These are the keys of the JSON and the columns of the CSV, in order."""

    bot: str
    rank: int
    elo: float
    low: float
    high: float
    games: int
    wins: int
    faults: int
    forfeits: int
    win_rate: float
    mean_place: float
    group: int
    """From 1. Bots of different groups never met, even through others, and cannot be compared."""
    prior_only: bool


def group_games(finishes: Iterable[Finish]) -> Games:
    games: dict[str, list[Finish]] = {}
    for finish in finishes:
        games.setdefault(finish.game, []).append(finish)
    return list(games.values())


def standings(games: Games, *, prior: bool = True) -> list[Standing]:
    """Best first within each group. A shared first place is a win for each; a forfeit never is."""
    played, wins, places, faults, forfeits = (Counter[str]() for _ in range(5))
    for game in games:
        for finish in game:
            place = 1 + sum(other.rank < finish.rank for other in game)
            played[finish.bot] += 1
            wins[finish.bot] += place == 1 and not finish.forfeit
            places[finish.bot] += place
            faults[finish.bot] += finish.faults
            forfeits[finish.bot] += finish.forfeit
    ratings = rate(map(_outcome, games), prior=prior)
    elos = [(rating.group, _rounded(rating.elo)) for rating in ratings]
    return [
        Standing(
            bot=rating.bot,
            rank=1 + sum(g == rating.group and elo > _rounded(rating.elo) for g, elo in elos),
            elo=_rounded(rating.elo),
            low=_rounded(rating.low),
            high=_rounded(rating.high),
            games=played[rating.bot],
            wins=wins[rating.bot],
            faults=faults[rating.bot],
            forfeits=forfeits[rating.bot],
            win_rate=_rounded(wins[rating.bot] / played[rating.bot]),
            mean_place=_rounded(places[rating.bot] / played[rating.bot]),
            group=rating.group + 1,
            prior_only=rating.prior_only,
        )
        for rating in ratings
    ]


def _outcome(game: list[Finish]) -> Outcome:
    placings = tuple(Placing(finish.bot, finish.rank, finish.start) for finish in game)
    return Outcome(game[0].deal or game[0].game, placings)


def _rounded(figure: float) -> float:
    """To more places than mean anything, and fewer than the order of summing can change."""
    return round(figure, 4) + 0.0
