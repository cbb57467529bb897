"""Tests whether a bot's results change when a certain rival is at its table. Pure statistics.

Each game is taken as a comparison of every two bots in it. A bot's strength is fitted twice, to
its deals with the rival and to its other deals, and a likelihood ratio says if the two differ.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit, ndtr

from arena.ratings import ELO, Floats, Ints, Outcome

FALSE_ALARMS = 0.05
"""The most that the chance of any flag in an honest league may be."""

_STYLE_SPREAD = 40 / ELO
"""How much a rival changes an honest bot's strength by its style alone, as a standard deviation."""
_PRIOR = 800 / ELO
"""The standard deviation of a weak prior, which keeps the strength of an unbeaten bot finite."""
_PRIOR_DEALS = 4
"""An estimate of variance is pulled towards a cautious value, as if by this many deals."""
_MARGIN = 1.25
"""Variances are taken to be this much larger, since the games of some deals are all alike."""
_SHIFTS = np.linspace(-1500, 1500, 301) / ELO


class Effect(NamedTuple):
    """How `bot` does with `rival` at its table."""

    bot: str
    rival: str
    elo: float
    """Its strength with the rival, less its strength without."""
    chance: float
    """The chance of so large a change, in either direction, in one honest pair."""


class Finding(NamedTuple):
    effects: list[Effect]
    """The effect of each bot of a pair on the other, the clearer one first."""
    chance: float
    """The chance of so clear an effect in any of the pairs that were tested, if all are honest."""

    @property
    def flagged(self) -> bool:
        return self.chance <= FALSE_ALARMS


class _Record(NamedTuple):
    """One bot's results, with a row for each of its deals and a column for each bot."""

    wins: Floats
    meetings: Floats
    kind: Ints
    """By deal: its number of comparisons, on which the variance of its result depends."""


def find_collusion(
    games: Sequence[Outcome], tested: Callable[[str, str], bool] = lambda *_: True
) -> Iterator[Finding]:
    """The flagged pairs, clearest first.

    A pair's games are left out once it is flagged, since they distort its rivals' results too.
    """
    tests = 0
    while effects := [e for e in measure_effects(games) if tested(e.bot, e.rival)]:
        tests = max(tests, len(effects))
        clearest = min(effects, key=lambda effect: effect.chance)
        pair = {clearest.bot, clearest.rival}
        if not (finding := finding_for(pair, effects, tests)).flagged:
            return
        yield finding
        games = [game for game in games if not pair <= {seat.bot for seat in game.placings}]


def finding_for(pair: set[str], effects: Iterable[Effect], tests: int) -> Finding:
    """The effects within one pair, with Bonferroni's correction for the number of `tests`."""
    own = sorted((e for e in effects if {e.bot, e.rival} == pair), key=lambda e: e.chance)
    return Finding(own, min(1.0, own[0].chance * tests) if own else 1.0)


def measure_effects(games: Sequence[Outcome]) -> Iterator[Effect]:
    """The effect of each rival on each bot that has played both with it and without it."""
    if not games:
        return
    names = sorted({seat.bot for game in games for seat in game.placings})
    records = _records(games, names)
    strengths = _strengths(records)
    leads = strengths[:, None] - strengths
    weights = _weights(records, leads)
    for bot, record, lead, weight in zip(names, records, leads, weights, strict=True):
        for rival, change, chance in _shifts(record, lead, weight):
            yield Effect(bot, names[rival], change * ELO, chance)


def _records(games: Iterable[Outcome], names: Sequence[str]) -> list[_Record]:
    numbers = {name: number for number, name in enumerate(names)}
    scores = defaultdict[str, list[tuple[int, int, float]]](list)
    rows = defaultdict[str, dict[str, int]](dict)
    for deal, placings in games:
        for bot, rank, _ in placings:
            row = rows[bot].setdefault(deal, len(rows[bot]))
            scores[bot] += [
                (row, numbers[rival], 0.5 if rank == other else rank < other)
                for rival, other, _ in placings
                if rival != bot
            ]
    records = []
    for name in names:
        deals, rivals, won = map(np.array, zip(*scores[name], strict=True))
        wins, meetings = np.zeros((2, len(rows[name]), len(names)))
        np.add.at(wins, (deals, rivals), won)
        np.add.at(meetings, (deals, rivals), 1)
        records.append(_Record(wins, meetings, np.bincount(deals)))
    return records


def _strengths(records: Sequence[_Record]) -> Floats:
    """Fit the Bradley-Terry model, by Newton's method."""
    wins = np.array([record.wins.sum() for record in records])
    meetings = np.array([record.meetings.sum(axis=0) for record in records])
    strengths = np.zeros(len(records))
    for _ in range(30):
        chance = expit(strengths[:, None] - strengths)
        slope = wins - (meetings * chance).sum(axis=1) - strengths / _PRIOR**2
        variance = meetings * chance * (1 - chance)
        information = np.diag(variance.sum(axis=1) + _PRIOR**-2) - variance
        strengths += (step := np.linalg.solve(information, slope).clip(-1, 1))
        if abs(step).max() < 1e-4:
            break
    return strengths


def _surprises(record: _Record, lead: Floats) -> tuple[Floats, Floats]:
    """By deal: the wins over those expected, and their variance if comparisons were independent."""
    chance = expit(lead)
    expected = chance @ record.meetings.T
    return record.wins.sum(axis=1) - expected, expected - chance**2 @ record.meetings.T


def _weights(records: Sequence[_Record], leads: Floats) -> list[Floats]:
    """For each bot, by deal: what one comparison is worth, given how alike those of a deal are.

    This is measured over the league for each kind of deal. Where there are few deals, it tends
    to the cautious view that a whole deal is worth only one comparison.
    """
    pairs = [_surprises(record, lead) for record, lead in zip(records, leads, strict=True)]
    surprise, variance = np.concatenate(pairs, axis=1)
    kind = np.concatenate([record.kind for record in records])
    inflation = np.ones(kind.max() + 1)
    for size, deals in Counter(kind.tolist()).items():
        seen = (surprise[kind == size] ** 2).sum() / variance[kind == size].sum()
        inflation[size] = max(1, (seen * deals + size * _PRIOR_DEALS) / (deals + _PRIOR_DEALS))
    return [1 / inflation[record.kind] for record in records]


def _shifts(record: _Record, lead: Floats, weight: Floats) -> Iterator[tuple[int, float, float]]:
    """Each rival, the change in the bot's strength beside it, and the chance of that."""
    shifted = lead[:, None] + _SHIFTS
    won = -np.log1p(np.exp(-shifted))
    lost = won - shifted
    wins, losses = record.wins * weight[:, None], (record.meetings - record.wins) * weight[:, None]
    shared = (record.meetings > 0).T
    # These are log-likelihoods, by rival and by shift.
    together = (shared @ wins) @ won + (shared @ losses) @ lost
    overall = wins.sum(axis=0) @ won + losses.sum(axis=0) @ lost
    prior = -((_SHIFTS / _PRIOR) ** 2) / 2
    together, apart = together + prior, overall - together + prior
    ratios = 2 * (together.max(axis=1) + apart.max(axis=1) - (together + apart).max(axis=1))
    changes = _SHIFTS[together.argmax(axis=1)] - _SHIFTS[apart.argmax(axis=1)]
    # A bot may be more erratic than the league, as its deals without the rival show.
    surprise, variance = _surprises(record, lead + _SHIFTS[apart.argmax(axis=1), None])
    seen, due = (surprise**2 * ~shared) @ weight**2, (variance * ~shared) @ weight
    erratic = ((seen + 1) / (due + 1)).clip(min=1)
    noise = _MARGIN * erratic * changes**2 / ratios.clip(min=1e-9)
    chances = 2 * ndtr(-abs(changes) / np.sqrt(noise + _STYLE_SPREAD**2))
    rivals = np.flatnonzero(shared.any(axis=1) & ~shared.all(axis=1))
    return zip(rivals.tolist(), changes[rivals].tolist(), chances[rivals].tolist(), strict=True)
