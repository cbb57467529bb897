"""`arena play`."""

import secrets
import sys
from functools import partial
from pathlib import Path

from arena.bots.find import find_bot
from arena.bots.program import Workshop, source_name
from arena.inputs.errors import InputError, quoted, suggest
from arena.league.deals import bot_seed, deal_setup, secret_from_seed
from arena.referee.game import referee
from arena.referee.match import Conditions, Match
from arena.referee.signals import SignalledError, run_until_signal
from arena.reports.narration import Narrator
from arena.reports.terminal import console, say
from powergrid import MAPS, PLAYER_COUNTS


def play(bots: list[str], map_id: str, seed: str | None) -> None:
    sources = [find_bot(bot, Path()) for bot in bots]
    if len(bots) not in PLAYER_COUNTS:
        raise InputError(
            f"a game takes 2 to 6 bots, and you named {len(bots)}",
            "Add a rival, such as greedy." if len(bots) < 2 else "For more, use 'arena run'.",
        )
    if map_id.casefold() not in MAPS:
        raise InputError(f"unknown map {quoted(map_id)}", suggest(map_id, MAPS, "maps"))
    seed = str(secrets.randbelow(1_000_000)) if seed is None else seed
    try:
        run_until_signal(partial(_play, sources, map_id.casefold(), seed))
    except SignalledError as stop:
        sys.exit(stop.exit_status)


async def _play(sources: list[Path], map_id: str, seed: str) -> None:
    secret, game = secret_from_seed(seed), "play"
    with Workshop.open() as workshop:
        stderr = console(stderr=True)
        ready = {
            source: await workshop.prepare(source, echo=partial(say, stderr, style="dim"))
            for source in dict.fromkeys(sources)
        }
        if len({program.name for program in ready.values()}) < len(ready):  # as after copying a bot
            ready = {source: ready[source]._replace(name=source_name(source)) for source in ready}
        programs = tuple(ready[source] for source in sources)
        setup = deal_setup(secret, map_id, len(programs))
        seeds = tuple(bot_seed(secret, game, seat) for seat in range(len(programs)))
        names = [program.name for program in programs]
        narrator = Narrator(console(), stderr, f"Game with --seed {seed}", names)
        record = await referee(Match(game, setup, programs, seeds, Conditions()), narrator)
    narrator.conclude(record.result, record.rounds)
    narrator.tell_timings(record.timings)
