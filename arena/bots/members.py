"""Lists the files of a folder, a zip or a tar.gz, all in one form."""

import gzip
import io
import lzma
import os
import re
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from arena.inputs.errors import InputError, Place

RESULTS_FILE = "results.sqlite"
VENV_FILE = "pyvenv.cfg"

# These come and go without changing how a bot plays.
CLUTTER = re.compile(
    r"\.(DS_Store|git|idea|vscode|(mypy|pytest|ruff)_cache)|__MACOSX|__pycache__|\._.*"
    r"|Thumbs\.db|desktop\.ini|\..*\.sw[a-p]|\.#.*|#.*#|.*~"  # editors' swap and backup files
)

_MAX_HEADER_BYTES = 1 << 20
_DAMAGE = (
    zipfile.BadZipFile, tarfile.TarError, gzip.BadGzipFile, lzma.LZMAError, zlib.error, EOFError,
    RuntimeError, ValueError, KeyError, OverflowError,
)  # fmt: skip


class Member(NamedTuple):
    """A file, a link or, with neither `open` nor `link`, something to pass over."""

    name: str
    size: int = 0
    open: Callable[[], IO[bytes] | None] | None = None
    link: str | None = None


@contextmanager
def members(source: Path, skip: frozenset[str]) -> Iterator[Iterator[Member]]:
    """They can be opened for as long as this is. `skip` are folders at the top of a folder."""
    if source.is_dir():
        yield _in_folder(source, skip)
        return
    try:
        with source.open("rb") as file:
            start = file.read(262)  # by what it is, not by what it is called
        if start.startswith(b"\x1f\x8b"):
            with _ShortReads(source) as plain, tarfile.TarFile(fileobj=plain) as tar:
                yield _in_tar(tar)
        elif start.endswith(b"ustar"):
            with tarfile.TarFile(source) as tar:
                yield _in_tar(tar)
        else:
            with zipfile.ZipFile(source) as archive:
                yield _in_zip(archive)
    except _DAMAGE as error:
        raise InputError(
            f"cannot unpack this archive ({str(error)[:200]})",
            "Pack the folder again, as a zip or a tar.gz with no password.",
            Place(source),
        ) from None


def _in_folder(root: Path, skip: frozenset[str]) -> Iterator[Member]:
    folders = [root]
    while folders:
        for path in folders.pop().iterdir():
            name = str(path.relative_to(root))
            if CLUTTER.fullmatch(path.name) or name in skip:
                continue
            if path.is_symlink():
                yield Member(name, link=str(path.readlink()))
            elif path.is_file():
                yield Member(name, path.stat().st_size, partial(io.FileIO, path))
            elif path.is_dir() and not any((path / f).exists() for f in (RESULTS_FILE, VENV_FILE)):
                folders.append(path)


def _in_zip(archive: zipfile.ZipFile) -> Iterator[Member]:
    for info in archive.infolist():
        name = _zip_name(info).replace("\\", "/")
        if name.endswith("/"):
            yield Member(name)
        elif stat.S_ISLNK(info.external_attr >> 16):
            with archive.open(info) as target:
                yield Member(name, link=os.fsdecode(target.read(4096)))
        else:
            yield Member(name, info.file_size, partial(archive.open, info))


def _zip_name(info: zipfile.ZipInfo) -> str:
    """macOS and Info-ZIP write UTF-8 names without saying so."""
    try:
        return info.filename if info.flag_bits & 0x800 else info.filename.encode("cp437").decode()
    except UnicodeError:
        return info.filename


def _in_tar(tar: tarfile.TarFile) -> Iterator[Member]:
    sizes: dict[str, int] = {}
    for info in tar:
        name = info.name.replace("\\", "/")
        sizes[info.name] = sizes[info.linkname] if info.islnk() else info.size
        if info.issym():
            yield Member(name, link=info.linkname)
        elif info.isfile() or info.islnk():
            yield Member(name, sizes[info.name], partial(tar.extractfile, info))
        else:
            yield Member(name, info.size)


class _ShortReads(gzip.GzipFile):
    """`tarfile` reads a header whole, however long it claims to be."""

    def read(self, size: int | None = -1) -> bytes:
        if size is None or not 0 <= size <= _MAX_HEADER_BYTES:
            raise tarfile.ReadError("a header is too long")
        return super().read(size)
