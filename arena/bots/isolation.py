"""Decides whether bots run in the sandbox."""

from collections.abc import Callable, Collection, Iterable
from pathlib import Path

from arena.bots.find import is_shipped
from arena.host.confine.sandbox import Sandbox, find_sandbox_problem
from arena.host.folders import cache_folder
from arena.inputs.errors import InputError

LEAGUE_WAIVER = "write 'isolation: none' in the league file"


def choose_sandbox(
    isolation: str,
    sources: Collection[Path],
    private: Iterable[Path] = (),
    toolchains: Iterable[Path] = (),
    *,
    waiver: str = LEAGUE_WAIVER,
    warn: Callable[[str], None] | None = None,
) -> Sandbox | None:
    """The sandbox for these bots, which hides `private` from them, or None if they have none.

    On a host with no sandbox, shipped bots run without one. Any other bot is then an `InputError`
    that offers `waiver` as the way round, or only a warning if `warn` is given.
    """
    if isolation == "none":
        return None
    problem = find_sandbox_problem()
    submitted = [source for source in sources if not is_shipped(source)]
    if problem is None:
        return Sandbox.plan([Path.cwd(), cache_folder(), *submitted, *private], toolchains)
    if submitted and warn is None:
        raise InputError(
            f"submitted bots run in a sandbox, and {problem.cause}",
            f"{problem.fix}. Or, if you trust them as your own code, {waiver}.",
        )
    if submitted and warn is not None:
        warn(f"Warning: bots run without a sandbox, as {problem.cause}.")
    return None
