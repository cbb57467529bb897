"""Builds bots and puts each through its trials."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from arena.authoring.check_games import Finding, Trial, plan_trials, play_trial, probe
from arena.bots.builder import Workshop
from arena.bots.program import Program
from arena.host.confine.cores import default_jobs
from arena.host.confine.sandbox import Sandbox
from arena.inputs.errors import InputError
from arena.inputs.text import counted
from arena.league.spec import League
from arena.matches.conditions import BuildLimits, Conditions
from arena.matches.match import Cause
from arena.protocol.kinds import KINDS
from arena.workers.process import Worker, open_workers, share_out

MAX_STALLS = 2
"""Trials that a bot forfeits by one of `_STALLS`, after which the rest are not waited for."""

_STALLS = (Cause.NO_START, Cause.TIMEOUT, Cause.MALFORMED)  # Each can use up the bot's clock.


class Checkup(NamedTuple):
    name: str
    source: Path
    version: str = ""
    refusal: str | None = None
    """Why it does not parse or build."""
    findings: Sequence[Finding] = ()
    finished: bool = False
    """Whether every trial was played."""

    @property
    def passed(self) -> bool:
        return self.refusal is None and not any(f.faults for f in self.findings if f.trial.binding)


async def check_bots(
    sources: Mapping[str, Path],
    league: League | None,
    sandbox: Sandbox | None,
    notice: Callable[[str], None],
    *,
    everything: bool,
) -> list[Checkup]:
    """Without `everything`, only the league's own maps and table sizes are tried."""
    terms = league.conditions if league else Conditions()
    limits = league.build_limits if league else BuildLimits()
    trials = plan_trials(league, everything=everything)
    programs: dict[str, Program] = {}
    checkups: dict[str, Checkup] = {}

    async def build(_: Worker, name: str) -> None:
        try:
            programs[name] = await workshop.prepare(sources[name], name, notice)
        except InputError as error:
            checkups[name] = Checkup(name, sources[name], refusal=str(error))

    async def examine(worker: Worker, name: str) -> None:
        notice(f"Trying {name} in {counted(len(trials), 'game')}")
        findings, finished = await _examine(programs[name], trials, terms, worker)
        checkups[name] = Checkup(
            name, sources[name], programs[name].version, None, findings, finished
        )

    jobs = min(len(sources), default_jobs(terms.cores))
    async with (
        Workshop.open(sandbox, limits, warm=everything and len(sources) == 1) as workshop,
        open_workers(sandbox, jobs, terms.cores) as workers,
    ):
        await share_out(workers, sources, build)
        await share_out(workers, [name for name in sources if name in programs], examine)
    return [checkups[name] for name in sources]


async def _examine(
    program: Program, trials: Sequence[Trial], terms: Conditions, worker: Worker
) -> tuple[list[Finding], bool]:
    findings, stalls = [], 0
    for trial in trials:
        findings.append(finding := await worker.do(partial(play_trial, trial, program, terms)))
        stalls += any(f.forfeit and f.cause in _STALLS for f in finding.faults)
        if stalls >= MAX_STALLS or not any(finding.kinds for finding in findings):
            return findings, False
    for kind in KINDS.values():
        if not any(kind in finding.kinds for finding in findings):
            found = await worker.do(partial(probe, kind, trials, program, terms))
            findings += [found] if found else []
            if stalls and found and found.faults:
                return findings, False
    return findings, True
