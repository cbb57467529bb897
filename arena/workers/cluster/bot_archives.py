"""Packs a snapshot of a bot into an archive, named by its version, to send to a cluster."""

import tarfile
from pathlib import Path
from typing import NamedTuple

import trio

from arena.bots.archives import source_files
from arena.bots.find import is_shipped
from arena.bots.parameters import BotSource, Parameters
from arena.bots.snapshot import snapshot
from arena.host.janitor import delete
from arena.inputs.shipped import shipped_bots


class BotArchive(NamedTuple):
    files_version: str
    """The version of its files alone. Bots that differ only in their parameters share a file."""
    shown_as: Path
    """The path by which messages name the bot's folder."""
    shipped: str | None
    """The bot's name if it is a shipped bot. Every worker has those, so they are not sent."""
    parameters: Parameters

    @property
    def version(self) -> str:
        return self.parameters.version(self.files_version)

    def file(self, folder: Path) -> Path:
        return folder / f"{self.files_version}.tar.gz"

    def source(self, folder: Path) -> BotSource:
        path = shipped_bots()[self.shipped] if self.shipped else self.file(folder)
        return BotSource(path, self.parameters)


async def pack(source: BotSource, folder: Path) -> BotArchive:
    """Write a bot's archive into `folder`. Raises `InputError` if the bot cannot be copied."""
    return await trio.to_thread.run_sync(_pack, *source, folder)


def _pack(source: Path, parameters: Parameters, folder: Path) -> BotArchive:
    copy, check = folder / "copy", trio.from_thread.check_cancelled
    try:
        copied = snapshot(source, copy, check)
        shipped = source.name if is_shipped(source) else None
        archive = BotArchive(copied.version, copied.shown_as, shipped, parameters)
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
