"""Builds and starts each entry before the first game, so that a broken one is never a result."""

from collections.abc import Callable, Sequence
from functools import partial

from arena.bots.output import excerpt
from arena.bots.program import Program, Workshop
from arena.inputs.errors import InputError
from arena.league.config import Entry, League
from arena.league.workers import Worker, share_out
from arena.referee.game import try_start


async def admit(
    league: League,
    entries: Sequence[Entry],
    workshop: Workshop,
    workers: Sequence[Worker],
    notice: Callable[[str], None],
) -> tuple[dict[str, Program], dict[str, str]]:
    """The bots that are ready, and the reason why each other one is not, both by name."""
    programs: dict[str, Program] = {}
    reasons: dict[str, str] = {}
    setup = next(iter(league.venues.values())).deal(league.players[0], map_seed=0, seed=0)

    async def build(_: Worker, entry: Entry) -> None:
        try:
            programs[entry.name] = await workshop.prepare(entry.source, entry.name, notice)
        except InputError as error:
            reasons[entry.name] = str(error)

    async def start(worker: Worker, name: str) -> None:
        fault = await worker.do(partial(try_start, programs[name], setup, league.conditions))
        if fault is not None:
            del programs[name]
            reasons[name] = f"{fault.detail}.{excerpt(fault.output)}"

    await share_out(workers, entries, build)
    await share_out(workers, sorted(programs), start)  # only now, when no build can slow them
    return dict(sorted(programs.items())), dict(sorted(reasons.items()))
