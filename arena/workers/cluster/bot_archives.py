"""Bots as they travel: a frozen copy in an archive, named by its content."""

import tarfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import trio

from arena.bots.archives import source_files
from arena.bots.program import Program
from arena.bots.snapshot import snapshot
from arena.host.janitor import delete
from arena.inputs.errors import InputError
from arena.inputs.shipped import opponents
from arena.league.spec import Entry


class BotArchive(NamedTuple):
    version: str
    shown_as: Path
    """What the organiser calls the bot's folder."""
    opponent: str | None
    """The name of a shipped opponent. Every worker has those, so they do not travel."""

    def file(self, folder: Path) -> Path:
        return folder / f"{self.version}.tar.gz"

    def program(self, name: str) -> Program:
        """What stands for the bot in a job, until the job goes to a worker."""
        return Program.unbuilt(name, self.version, shipped=self.opponent is not None)


async def pack(
    entries: Sequence[Entry], folder: Path
) -> tuple[dict[str, BotArchive], dict[str, str]]:
    """The parcels, and the reason why each other entry has none, both by name."""
    archives, reasons = {}, {}
    for entry in entries:
        try:
            archives[entry.name] = await trio.to_thread.run_sync(_pack, entry.source, folder)
        except InputError as error:
            reasons[entry.name] = str(error)
    return archives, reasons


def _pack(source: Path, folder: Path) -> BotArchive:
    copy, check = folder / "copy", trio.from_thread.check_cancelled
    try:
        frozen = snapshot(source, copy, check)
        opponent = source.name if source in opponents().values() else None
        archive = BotArchive(frozen.version, frozen.shown_as, opponent)
        with (
            tarfile.open(archive.file(folder), "w:gz", compresslevel=1) as tar,
            source_files(copy, frozenset()) as found,
        ):
            for source_file in found:
                check()
                tar.add(copy / source_file.name, source_file.name)
    finally:
        delete(copy)
    return archive
