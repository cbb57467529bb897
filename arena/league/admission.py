"""Builds and starts each entry before the first game, so that a broken one is never a result."""

import trio

from arena.bots.process import excerpt
from arena.bots.program import Program, Workshop
from arena.inputs.errors import InputError
from arena.league.config import Entry, League
from arena.referee.game import try_start


async def admit(
    league: League, workshop: Workshop, jobs: int
) -> tuple[dict[str, Program], dict[str, str]]:
    """The bots that are ready, and the reason why each other one is not, both by name."""
    programs: dict[str, Program] = {}
    reasons: dict[str, str] = {}
    setup = next(iter(league.venues.values())).deal(league.players[0], map_seed=0, seed=0)
    entries = iter(league.entries)

    async def examine(entry: Entry) -> None:
        try:
            program = await workshop.prepare(entry.source, entry.name)
        except InputError as error:
            reasons[entry.name] = str(error)
            return
        fault = await try_start(program, setup, league.conditions)
        if fault is None:
            programs[entry.name] = program
        else:
            reasons[entry.name] = f"{fault.detail}.{excerpt(fault.output)}"

    async def examine_next() -> None:
        for entry in entries:
            await examine(entry)

    async with trio.open_nursery() as nursery:
        for _ in range(min(jobs, len(league.entries))):
            nursery.start_soon(examine_next)
    return programs, dict(sorted(reasons.items()))
