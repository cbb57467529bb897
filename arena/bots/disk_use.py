"""Measures what a bot's folders hold, however deeply a build has nested them."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import trio

_BLOCK_BYTES = 4096


def bytes_used(folders: Iterable[Path]) -> int:
    """The folders' disk use. An empty file counts as a block, so a build cannot use up inodes."""
    used = 0
    for entry in _entries(folders):
        with suppress(OSError):  # A build that is running may have removed it.
            used += max(_BLOCK_BYTES, entry.stat(follow_symlinks=False).st_blocks * 512)
    return used


def count_files(folders: Iterable[Path]) -> int:
    """The number of entries in the folders, without Python's caches, which come and go."""
    return sum("/__pycache__" not in entry.path for entry in _entries(folders))


def _entries(folders: Iterable[Path]) -> Iterator[os.DirEntry[str]]:
    """Every entry below the folders. Run it in a trio thread; it stops if its task is cancelled."""
    waiting = list(map(str, folders))
    while waiting:
        trio.from_thread.check_cancelled()
        with suppress(OSError), os.scandir(waiting.pop()) as entries:
            for entry in entries:
                yield entry
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(entry.path)
