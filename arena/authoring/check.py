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
from arena.host.confine.cores import default_jobs
from arena.host.confine.sandbox import Sandbox
from arena.inputs.text import counted
from arena.league.hosting import pool_settings
from arena.league.spec import LeagueSpec
from arena.matches.conditions import Conditions
from arena.matches.match import BotId, Cause
from arena.protocol.kinds import KINDS
from arena.workers.dispatcher import Worker
from arena.workers.local import open_local_pool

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
    league: LeagueSpec,
    sandbox: Sandbox | None,
    notice: Callable[[str], None],
    *,
    everything: bool,
) -> list[CheckReport]:
    """Without `everything`, only the league's own maps and table sizes are tried."""
    check_games, terms = plan_check_games(league, everything=everything), league.conditions
    reports: dict[str, CheckReport] = {}

    async def examine(bot: BotId) -> None:
        async with pool.dispatcher.worker() as worker:
            notice(f"Trying {bot.name} in {counted(len(check_games), 'game')}")
            results, finished = await _examine(bot, check_games, terms, worker)
        source = sources[bot.name]
        reports[bot.name] = CheckReport(bot.name, source, bot.version, None, results, finished)

    jobs, warm = min(len(sources), default_jobs(terms.cores)), everything and len(sources) == 1
    settings = pool_settings(league, trusted=sandbox is None)
    async with open_local_pool(settings, sandbox, jobs, notice, warm=warm) as pool:
        bots, refusals = await pool.build(sources)  # The check games show whether each one starts.
        await pool.for_each([bots[name] for name in sources if name in bots], examine)
    for name, refusal in refusals.items():
        reports[name] = CheckReport(name, sources[name], refusal=refusal.reason)
    return [reports[name] for name in sources]


async def _examine(
    bot: BotId, check_games: Sequence[CheckGame], terms: Conditions, worker: Worker
) -> tuple[list[CheckResult], bool]:
    results, stalls = [], 0
    for check_game in check_games:
        results.append(result := await worker.do(partial(play_check_game, check_game, bot, terms)))
        stalls += any(f.forfeit and f.cause in _STALLS for f in result.faults)
        if stalls >= MAX_STALLS or not any(result.kinds for result in results):
            return results, False
    for kind in KINDS.values():
        if not any(kind in result.kinds for result in results):
            found = await worker.do(partial(probe, kind, check_games, bot, terms))
            results += [found] if found else []
            if stalls and found and found.faults:
                return results, False
    return results, True
