"""Lists the files of a folder, a zip or a tar.gz, all in one form."""

import gzip
import io
import os
import posixpath
import re
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple, cast

from arena.bots.find import MANIFEST, SCRIPT
from arena.inputs.errors import InputError, Location
from arena.inputs.paths import RESULTS_FILE

VENV_FILE = "pyvenv.cfg"

# These come and go without changing how a bot plays.
CLUTTER = re.compile(
    r"\.(DS_Store|git|idea|vscode|(mypy|pytest|ruff)_cache)|__MACOSX|__pycache__|\._.*"
    r"|Thumbs\.db|desktop\.ini|\..*\.sw[a-p]|\.#.*|#.*#|.*~"  # editors' swap and backup files
)

_MAX_HEADER_BYTES = 64 << 10
_MAX_LISTING_BYTES = 128 << 20
_MAX_PADDING_BYTES = 8 << 20
_UNPACKING_ERRORS = (
    zipfile.BadZipFile, tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError,
    RuntimeError, ValueError, LookupError, OverflowError,
)  # fmt: skip


class SourceFile(NamedTuple):
    """A file, a symbolic link or, with neither `open` nor `link`, an entry to skip."""

    name: str
    size: int = 0
    open: Callable[[], IO[bytes] | None] | None = None
    link: str | None = None


@contextmanager
def source_files(
    source: Path, skip: frozenset[str], shown_as: Path | None = None
) -> Iterator[Iterator[SourceFile]]:
    """A source's files, which can be opened inside the block. `skip` names top-level folders."""
    if source.is_dir():
        yield _in_folder(source, skip)
        return
    if source.suffix == ".py":  # Its own name may hold a student's number.
        yield iter([SourceFile(SCRIPT, source.stat().st_size, partial(io.FileIO, source))])
        return
    try:
        with source.open("rb") as file:
            start = file.read(262)  # the content decides the format, not the name
        if start.startswith(b"\x1f\x8b"):
            with gzip.GzipFile(source) as plain:
                yield _in_tar(plain)
        elif start.endswith(b"ustar"):
            with source.open("rb") as file:
                yield _in_tar(file)
        else:
            with zipfile.ZipFile(source) as archive:
                yield _in_zip(archive)
    except _UNPACKING_ERRORS as error:
        raise InputError(
            f"cannot unpack this archive ({str(error)[:200]})",
            "Pack the folder again, as a zip or a tar.gz with no password.",
            Location(shown_as or source),
        ) from None


def _in_folder(root: Path, skip: frozenset[str]) -> Iterator[SourceFile]:
    folders = [root]
    while folders:
        for path in _entries(folders.pop()):
            name = str(path.relative_to(root))
            if CLUTTER.fullmatch(path.name) or (name in skip and not _is_plain_file(path)):
                continue
            if path.is_symlink():
                yield SourceFile(name, link=str(path.readlink()))
            elif path.is_file():
                yield SourceFile(name, path.stat().st_size, partial(io.FileIO, path))
            elif path.is_dir():
                folders.append(path)


def _is_plain_file(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()


def _entries(folder: Path) -> Iterable[Path]:
    """A folder's entries. For results or a virtual environment, only the file that marks it."""
    named = (folder / name for name in (RESULTS_FILE, VENV_FILE, MANIFEST))
    markers = [path for path in named if path.is_symlink() or path.is_file()]
    return markers if markers and folder / MANIFEST not in markers else folder.iterdir()


def _in_zip(archive: zipfile.ZipFile) -> Iterator[SourceFile]:
    for info in archive.infolist():
        name = _zip_name(info).replace("\\", "/")
        if name.endswith("/"):
            yield SourceFile(name)
        elif info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # `zipfile` expands the others in memory, however large they turn out to be.
            raise zipfile.BadZipFile("it is compressed by another method than Deflate")
        elif stat.S_ISLNK(info.external_attr >> 16):
            with archive.open(info) as target:
                yield SourceFile(name, link=os.fsdecode(target.read(4096)))
        else:
            yield SourceFile(name, info.file_size, partial(archive.open, info))


def _zip_name(info: zipfile.ZipInfo) -> str:
    """An entry's name. macOS and Info-ZIP write UTF-8 names without setting the flag for it."""
    try:
        return info.filename if info.flag_bits & 0x800 else info.filename.encode("cp437").decode()
    except UnicodeError:
        return info.filename


def _in_tar(plain: io.BufferedIOBase) -> Iterator[SourceFile]:
    file = _LimitedReader(plain)
    tar = tarfile.TarFile(fileobj=cast(IO[bytes], file))
    earlier: dict[str, SourceFile] = {}
    for info in tar:
        if info.islnk():
            source_file = earlier[posixpath.normpath(info.linkname)]._replace(name=info.name)
        elif info.issym():
            source_file = SourceFile(info.name, link=info.linkname)
        elif info.isfile():
            source_file = SourceFile(info.name, info.size, partial(tar.extractfile, info))
        else:
            source_file = SourceFile(info.name, info.size)
        earlier[posixpath.normpath(info.name)] = source_file
        yield source_file
    # `tarfile` takes a damaged header for the end, and stops short of gzip's checksum.
    plain.seek(tar.offset)
    if not plain.read(_MAX_PADDING_BYTES).startswith(bytes(tarfile.BLOCKSIZE)):
        raise tarfile.ReadError("it is damaged or cut short")
    file.listing = False


class _LimitedReader:
    """Limits the headers that `tarfile` reads: it reads each whole, however long, and keeps all."""

    def __init__(self, plain: io.BufferedIOBase) -> None:
        self._plain = plain
        self.seek, self.tell, self.seekable = plain.seek, plain.tell, plain.seekable
        self._left = _MAX_LISTING_BYTES
        self.listing = True

    def read(self, size: int) -> bytes:
        if not self.listing:
            return self._plain.read(size)
        self._left -= size
        if not 0 <= size <= _MAX_HEADER_BYTES or self._left < 0:
            raise tarfile.ReadError("a header is too long")
        header = self._plain.read(size)
        # Before Python 3.11.10, the time to parse a run of digits grows with its square.
        if re.search(rb"(?<![0-9])[0-9]{300}", header):
            raise tarfile.ReadError("a number in a header is too long")
        return header
