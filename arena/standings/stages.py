"""Ranks the bots of a league with stages, and says how sure each cut and the title are."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import zip_longest

from arena.ratings import RatingFit
from arena.standings import tables
from arena.standings.games import Games
from arena.standings.rows import StageResult, Standing, rounded
from arena.store.reader import StageSummary


class Stages:
    def __init__(
        self, games: Games, stages: Sequence[StageSummary], rate: Callable[[Games], RatingFit]
    ) -> None:
        self._games, self._stages, self._rate = games, stages, rate
        self._rated = cache(self._rate_stages)

    def ranking(self, stage: int) -> list[str]:
        """A stage's bots, best first, on the games that decide it. Bots with no game come last."""
        _, rows = self._rated(self._first_pooled(stage), stage)
        bots = sorted(self._stages[stage].bots, key=_lot)
        return sorted(bots, key=lambda bot: (bot not in rows, *_order(rows.get(bot))))

    def standings(self) -> list[Standing]:
        """The whole field: by the stage reached, and then by rating."""
        reached = {bot: n for n, stage in enumerate(self._stages) for bot in stage.bots}
        ranked: list[tuple[Standing, RatingFit]] = []
        for number, stage in reversed(list(enumerate(self._stages))):
            own = []
            for bot in sorted((bot for bot in reached if reached[bot] == number), key=_lot):
                # Until a bot has a game in a stage that is not pooled, its earlier rating stands.
                rated = (self._rated(*self._pool_of(n)) for n in range(number, -1, -1))
                own += [(rows[bot], fit) for fit, rows in rated if fit and bot in rows][:1]
            own.sort(key=lambda pair: _order(pair[0]))
            ranked += [(row._replace(stage=stage.name), fit) for row, fit in own]
        field = []
        for rank, ((row, fit), below) in enumerate(zip_longest(ranked, ranked[1:]), 1):
            comparable = below is not None and below[1] is fit and below[0].group == row.group
            chance = rounded(fit.chance_stronger(row.bot, below[0].bot)) if comparable else None
            field.append(row._replace(rank=rank, stronger_than_next=chance))
        return field

    def results(self) -> Iterator[StageResult]:
        bots = 0
        for number, (stage, after) in enumerate(zip_longest(self._stages, self._stages[1:])):
            played = int((self._games.stage == number).sum())
            bots = len(stage.bots) or min(bots, stage.top or bots)
            result = StageResult(
                stage.name, bots, stage.games, played, stage.pooled, ", ".join(stage.promoted)
            )
            if after is None and stage.bots and played == stage.games:
                result = self._with_certainty(
                    result, number, ranking := self.ranking(number), ranking[:1]
                )
            elif after is not None and after.bots:
                result = self._with_certainty(result, number, stage.bots, after.bots)
            yield result

    def _with_certainty(
        self, result: StageResult, stage: int, order: Sequence[str], went_on: Sequence[str]
    ) -> StageResult:
        fit, rows = self._rated(self._first_pooled(stage), stage)
        if self._stages[-1].top is None:  # A CSV does not store the order of a cut.
            order = self.ranking(stage)
        result = result._replace(
            last_in=next((bot for bot in reversed(order) if bot in went_on), None),
            first_out=next((bot for bot in order if bot not in went_on), None),
        )
        bots = sorted(bot for bot in order if bot in rows)
        if fit is None or not (chosen := [n for n, bot in enumerate(bots) if bot in went_on]):
            return result
        right, best = (fit.chances_of_top(bots, top)[chosen].sum() for top in (len(went_on), 1))
        return result._replace(right=rounded(float(right)), best_went_on=rounded(float(best)))

    def _first_pooled(self, stage: int) -> int:
        """The first stage whose games count towards this one's ratings."""
        return max(n for n in range(stage + 1) if n == 0 or not self._stages[n].pooled)

    def _pool_of(self, stage: int) -> tuple[int, int]:
        """The first and the last of the stages that are pooled with this one."""
        first = self._first_pooled(stage)
        return first, max(n for n in range(len(self._stages)) if self._first_pooled(n) == first)

    def _rate_stages(self, first: int, last: int) -> tuple[RatingFit | None, dict[str, Standing]]:
        games = self._games.select((first <= self._games.stage) & (self._games.stage <= last))
        if not len(games.id):
            return None, {}
        fit = self._rate(games)
        return fit, {row.bot: row for row in tables.standings(games, fit)}


def _order(row: Standing | None) -> tuple[float, ...]:
    """The rule for ties: the higher Elo, then the higher win rate, then the fewer faults."""
    return () if row is None else (-round(row.elo, 2), -row.win_rate, row.faults)


def _lot(bot: str) -> bytes:
    """The last rule for ties, which owes nothing to the alphabet."""
    return hashlib.sha256(bot.encode()).digest()
