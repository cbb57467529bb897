"""Copies a bot's folder or zip, and names its content with a hash.

Games are played from the copy, so editing a bot during a league cannot mix two versions, and
neither a build nor a game writes into the author's folder.
"""

import hashlib
import os
import re
import shutil
import stat
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from arena.bots.find import MANIFEST
from arena.inputs.errors import InputError, Place, quoted

MAX_BYTES = 1 << 30
MAX_FILES = 50_000
RESULTS_FILE = "results.sqlite"

# These come and go without changing how a bot plays.
_CLUTTER = re.compile(
    r"\.(DS_Store|git|idea|vscode|(mypy|pytest|ruff)_cache)|__MACOSX|__pycache__"
    r"|\..*\.sw[a-p]|\.#.*|#.*#|.*~"  # editors' swap and backup files
)


def freeze(source: Path, target: Path) -> Path:
    """Copy `source` into the new folder `target`. Returns the bot's folder, relative to both."""
    target.mkdir()
    try:
        if source.is_dir():
            _copy(source, target)
        else:
            _unzip(source, target)
    except OSError as error:
        cause = f"cannot copy {error.filename or 'this bot'} ({error.strerror})"
        raise InputError(cause, "Check its permissions.", Place(source)) from None
    members = list(target.iterdir())
    wrapped = len(members) == 1 and (members[0] / MANIFEST).is_file()
    return Path(members[0].name) if wrapped and not members[0].is_symlink() else Path()


def content_hash(folder: Path) -> str:
    """A hash of the files' names and contents, the same for a folder and a zip of it."""
    digest = hashlib.sha256()
    for path in sorted(_files(folder)):
        digest.update(os.fsencode(path.relative_to(folder)) + b"\0")
        if path.is_symlink():
            digest.update(hashlib.sha256(os.fsencode(path.readlink())).digest())
        else:
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def _files(folder: Path) -> Iterator[Path]:
    """The files and links of a bot: not clutter, a league's results or a virtual environment."""
    folders = [folder]
    while folders:
        for path in folders.pop().iterdir():
            if _CLUTTER.fullmatch(path.name):
                continue
            if path.is_symlink() or path.is_file():
                yield path
            elif path.is_dir() and not any(
                (path / marker).exists() for marker in (RESULTS_FILE, "pyvenv.cfg")
            ):
                folders.append(path)


def _copy(source: Path, target: Path) -> None:
    files, size = [], 0
    for path in _files(source):
        files.append(path)
        size += path.lstat().st_size
        _check_size(source, len(files), size)
    for path in files:
        copy = target / path.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, copy, follow_symlinks=False)


def _unzip(source: Path, target: Path) -> None:
    try:
        with zipfile.ZipFile(source) as archive:
            members = archive.infolist()
            _check_size(source, len(members), sum(member.file_size for member in members))
            for member in members:
                name = member.filename.replace("\\", "/")
                path = PurePosixPath(name)
                if (
                    path.is_absolute()
                    or ".." in path.parts
                    or stat.S_ISLNK(member.external_attr >> 16)
                ):
                    raise InputError(
                        f"the zip holds {quoted(name)}, which is a link or lies outside its folder",
                        "Zip the bot's folder again, with real files only.",
                        Place(source),
                    )
                if name.endswith("/") or any(map(_CLUTTER.fullmatch, path.parts)):
                    continue
                (target / path).parent.mkdir(parents=True, exist_ok=True)
                with archive.open(member) as packed, (target / path).open("wb") as file:
                    shutil.copyfileobj(packed, file)
                (target / path).chmod(0o755)  # many zip tools drop the run bit
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError) as error:
        raise InputError(
            f"cannot unpack this zip ({error})",
            "Zip the folder again, with no password.",
            Place(source),
        ) from None


def _check_size(source: Path, files: int, size: int) -> None:
    if files > MAX_FILES or size > MAX_BYTES:
        raise InputError(
            f"the bot is over the limit of {MAX_FILES:,} files or {MAX_BYTES >> 30} GiB",
            "Give the bot a folder of its own, without build products.",
            Place(source),
        )
