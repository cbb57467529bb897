"""Builds bots and puts each through its trials."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from arena.authoring.check_games import (
    CheckGame,
    CheckResult,
    plan_check_games,
    play_check_game,
    probe,
)
from arena.bots.builder import BotBuilder
from arena.bots.program import Program
from arena.host.confine.cores import default_jobs
from arena.host.confine.sandbox import Sandbox
from arena.inputs.errors import InputError
from arena.inputs.text import counted
from arena.league.spec import LeagueSpec
from arena.matches.conditions import BuildLimits, Conditions
from arena.matches.match import Cause
from arena.protocol.kinds import KINDS
from arena.workers.process import Worker, open_workers, share_out

MAX_STALLS = 2
"""Trials that a bot forfeits by one of `_STALLS`, after which the rest are not waited for."""

_STALLS = (Cause.NO_START, Cause.TIMEOUT, Cause.MALFORMED)  # Each can use up the bot's clock.


class CheckReport(NamedTuple):
    name: str
    source: Path
    version: str = ""
    refusal: str | None = None
    """Why it does not parse or build."""
    results: Sequence[CheckResult] = ()
    finished: bool = False
    """Whether every trial was played."""

    @property
    def passed(self) -> bool:
        return self.refusal is None and not any(
            f.faults for f in self.results if f.check_game.binding
        )


async def check_bots(
    sources: Mapping[str, Path],
    league: LeagueSpec | None,
    sandbox: Sandbox | None,
    notice: Callable[[str], None],
    *,
    everything: bool,
) -> list[CheckReport]:
    """Without `everything`, only the league's own maps and table sizes are tried."""
    terms = league.conditions if league else Conditions()
    limits = league.build_limits if league else BuildLimits()
    check_games = plan_check_games(league, everything=everything)
    programs: dict[str, Program] = {}
    reports: dict[str, CheckReport] = {}

    async def build(_: Worker, name: str) -> None:
        try:
            programs[name] = await builder.prepare(sources[name], name, notice)
        except InputError as error:
            reports[name] = CheckReport(name, sources[name], refusal=str(error))

    async def examine(worker: Worker, name: str) -> None:
        notice(f"Trying {name} in {counted(len(check_games), 'game')}")
        results, finished = await _examine(programs[name], check_games, terms, worker)
        reports[name] = CheckReport(
            name, sources[name], programs[name].version, None, results, finished
        )

    jobs = min(len(sources), default_jobs(terms.cores))
    async with (
        BotBuilder.open(sandbox, limits, warm=everything and len(sources) == 1) as builder,
        open_workers(sandbox, jobs, terms.cores) as workers,
    ):
        await share_out(workers, sources, build)
        await share_out(workers, [name for name in sources if name in programs], examine)
    return [reports[name] for name in sources]


async def _examine(
    program: Program, check_games: Sequence[CheckGame], terms: Conditions, worker: Worker
) -> tuple[list[CheckResult], bool]:
    results, stalls = [], 0
    for check_game in check_games:
        results.append(
            result := await worker.do(partial(play_check_game, check_game, program, terms))
        )
        stalls += any(f.forfeit and f.cause in _STALLS for f in result.faults)
        if stalls >= MAX_STALLS or not any(result.kinds for result in results):
            return results, False
    for kind in KINDS.values():
        if not any(kind in result.kinds for result in results):
            found = await worker.do(partial(probe, kind, check_games, program, terms))
            results += [found] if found else []
            if stalls and found and found.faults:
                return results, False
    return results, True
