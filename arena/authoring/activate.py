"""Makes a version that a league has kept the one that plays."""

from pathlib import Path

from trio.to_thread import run_sync

from arena.authoring.submit import allowed, refuse_listed
from arena.inputs.errors import InputError, Location, quoted
from arena.inputs.values import Value
from arena.league.files import entries
from arena.league.files.frozen_copies import find_alteration
from arena.league.files.history import find_version, kept_versions, names_of
from arena.league.files.record import Row
from arena.league.spec import LeagueSpec


async def activate_version(
    file: Path, league: LeagueSpec, reference: str, name: str | None, *, late: bool
) -> Row:
    """Enter the version whose id starts with `reference`. It passed the check when it was kept."""
    version = find_version(file, reference)
    name = _whose(file, version, name)
    refuse_listed(league, name, "Take it out there.")
    if alteration := find_alteration(home := entries.submissions_folder(file) / version):
        cause = f"this frozen copy is not as it was submitted: {alteration}"
        raise InputError(cause, "Undo that, or submit the same bot again.", Location(home))
    # A withdrawn entry comes back with the owner that it had last.
    owners = {line.name: line.owner for line in kept_versions(file)}
    row = Row(kind="activation", name=name, version=version, owner=owners.get(name))
    row = allowed(file, league, row, late=late)
    return await run_sync(lambda: entries.enter(file, row, home, replace=True))


def _whose(file: Path, version: str, given: str | None) -> str:
    names = names_of(file, version)
    whose = f"version {version} was submitted as {' and '.join(map(quoted, names))}"
    if given is None:
        if len(names) == 1:
            return names[0]
        cause = whose if names else f"the record does not say whose version {version} is"
        raise InputError(cause, "Say which entry it is for, with --name.")
    wanted = Value.option("--name", given).name()
    for name in names or [line.name for line in kept_versions(file) if line.name]:
        if name.casefold() == wanted.casefold():
            return name
    if names:
        raise InputError(f"{whose}, not {quoted(wanted)}", "Check the id in 'arena entries'.")
    return wanted
