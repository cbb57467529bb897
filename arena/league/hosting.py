"""Opens the pool that plays a league, on this machine or on a cluster."""

from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager
from pathlib import Path

from arena.bots.find import is_shipped
from arena.bots.isolation import LEAGUE_WAIVER, choose_sandbox
from arena.host.confine.cores import default_jobs, usable_cores
from arena.host.confine.sandbox import Sandbox
from arena.host.folders import real_path
from arena.inputs.errors import InputError
from arena.league.files.entries import submissions_folder
from arena.league.spec import LeagueSpec
from arena.workers.local import open_local_pool
from arena.workers.pool import Notice, Pool, PoolSettings


@asynccontextmanager
async def open_pool(
    league: LeagueSpec, results: Path, notice: Notice, jobs: int | None, cluster: str | None = None
) -> AsyncIterator[Pool]:
    """A pool that plays at most `jobs` games at a time, and hides `results` from the bots."""
    if cluster is not None:
        from arena.workers.cluster.pool import open_cluster  # Only this needs Dask.

        async with open_cluster(cluster, pool_settings(league), jobs, notice) as remote:
            yield remote
        return
    sandbox = league_sandbox(league, league.sources(), results)
    jobs = jobs or default_jobs(league.conditions.cores)
    for warning in filter(None, (crowding(league, jobs), exposure(league, sandbox, results))):
        notice(warning)
    async with open_local_pool(pool_settings(league), sandbox, jobs, notice) as local:
        yield local


def pool_settings(league: LeagueSpec, *, trusted: bool = False) -> PoolSettings:
    """If the bots are `trusted`, the pool admits them even where it has no sandbox."""
    terms = league.conditions._replace(isolation="none") if trusted else league.conditions
    setup = next(iter(league.maps.values())).deal(league.players[0], map_seed=0, seed=0)
    submitted = not all(map(is_shipped, league.sources()))
    return PoolSettings(terms, setup, league.build_limits, league.toolchains, submitted)


def league_sandbox(
    league: LeagueSpec,
    sources: Collection[Path],
    *private: Path,
    waiver: str = LEAGUE_WAIVER,
    warn: Callable[[str], None] | None = None,
) -> Sandbox | None:
    """`choose_sandbox`, with the league's files and bots hidden as well.

    Raises `InputError` if this host cannot give bots what the league promises them.
    """
    file, terms = league.file, league.conditions
    own = (file.parent, file, submissions_folder(file)) if file else ()  # Any may be a link.
    hidden = [*own, *(bot for bot in league.sources() if not is_shipped(bot)), *private]
    hidden += [league.roster] if league.roster else []
    hidden += [provider.secret_file for provider in league.server.providers]
    sandbox = choose_sandbox(
        terms.isolation, sources, hidden, league.toolchains, waiver=waiver, warn=warn
    )
    if terms.cores > (cores := usable_cores()) and (sandbox is not None or warn is None):
        raise InputError(
            f"the league gives each bot {terms.cores} cores, and this process may use {cores}",
            "Lower 'cores' under 'limits', or use a larger machine.",
        )
    return sandbox


def crowding(league: LeagueSpec, jobs: int) -> str | None:
    """A warning, if this machine has too few cores for so many games at a time."""
    if jobs > (most := default_jobs(league.conditions.cores)):
        return f"Warning: with more than --jobs {most}, games share cores and bots think less."
    return None


def exposure(league: LeagueSpec, sandbox: Sandbox | None, out: Path) -> str | None:
    """A warning, if the results are hidden from bots only by a command that is told of them."""
    if sandbox is None or league.file is None:
        return None
    always_hidden = {real_path(league.file.parent), real_path(Path.home())} & set(sandbox.hidden)
    shared = set(map(real_path, sandbox.shared))
    nearest = next(filter((always_hidden | shared).__contains__, real_path(out).parents), None)
    if nearest not in shared:
        return None
    return (
        f"Warning: {out} is inside {nearest}, which bots can read. This run hides it from them, "
        "but other runs and 'arena submit' do not. Keep results in the league's folder."
    )
