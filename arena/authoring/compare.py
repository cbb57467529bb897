"""Plays a new bot against an old one on paired deals, until a sequential test decides."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import cache, partial
from itertools import product
from pathlib import Path
from random import Random

import trio

from arena.authoring.session import Session
from arena.bots.find import unique_names
from arena.bots.python_loader import can_load
from arena.host.confine.cores import default_jobs
from arena.host.output import excerpt
from arena.inputs.errors import InputError
from arena.inputs.paths import split_unless_path
from arena.inputs.values import Value
from arena.league.files.league_file import player_counts
from arena.league.files.maps import read_maps
from arena.league.hosting import pool_settings
from arena.league.spec import LeagueSpec
from arena.matches.conditions import Launch
from arena.matches.deals import SECRET_BYTES, deal_setup, make_match, secret_from_seed
from arena.matches.match import BotId, Fault, Match, MatchResult
from arena.ratings.sequential import SequentialTest, Verdict, deal_score
from arena.workers.local import LocalPool, open_local_pool

_WINDOW = 20
"""How many games wait for a worker.

No process plays a deal twice, so a larger window spares launches, but it delays the verdict.
"""

_Seats = tuple[int, int]
"""The seat of the new bot and the seat of the old one."""


class Comparison:
    """Two bots, and what their games have shown so far. Side 0 is the new bot, and 1 the old."""

    def __init__(self, new: str, old: str, gain: float) -> None:
        self.names, self.gain, self.test, self.games = (new, old), gain, SequentialTest(gain), 0
        self.faults, self.first_faults = Counter[int](), dict[int, Fault]()

    def add_deal(self, games: Sequence[tuple[MatchResult, _Seats]]) -> None:
        self.games += len(games)
        self.test.add(deal_score([(g.result.ranks[a], g.result.ranks[b]) for g, (a, b) in games]))
        for played, seats in games:
            for fault in played.faults:
                if fault.seat in seats:
                    self.faults[side := seats.index(fault.seat)] += 1
                    self.first_faults.setdefault(side, fault)


async def compare_bots(
    comparison: Comparison,
    fields: Mapping[str, Value],
    session: Session,
    jobs: int | None,
    progress: AbstractContextManager[Callable[[], None]],
) -> None:
    """Add deals to `comparison`, in order, until it has a verdict or the league's `games`.

    `progress` is entered once the bots have started, and gives a function to call after each deal.
    """
    league, notice = session.league, session.notice
    players = player_counts(fields["players"]) if "players" in fields else league.players
    if "maps" in fields or not set(players) <= set(league.players):
        league = league._replace(maps=read_maps(fields, players, Path()))
    league = league._replace(players=players)
    rivals = split_unless_path(fields["opponents"], Path()) if "opponents" in fields else []
    references = [*comparison.names, *([rival.text() for rival in rivals] or ["greedy"])]
    sources = list(map(session.find_bot, references))
    if league.launch is Launch.IN_PROCESS and session.isolation == "sandbox":
        cause = "a bot in the referee's process has no sandbox"
        raise InputError(cause, "Add '--launch reuse', or leave out '--isolation sandbox'.")
    sandbox = None if league.launch is Launch.IN_PROCESS else session.sandbox(sources)
    pairs, taken = defaultdict[int, list[tuple[MatchResult, _Seats]]](list), 0

    async def play(game: tuple[int, Match, _Seats]) -> None:
        nonlocal taken
        deal, match, seats = game
        played = await pool.play(match, lambda _: match)
        pairs[deal].append((played, seats))
        while len(pairs[taken]) == 2 and not undecided.cancel_called:
            comparison.add_deal(pairs.pop(taken))
            show_progress()
            if comparison.test.verdict is not Verdict.INCONCLUSIVE:
                undecided.cancel()
            taken += 1

    settings = pool_settings(league, trusted=sandbox is None)
    jobs = jobs or default_jobs(league.conditions.cores)
    async with open_local_pool(settings, sandbox, jobs, notice, warm=True) as pool:
        bots = await _admit(sources, pool, league.launch, notice)
        with progress as show_progress, trio.CancelScope() as undecided:
            await pool.for_each(_paired_games(bots, league), play, _WINDOW)


async def _admit(
    sources: Sequence[Path], pool: LocalPool, launch: Launch, notice: Callable[[str], None]
) -> list[BotId]:
    """The bot of each source. Raises `InputError` for the first that does not build or start."""
    bots, refusals = await pool.admit(named := unique_names(sources), log=notice)
    for name, source in named.items():
        cause = refusals[name].cause if name in refusals else None
        if isinstance(cause, Fault):
            fix = f"'arena check' says what to change.{excerpt(cause.output)}"
            raise InputError(f"{source} does not start. {cause.detail}", fix)
        if cause is not None:
            raise cause
        if launch is Launch.IN_PROCESS and not can_load(pool.programs[bots[name]]):
            why = "only a Python script that calls serve can play in process"
            notice(f"{name} keeps a process of its own: {why}.")
    by_source = {source: bots[name] for name, source in named.items()}
    if by_source[sources[0]].version == by_source[sources[1]].version:
        notice("Both are the same version.")
    return [by_source[source] for source in sources]


def _paired_games(bots: Sequence[BotId], league: LeagueSpec) -> Iterator[tuple[int, Match, _Seats]]:
    """The two games of each deal, with its number. The first two bots exchange their seats."""
    (new, old, *others), tables = bots, list(product(league.players, league.maps.values()))
    seed = league.seed
    secret = secrets.token_bytes(SECRET_BYTES) if seed is None else secret_from_seed(seed)
    for deal in range((league.games or 0) // 2):
        players, settings = tables[deal % len(tables)]
        setup = cache(partial(deal_setup, secret, settings, players, deal))
        draw, name = Random(secret + deal.to_bytes(8)), f"deal{deal}"
        seated = draw.sample(others * -(-players // len(others)), players)
        first, second = draw.sample(range(players), 2)
        for seats in (first, second), (second, first):
            seated[seats[0]], seated[seats[1]] = new, old
            # Both games have one id, so that each seat has the same seed in both.
            match = make_match(secret, name, setup, (*seated,), league.conditions, name)
            yield deal, match._replace(launch=league.launch), seats
