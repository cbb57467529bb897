"""`arena compare`."""

import secrets
from collections.abc import Mapping
from pathlib import Path

from arena.authoring.compare import PairedDeals, play_deals
from arena.bots.find import find_bot, unique_names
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
from arena.league.hosting import pool_settings
from arena.matches.conditions import Launch
from arena.matches.deals import SECRET_BYTES, secret_from_seed
from arena.matches.match import Fault
from arena.ratings.sequential import SequentialTest
from arena.terminal.compare import Comparison
from arena.terminal.console import console
from arena.workers.local import open_local_pool
from arena.workers.pool import Refusal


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
    players = player_counts(fields["players"]) if "players" in fields else league.players
    own_maps = "maps" in fields or not set(players) <= set(league.players)
    maps = read_maps(fields, players, Path()) if own_maps else league.maps
    rivals = split_unless_path(fields["opponents"], Path()) if "opponents" in fields else []
    references = [new, old, *([rival.text() for rival in rivals] or ["greedy"])]
    sources = [find_bot(reference, Path()) for reference in references]
    terms = league.conditions
    launch = launch or league.launch
    if launch is Launch.IN_PROCESS:
        if isolation is Isolation.SANDBOX:
            cause = "a bot in the referee's process has no sandbox"
            raise InputError(cause, "Add '--launch reuse', or leave out '--isolation sandbox'.")
        isolation = Isolation.NONE
    sandbox = session.sandbox_for(isolation, sources, league)
    secret = secrets.token_bytes(SECRET_BYTES) if seed is None else secret_from_seed(seed)
    comparison = Comparison(new, old, SequentialTest(gain), gain)

    async def job() -> None:
        settings = pool_settings(league._replace(maps=maps, players=players), trusted=not sandbox)
        at_a_time, named = jobs or default_jobs(terms.cores), unique_names(sources)
        async with open_local_pool(
            settings, sandbox, at_a_time, session.notice, warm=True, echo=session.notice
        ) as pool:
            bots, refusals = await pool.admit(named)
            for name, source in named.items():
                if name in refusals:
                    raise _as_error(source, refusals[name])
                if launch is Launch.IN_PROCESS and not can_load(pool.programs[bots[name]]):
                    session.notice(
                        f"{name} keeps a process of its own: only a Python script "
                        "that calls serve can play in process."
                    )
            by_source = {source: bots[name] for name, source in named.items()}
            first, second, *others = (by_source[source] for source in sources)
            deals = PairedDeals(
                first, second, others, [*maps.values()], players, terms, secret, launch
            )
            if first.version == second.version:
                session.notice("Both are the same version.")
            with comparison.showing(console(stderr=True)):
                await play_deals(deals, max_games // 2, pool, comparison.take)

    try:
        session.run_job(job)
    except SystemExit:  # what was played is still worth seeing
        if comparison.games:
            session.notice("Stopped early. So far:")
            comparison.conclude(as_json=as_json)
        raise
    comparison.conclude(as_json=as_json)


def _as_error(source: Path, refusal: Refusal) -> InputError:
    if isinstance(fault := refusal.cause, Fault):
        fix = f"'arena check' says what to change.{excerpt(fault.output)}"
        return InputError(f"{source} does not start. {fault.detail}", fix)
    assert isinstance(refusal.cause, InputError)  # Only a cluster gives none.
    return refusal.cause
