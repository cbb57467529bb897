"""Asks the bots for their moves in the same positions, and finds those that answer alike."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from arena.audit.sources import Pair, is_common
from arena.inputs.shipped import opponents, starter_kits
from arena.matches.match import BotId, Fault, Match
from arena.referee.ask_again import ask_again
from arena.store.reader import StoredGame
from arena.workers.local import LocalPool
from powergrid import Build, Move

GAMES = 5
"""The positions are those of one seat in each of this many of the league's games."""

_STILL_ALIKE = 0.9
"""A pair that agrees in a smaller share of the positions so far is not asked about another game."""
_SAME_PLAY = 0.99
"""A third bot that agrees this often with one of a pair may be another copy."""
_FEWEST_UNUSUAL = 10
_LEAST_SHARE = 0.9
"""A pair is flagged if it agrees in this share of the positions where either's move is unusual."""


class Position(NamedTuple):
    game: str
    move: int
    """The number of the move that is asked for."""


class SharedMoves(NamedTuple):
    asked: int
    """In how many positions both bots gave a legal move."""
    same: int
    unusual: list[Position]
    """Where both made a move that is not the default, a shipped bot's or other bots'."""


_Answers = dict[Position, Move]


async def same_moves(
    pool: LocalPool,
    bots: Mapping[str, BotId],
    pairs: Collection[Pair],
    games: Sequence[StoredGame],
    author: Callable[[str], str],
    handouts: Iterable[Path] = (),
) -> dict[Pair, SharedMoves]:
    """Those of the `pairs` that make the same unusual moves."""
    answers = defaultdict[str, _Answers](dict)

    async def ask(job: tuple[BotId, int]) -> None:
        bot, number = job
        answers[bot.version] |= await _ask(pool, bot, games[number], number)

    def of(name: str) -> _Answers:
        return answers[bots[name].version]

    for number in range(len(games)):
        versions = {bots[name].version: bots[name] for pair in pairs for name in pair}
        await pool.for_each([(bot, number) for bot in versions.values()], ask)
        pairs = [pair for pair in pairs if _agreement(*map(of, pair)) >= _STILL_ALIKE]
    if not pairs:
        return {}
    # All the kits play alike. `search` takes its whole time, and never plays the same way twice.
    shipped = {name: bot for name, bot in opponents().items() if name != "search"}
    given = [*shipped.values(), starter_kits()["python"], *handouts]
    known = (await pool.build({f"given {n}": bot for n, bot in enumerate(given)})).bots.values()
    await pool.for_each([(bot, number) for bot in known for number in range(len(games))], ask)
    usual = {item for bot in known for item in answers[bot.version].items()}
    usual |= _defaults(games)
    everyone = [(author(name), of(name)) for name in bots]
    usual |= _common(everyone, lambda makers: is_common(makers, len(set(map(author, bots)))))
    found = {pair: _shared(of(pair[0]), of(pair[1]), usual, everyone) for pair in pairs}
    return {pair: shared for pair, shared in found.items() if shared is not None}


async def _ask(pool: LocalPool, bot: BotId, game: StoredGame, number: int) -> _Answers:
    """A bot's legal moves for one seat. Every bot has the same seed, and the league's clock."""
    players, moves, name = len(game.rows), game.replay.moves, game.rows[0].game
    others = frozenset(range(players)) - {number % players}
    seeds = (number,) * players
    match = Match(name, game.replay.setup, (bot,) * players, seeds, game.conditions, (), others)
    async with pool.dispatcher.worker() as worker:
        replies = await worker.do(partial(ask_again, match, moves, range(len(moves) + 1)))
    return {
        Position(name, decision): Build(sorted(move.cities)) if isinstance(move, Build) else move
        for decision, move, _ in replies
        if not isinstance(move, Fault)
    }


def _agreement(first: _Answers, second: _Answers) -> float:
    return len(first.items() & second.items()) / max(1, len(first.keys() & second.keys()))


def _defaults(games: Iterable[StoredGame]) -> set[tuple[Position, Move]]:
    return {
        (Position(stored.rows[0].game, number), game.options().default)
        for stored in games
        for number, game, move, _ in stored.replay.decisions()
        if move is not None
    }


def _common(
    answers: Iterable[tuple[str, _Answers]], enough: Callable[[int], bool]
) -> set[tuple[Position, Move]]:
    """The moves that enough authors make."""
    makers = defaultdict[tuple[Position, Move], set[str]](set)
    for author, moves in answers:
        for item in moves.items():
            makers[item].add(author)
    return {item for item in makers if enough(len(makers[item]))}


def _shared(
    first: _Answers,
    second: _Answers,
    usual: set[tuple[Position, Move]],
    everyone: Iterable[tuple[str, _Answers]],
) -> SharedMoves | None:
    both = [position for position in first if position in second]
    telling = [at for at in both if not {(at, first[at]), (at, second[at])} <= usual]
    unusual = [at for at in telling if first[at] == second[at]]
    if len(unusual) < max(_FEWEST_UNUSUAL, _LEAST_SHARE * len(telling)):
        return None
    # Similar ideas lead to the same moves, as the bots that play otherwise than this pair show.
    others = [
        (author, moves)
        for author, moves in everyone
        if max(_agreement(moves, first), _agreement(moves, second)) < _SAME_PLAY
    ]
    natural = _common(others, lambda makers: makers > 1)
    unusual = [at for at in unusual if (at, first[at]) not in natural]
    if len(unusual) < _FEWEST_UNUSUAL:
        return None
    return SharedMoves(len(both), len(first.items() & second.items()), unusual)
