"""How a bot plays, from the replays of its games, beside how its rivals played in them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from arena.matches.match import Turn
from arena.matches.replay import ReplayError
from arena.standings.losses import Comparison, compare_with_winners
from arena.standings.rows import Cities, FuelShare, Plants, ratio, rounded
from arena.standings.seat_totals import GameTotals, SeatTotals, game_totals
from arena.store.reader import Results, StoredGame

MAX_REPLAYS = 200
MAX_LOSSES = 500
"""How many losses a report on a single bot compares with their winners."""


class PlayStyle(NamedTuple):
    plants: list[Plants]
    fuel: list[FuelShare]
    cities: list[Cities]
    comparison: Comparison
    unreadable: int = 0
    """The number of games that were left out because they could not be replayed."""


class ReplayAnalysis:
    """Replays about `most` games for a bot, and no game twice, however many bots ask for it."""

    def __init__(
        self,
        results: Results,
        most: int = MAX_REPLAYS,
        losses: int = 0,
        recall: Callable[[str], GameTotals | None] = lambda game: None,
    ) -> None:
        """A bot's `losses`, by default half of `most`, are replayed even if that takes more.

        `recall` gives the totals of a game that was replayed at some earlier time.
        """
        self._recall, self._studied = recall, set[str]()
        self._results, self._most, self._losses = results, most, losses or most // 2
        self._totals: dict[str, GameTotals | None] = {}

    def play_style(self, bot: str, games: Iterable[str], lost: Collection[str]) -> PlayStyle:
        """A bot's style, from the games whose ids sort first: a fair sample, as ids are hashes.

        It is compared with the winners of the games of that sample that it `lost`. If those are
        too few, its next losses make up the number.
        """
        in_order = sorted(games)
        sample = in_order[: self._most]
        count = max(sum(game in lost for game in sample), self._losses)
        losses = [game for game in in_order if game in lost][:count]
        replayed = self._replayed(sample)
        comparison = compare_with_winners(bot, self._replayed(losses))
        unreadable = sum(self._totals[game] is None for game in {*sample, *losses})
        if not replayed:
            return PlayStyle([], [], [], comparison, unreadable)
        own = [seat for game in replayed for seat in game.seats if seat.row.bot == bot]
        rivals = [seat for game in replayed for seat in game.seats if seat.row.bot != bot]
        bought = sum(seat.plants.count for seat in own)
        plants = Plants(len(replayed), bought, _overbid(own), _overbid(rivals))
        fuel, cities = list(_fuel(own, rivals)), list(_cities(own, rivals))
        return PlayStyle([plants], fuel, cities, comparison, unreadable)

    def learn(self, game: str, stored: StoredGame, turns: Sequence[Turn]) -> None:
        """Count a game that the caller has already replayed."""
        self._totals[game] = game_totals(stored.rows, turns)

    def studied(self) -> list[tuple[str, GameTotals]]:
        """The games that any bot's style has come from so far, in the order of their ids."""
        return [(game, totals) for game in sorted(self._studied) if (totals := self._totals[game])]

    def _replayed(self, games: Sequence[str]) -> list[GameTotals]:
        """The totals of those of these games that can be replayed."""
        self._studied.update(games)
        for game in games:
            if game not in self._totals:
                self._totals[game] = self._recall(game) or self._replay(game)
        return [totals for game in games if (totals := self._totals[game])]

    def _replay(self, game: str) -> GameTotals | None:
        turns: list[Turn] = []
        try:
            stored = self._results.game(game)
            stored.replay.play(stored.faults, turns.append)
        except ReplayError:
            return None
        return game_totals(stored.rows, turns)


def _overbid(seats: Sequence[SeatTotals]) -> float | None:
    return ratio(sum(seat.overbid for seat in seats), sum(seat.plants.count for seat in seats))


def _fuel(own: Sequence[SeatTotals], rivals: Sequence[SeatTotals]) -> Iterator[FuelShare]:
    ours, theirs = _output(own), _output(rivals)
    for fuel, output in ours.items():
        if output or theirs[fuel]:
            shares = ratio(output, sum(ours.values())), ratio(theirs[fuel], sum(theirs.values()))
            yield FuelShare(fuel, *shares)


def _output(seats: Sequence[SeatTotals]) -> dict[str, float]:
    totals = defaultdict[str, float](float)
    for seat in seats:
        for fuel, output in seat.output.items():
            totals[fuel] += output
    return totals


def _cities(own: Sequence[SeatTotals], rivals: Sequence[SeatTotals]) -> Iterator[Cities]:
    ours, theirs = _networks(own), _networks(rivals)
    for number, sizes in sorted(ours.items()):
        others = ratio(sum(theirs[number]), len(theirs[number]))
        yield Cities(number, len(sizes), rounded(sum(sizes) / len(sizes)), others)


def _networks(seats: Sequence[SeatTotals]) -> dict[int, list[int]]:
    """The sizes of the seats' networks after building, by round."""
    sizes = defaultdict[int, list[int]](list)
    for seat in seats:
        for number, size in seat.network.items():
            sizes[number].append(size)
    return sizes
