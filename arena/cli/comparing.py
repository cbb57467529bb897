"""`arena compare`."""

import secrets
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from arena.authoring.compare import PairedDeals, play_deals
from arena.bots.find import find_bot
from arena.bots.program import Program
from arena.bots.python_loader import can_load
from arena.cli import session
from arena.cli.commands.choices import Isolation
from arena.host.confine.cores import default_jobs
from arena.host.output import excerpt
from arena.inputs.errors import InputError
from arena.inputs.paths import split_unless_path
from arena.inputs.values import Value
from arena.league.files.league_file import player_counts
from arena.league.files.maps import read_maps
from arena.matches.conditions import Conditions, Launch
from arena.matches.deals import SECRET_BYTES, secret_from_seed
from arena.ratings.sequential import SequentialTest
from arena.referee.game import try_start
from arena.terminal.compare import Comparison
from arena.terminal.console import console
from arena.workers.process import Worker, open_workers


def compare(
    new: str,
    old: str,
    options: Mapping[str, tuple[str, str | None]],
    *,
    league_file: str | None,
    gain: float,
    max_games: int,
    seed: str | None,
    jobs: int | None,
    isolation: Isolation | None,
    launch: Launch | None,
    as_json: bool,
) -> None:
    """`options` has, under each key, the option that stands for it and its text."""
    fields = {key: Value.option(option, text) for key, (option, text) in options.items() if text}
    league = session.optional_league(league_file)
    players = (
        player_counts(fields["players"])
        if "players" in fields
        else league.players
        if league
        else (4,)
    )
    own_maps = league is None or "maps" in fields or not set(players) <= set(league.players)
    maps_by_id = read_maps(fields, players, Path()) if own_maps or league is None else league.maps
    rivals = split_unless_path(fields["opponents"], Path()) if "opponents" in fields else []
    references = [new, old, *([rival.text() for rival in rivals] or ["greedy"])]
    sources = [find_bot(reference, Path()) for reference in references]
    terms = league.conditions if league else Conditions()
    launch = launch or (league.launch if league else Launch.FRESH)
    if launch is Launch.IN_PROCESS:
        if isolation is Isolation.SANDBOX:
            cause = "a bot in the referee's process has no sandbox"
            raise InputError(cause, "Add '--launch reuse', or leave out '--isolation sandbox'.")
        isolation = Isolation.NONE
    sandbox = session.choose_sandbox(isolation, sources, league)
    secret = secrets.token_bytes(SECRET_BYTES) if seed is None else secret_from_seed(seed)
    comparison = Comparison(new, old, SequentialTest(gain), gain)

    async def job() -> None:
        async with (
            session.open_builder(sandbox, league) as builder,
            open_workers(sandbox, jobs or default_jobs(terms.cores), terms.cores) as workers,
        ):
            ready = {s: await session.prepare(builder, s) for s in dict.fromkeys(sources)}
            first, second, *others = (ready[source] for source in sources)
            deals = PairedDeals(
                first, second, others, list(maps_by_id.values()), players, terms, secret, launch
            )
            for source, program in ready.items():
                await _refuse_unless_it_starts(source, program, deals, workers[0])
                if launch is Launch.IN_PROCESS and not can_load(program):
                    session.notice(
                        f"{program.name} keeps a process of its own: only a Python script "
                        "that calls serve can play in process."
                    )
            if first.version == second.version:
                session.notice("Both are the same version.")
            with comparison.showing(console(stderr=True)):
                await play_deals(deals, max_games // 2, workers, comparison.take)

    try:
        session.run_job(job)
    except SystemExit:  # what was played is still worth seeing
        if comparison.games:
            session.notice("Stopped early. So far:")
            comparison.conclude(as_json=as_json)
        raise
    comparison.conclude(as_json=as_json)


async def _refuse_unless_it_starts(
    source: Path, program: Program, deals: PairedDeals, worker: Worker
) -> None:
    setup = next(deals.deal(0))[0].setup
    fault = await worker.do(partial(try_start, program, setup, deals.conditions))
    if fault is not None:
        fix = f"'arena check' says what to change.{excerpt(fault.output)}"
        raise InputError(f"{source} does not start. {fault.detail}", fix)
