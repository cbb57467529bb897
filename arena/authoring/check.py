"""Builds bots, and plays each in the games of a check."""

import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import trio

from arena.authoring import check_games
from arena.authoring.check_games import CheckGame, CheckResult
from arena.authoring.session import Session
from arena.bots.find import MANIFEST, is_submission
from arena.bots.lfs import refuse_pointers
from arena.bots.names import unique_names
from arena.bots.parameters import NO_PARAMETERS, BotSource, Parameters
from arena.bots.snapshot import freeze
from arena.host.confine.cores import default_jobs
from arena.host.confine.sandbox import Sandbox
from arena.inputs.errors import InputError
from arena.inputs.paths import existing_path
from arena.inputs.text import counted
from arena.league.hosting import pool_settings
from arena.matches.conditions import Conditions
from arena.matches.match import BotId, Cause
from arena.protocol.kinds import KINDS
from arena.workers.dispatcher import Worker
from arena.workers.local import open_local_pool
from arena.workers.pool import Sources

MAX_STALLS = 2
"""The check stops once a bot has forfeited this many games by one of `_STALLS`."""

_STALLS = (Cause.NO_START, Cause.TIMEOUT, Cause.MALFORMED)  # Each can use up the bot's clock.


class CheckReport(NamedTuple):
    name: str
    source: Path
    version: str = ""
    refusal: str | None = None
    """Why the bot does not parse or build."""
    results: Sequence[CheckResult] = ()
    finished: bool = False
    """Whether every game of the check was played."""
    assumed: Sequence[str] = ()
    """What was assumed about the way it is packed, in sentences."""
    parameters: Parameters = NO_PARAMETERS

    @property
    def passed(self) -> bool:
        return self.refusal is None and not any(r.faults for r in self.results if r.game.binding)


async def check_named(bots: Sequence[str], session: Session) -> list[CheckReport]:
    """Check bots on every kind of game. Among several, files that are not bots are passed over."""
    strays = [bot for bot in bots if _is_stray(bot)]
    if 0 < len(strays) < len(bots):
        session.notice(f"These are not bots: {', '.join(strays)}")
        bots = [bot for bot in bots if bot not in strays]
    sources, league = unique_names(map(session.find_bot, bots), session.named), session.league
    if len(sources) > 1:  # Some are likely to be other people's, so a warning is not enough.
        session = session._replace(isolation=session.isolation or league.conditions.isolation)
    sandbox = session.sandbox([source.path for source in sources.values()])
    reports = await check_bots(sources, session, sandbox, everything=True)
    return [await trio.to_thread.run_sync(_as_submitted, report) for report in reports]


async def check_bots(
    sources: Sources,
    session: Session,
    sandbox: Sandbox | None,
    *,
    everything: bool,
    on_step: Callable[[], None] = lambda: None,
) -> list[CheckReport]:
    """Check bots on the league's own maps and table sizes, or else on `everything`.

    `on_step` is called twice for each bot: after its build, and after its games or its refusal.
    """
    league, notice, reports = session.league, session.notice, dict[str, CheckReport]()
    named = {name: BotSource.of(source) for name, source in sources.items()}
    games = check_games.plan_check_games(league, everything=everything)

    async def examine(bot: BotId) -> None:
        async with pool.dispatcher.worker() as worker:
            notice(f"Trying {bot.name} in {counted(len(games), 'game')}")
            source = named[bot.name].path
            reports[bot.name] = await check_built(bot, source, games, league.conditions, worker)
        on_step()

    jobs = min(len(sources), default_jobs(league.conditions.cores))
    settings, warm = pool_settings(league, trusted=not sandbox), everything and len(sources) == 1
    async with open_local_pool(settings, sandbox, jobs, notice, warm=warm) as pool:
        bots, refusals = await pool.build(sources, on_step)  # The games show whether each starts.
        for _ in refusals:
            on_step()
        await pool.for_each([bots[name] for name in sources if name in bots], examine)
    for name, refusal in refusals.items():
        reports[name] = CheckReport(name, named[name].path, refusal=refusal.reason)
    return [reports[name]._replace(parameters=named[name].parameters) for name in sources]


async def check_built(
    bot: BotId, source: Path, games: Sequence[CheckGame], conditions: Conditions, worker: Worker
) -> CheckReport:
    """Check a bot that the worker's pool has built."""
    results, finished = await _examine(bot, games, conditions, worker)
    return CheckReport(bot.name, source, bot.version, None, results, finished)


async def _examine(
    bot: BotId, games: Sequence[CheckGame], conditions: Conditions, worker: Worker
) -> tuple[list[CheckResult], bool]:
    results, stalls = [], 0
    for game in games:
        result = await worker.do(partial(check_games.play_check_game, game, bot, conditions))
        results.append(result)
        stalls += any(f.forfeit and f.cause in _STALLS for f in result.faults)
        if stalls >= MAX_STALLS or not any(result.kinds for result in results):
            return results, False
    for kind in KINDS.values():
        if not any(kind in result.kinds for result in results):
            found = await worker.do(partial(check_games.probe, kind, games, bot, conditions))
            results += [found] if found else []
            if stalls and found and found.faults:
                return results, False
    return results, True


def _is_stray(reference: str) -> bool:
    if (path := existing_path(reference, Path())) is None:
        return False
    return path.is_file() and not is_submission(path) and path.name != MANIFEST


def _as_submitted(report: CheckReport) -> CheckReport:
    """The report, with what `arena submit` would assume about the files, or refuse them for."""
    with tempfile.TemporaryDirectory(prefix="arena-") as temporary:
        try:
            copy, assumed = Path(temporary, "copy"), list[str]()
            inner = freeze(report.source, copy, trio.from_thread.check_cancelled, assumed.append)
            refuse_pointers(copy, report.source / inner)
        except InputError as error:
            return report._replace(refusal=str(error))
    return report._replace(assumed=assumed)
