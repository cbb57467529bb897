"""Builds and starts each entry before the first game, so that a broken one is never a result."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from arena.bots.builder import BotBuilder
from arena.bots.program import Program
from arena.host.output import excerpt
from arena.inputs.errors import InputError
from arena.league.spec import LeagueSpec
from arena.matches.conditions import Conditions
from arena.referee.game import try_start
from arena.workers.process import Worker, share_out
from powergrid import Setup


class StartCheck(NamedTuple):
    """The game that a bot is started for, and never plays."""

    setup: Setup
    conditions: Conditions

    @staticmethod
    def of(league: LeagueSpec) -> "StartCheck":
        map_settings = next(iter(league.maps.values()))
        return StartCheck(
            map_settings.deal(league.players[0], map_seed=0, seed=0), league.conditions
        )


class Admission(NamedTuple):
    """The bots that are ready, and the reason why each other one is not, both by name."""

    programs: dict[str, Program]
    reasons: dict[str, str]


async def admit(
    sources: Mapping[str, Path],
    start_check: StartCheck,
    builder: BotBuilder,
    workers: Sequence[Worker],
    notice: Callable[[str], None],
) -> Admission:
    programs: dict[str, Program] = {}
    reasons: dict[str, str] = {}

    async def build(_: Worker, name: str) -> None:
        try:
            programs[name] = await builder.prepare(sources[name], name, notice)
        except InputError as error:
            reasons[name] = str(error)

    async def start(worker: Worker, name: str) -> None:
        fault = await worker.do(partial(try_start, programs[name], *start_check))
        if fault is not None:
            del programs[name]
            reasons[name] = f"{fault.detail}.{excerpt(fault.output)}"

    await share_out(workers, sources, build)
    await share_out(workers, sorted(programs), start)  # only now, when no build can slow them
    return Admission(dict(sorted(programs.items())), dict(sorted(reasons.items())))
