"""Git LFS keeps a large file outside its repository, and commits a short pointer in its place."""

import hashlib
import os
import re
import shutil
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote_to_bytes, urlsplit

from arena.bots.archives import source_files
from arena.bots.git import Git, GitError
from arena.bots.listing import MAX_BYTES
from arena.inputs.errors import InputError, Location, quoted

_MAX_POINTER_BYTES = 1024
_POINTER = re.compile(
    rb"\s*version https://(?:git-lfs|hawser)\.github\.com/spec/v1\s+(?P<extensions>(?:ext-.*\n)*)"
    rb"oid sha256:(?P<oid>[0-9a-f]{64})\s+size (?P<size>[0-9]+)\s*"
)
_REPOSITORY = "lfs"


class _Pointer(NamedTuple):
    oid: str
    """The SHA-256 hash of the file."""
    size: int
    extended: bool
    """Whether a program of the author's changed the file before it was stored."""


def refuse_pointers(copy: Path, shown_as: Path) -> None:
    """Raises `InputError` if a bot's snapshot holds a pointer."""
    if pointers := _pointers(copy):
        raise InputError(
            f"the bot holds only a Git LFS pointer in place of {_named(pointers)}",
            "Submit the repository's address instead, or run 'git lfs pull' in a clone and submit "
            'that folder. GitHub\'s "Download ZIP" leaves such files out.',
            Location(shown_as),
        )


def replace_pointers(git: Git, copy: Path) -> None:
    """Put the real file, from the repository's LFS storage, in place of each pointer."""
    pointers = _pointers(copy)
    if not pointers:
        return
    if extended := [name for name, pointer in pointers.items() if pointer.extended]:
        cause = f"a Git LFS extension, which is never run here, stored {_named(extended)}"
        raise InputError(cause, "Submit a folder or a zip that holds the real files.")
    with source_files(copy, frozenset()) as found:
        if (
            sum(pointers.get(source_file.name, source_file).size for source_file in found)
            > MAX_BYTES
        ):
            raise git.too_large()
    store, complaint = git.folder / "store", ""
    try:
        if git.source.url.startswith("file://"):
            store = _local_store(git)
        else:
            _download(git, pointers, store)
    except GitError as error:
        complaint = str(error)
    if missing := [name for name, p in pointers.items() if not _take(p, store, copy / name)]:
        raise InputError(
            f"the Git LFS storage of {quoted(git.source.shown)} did not supply {_named(missing)}",
            "The author should run 'git lfs push --all origin', or send a zip that holds the real "
            f"files. A server that .lfsconfig names is never asked.{complaint}",
        )


def _pointers(copy: Path) -> dict[str, _Pointer]:
    pointers = {}
    with source_files(copy, frozenset()) as found:
        for source_file in found:
            is_short = source_file.link is None and source_file.size < _MAX_POINTER_BYTES
            if is_short and (match := _POINTER.fullmatch((copy / source_file.name).read_bytes())):
                oid, size = match["oid"].decode(), int(match["size"])
                pointers[source_file.name] = _Pointer(oid, size, bool(match["extensions"]))
    return dict(sorted(pointers.items()))


def _local_store(git: Git) -> Path:
    """A local repository's LFS store, read directly: git-lfs would obey its config and write."""
    path = os.fsdecode(unquote_to_bytes(urlsplit(git.source.url).path)).rstrip("/")
    found = next(filter(os.path.exists, (f"{path}/.git", path)), f"{path}.git")
    return git.folder / git.run(found, "rev-parse", "--git-common-dir").removesuffix("\n") / "lfs"


def _download(git: Git, pointers: Mapping[str, _Pointer], store: Path) -> None:
    """Download the files. git-lfs gets a new commit of only pointers, so it sees no .lfsconfig."""
    git.create(_REPOSITORY)
    try:
        git.run(_REPOSITORY, "lfs", "version")
    except GitError:
        raise InputError(
            f"Git LFS keeps {_named(pointers)}, and git-lfs is not installed",
            "Install it (on Debian, 'apt install git-lfs'), or submit a folder or a zip that "
            "holds the real files.",
        ) from None
    commit = "commit refs/heads/wanted\ncommitter arena <> 0 +0000\ndata 0\n"
    for number, (oid, size, _) in enumerate(pointers.values()):
        text = f"version https://git-lfs.github.com/spec/v1\noid sha256:{oid}\nsize {size}\n"
        commit += f"M 100644 inline {number}\ndata {len(text)}\n{text}"
    git.run(_REPOSITORY, "fast-import", "--quiet", stdin=commit.encode())
    for setting in (("remote.submitted.url", git.source.url), ("lfs.storage", str(store))):
        git.run(_REPOSITORY, "config", "--local", *setting)
    everything = "--include=", "--exclude="  # whatever the user's own settings leave out
    git.run(_REPOSITORY, "lfs", "fetch", *everything, "submitted", "wanted")


def _take(pointer: _Pointer, store: Path, target: Path) -> bool:
    """Copy a downloaded file to `target`. Returns whether it is the one that `pointer` names."""
    file = store / "objects" / pointer.oid[:2] / pointer.oid[2:4] / pointer.oid
    if pointer.size == 0:  # git-lfs downloads nothing for an empty file
        target.write_bytes(b"")
    elif file.is_file() and file.stat().st_size == pointer.size:
        shutil.copyfile(file, target)
    with target.open("rb") as written:
        return hashlib.file_digest(written, "sha256").hexdigest() == pointer.oid


def _named(names: Collection[str]) -> str:
    more = f" and {len(names) - 3:,} more" if len(names) > 3 else ""
    return ", ".join(map(quoted, list(names)[:3])) + more
