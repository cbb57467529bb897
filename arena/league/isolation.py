"""Decides whether bots run in the sandbox, and what it must hide from them."""

from collections.abc import Collection, Iterable
from pathlib import Path

from arena.bots.find import is_shipped
from arena.host.confine.cores import usable_cores
from arena.host.confine.sandbox import Sandbox, find_sandbox_problem
from arena.host.folders import cache_folder, real_path
from arena.inputs.errors import InputError
from arena.league.files.entries import submissions_folder
from arena.league.spec import LeagueSpec


def require_sandbox(
    sources: Collection[Path],
    waiver: str,
    private: Iterable[Path] = (),
    toolchains: Iterable[Path] = (),
) -> Sandbox | None:
    """None only if this host has none and every bot is a shipped one. `waiver` is the way round."""
    problem = find_sandbox_problem()
    submitted = [source for source in sources if not is_shipped(source)]
    if problem is None:
        return Sandbox.plan([Path.cwd(), cache_folder(), *submitted, *private], toolchains)
    if submitted:
        raise InputError(
            f"submitted bots run in a sandbox, and {problem.cause}",
            f"{problem.fix}. Or, if you trust them as your own code, {waiver}.",
        )
    return None


def league_sandbox(league: LeagueSpec, sources: Collection[Path], *private: Path) -> Sandbox | None:
    """Raises `InputError` if this host cannot give bots what the league promises them."""
    cores = league.conditions.cores
    if cores > usable_cores():
        raise InputError(
            f"the league gives each bot {cores} cores, and this process may use {usable_cores()}",
            "Lower 'cores' under 'limits', or use a larger machine.",
        )
    if league.conditions.isolation == "none":
        return None
    waiver = "write 'isolation: none' in the league file"
    own = (league.file.parent, league.file, submissions_folder(league.file))  # Any may be a link.
    rivals = [e.source for e in (*league.entries, league.fill) if e and not is_shipped(e.source)]
    return require_sandbox(sources, waiver, [*own, *rivals, *private], league.toolchains)


def exposure(league: LeagueSpec, sandbox: Sandbox | None, out: Path) -> str | None:
    """A warning, if the results are hidden from bots only by a command that is told of them."""
    if sandbox is None:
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
