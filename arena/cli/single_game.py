"""`arena play`."""

import secrets
import sys
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from arena.bots.find import find_bot
from arena.bots.program import Workshop, source_name
from arena.inputs.errors import InputError
from arena.inputs.values import Value
from arena.league.deals import deal_setup, make_match, secret_from_seed
from arena.league.venues import Venue, read_venues
from arena.referee.game import referee
from arena.referee.match import Conditions
from arena.referee.signals import SignalledError, run_until_signal
from arena.reports.narration import Narrator
from arena.reports.terminal import console, say
from powergrid import PLAYER_COUNTS


def play(bots: list[str], seed: str | None, table: Mapping[str, tuple[str, str | None]]) -> None:
    """`table` has, under each key of a league file, the option that stands for it and its text."""
    sources = [find_bot(bot, Path()) for bot in bots]
    if len(bots) not in PLAYER_COUNTS:
        raise InputError(
            f"a game takes 2 to 6 bots, and you named {len(bots)}",
            "Add a rival, such as greedy." if len(bots) < 2 else "For more, use 'arena run'.",
        )
    fields = {key: Value.option(option, text) for key, (option, text) in table.items() if text}
    venue, *others = read_venues(fields, [len(bots)], Path()).values()
    if others:
        raise fields["maps"].error("a game has one map", "For several, use 'arena run'.")
    seed = str(secrets.randbelow(1_000_000)) if seed is None else seed
    try:
        run_until_signal(partial(_play, sources, venue, seed))
    except SignalledError as stop:
        sys.exit(stop.exit_status)


async def _play(sources: list[Path], venue: Venue, seed: str) -> None:
    secret = secret_from_seed(seed)
    with Workshop.open() as workshop:
        stderr = console(stderr=True)
        ready = {
            source: await workshop.prepare(source, echo=partial(say, stderr, style="dim"))
            for source in dict.fromkeys(sources)
        }
        if len({program.name for program in ready.values()}) < len(ready):  # as after copying a bot
            ready = {source: ready[source]._replace(name=source_name(source)) for source in ready}
        programs = tuple(ready[source] for source in sources)
        setup = partial(deal_setup, secret, venue, len(programs))
        names = [program.name for program in programs]
        narrator = Narrator(console(), stderr, f"Game with --seed {seed}", names)
        record = await referee(make_match(secret, "play", setup, programs, Conditions()), narrator)
    narrator.conclude(record.result, record.rounds)
    narrator.tell_timings(record.timings)
