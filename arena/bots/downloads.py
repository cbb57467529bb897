"""Splits a class's download, or any folder of submissions, into what each student handed in."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from arena.bots.archives import CLUTTER
from arena.bots.download_names import DownloadName, read_download_name
from arena.bots.find import ARCHIVE_SUFFIX, MANIFEST, is_submission, source_name
from arena.bots.packaging import marks_a_bot
from arena.bots.snapshot import unpack
from arena.inputs.errors import InputError, Location
from arena.inputs.text import clean_name


class HandIn(NamedTuple):
    """What one student or team handed in."""

    files: Path
    shown: Path
    """Where it is in the download. `files` may be a temporary copy."""
    site: DownloadName | None = None
    """What Moodle or Canvas says of it."""
    clone: bool = False

    @property
    def label(self) -> str:
        """Whom the download says it is from."""
        return clean_name(self.site.student) if self.site else source_name(self.files)


class Download(NamedTuple):
    hand_ins: list[HandIn]
    passed_over: list[str]
    """The names of the files that are nobody's submission."""


def read_download(source: Path, scratch: Path, check: Callable[[], None]) -> Download:
    """The submissions in a folder or an archive, which may itself be just one.

    What has to be unpacked or gathered is put in the folder `scratch`.
    """
    source = Path(os.path.abspath(source))  # noqa: PTH100 - a link keeps its own name
    folder, shown = source, source
    if read_download_name(source.name) is None:
        if ARCHIVE_SUFFIX.search(source.name) and source.is_file():
            folder = _unpacked(source, scratch, check)
        while folder.is_dir() and (inner := _only_folder(folder)):
            folder, shown = inner, shown / inner.name
        if folder.is_dir() and not _is_one_bot(folder, packed=source.is_file()):
            return _split({path: shown / path.name for path in _children(folder)}, scratch)
    return _split({source: source}, scratch)


def read_downloads(sources: list[Path], scratch: Path, check: Callable[[], None]) -> Download:
    """As `read_download`. Loose files of one student are one submission, as after a shell's `*`."""
    loose = {s: s.absolute() for s in sources if read_download_name(s.name)}
    downloads = [read_download(s, scratch, check) for s in sources if s not in loose]
    downloads.append(_split(loose, scratch))
    return Download(
        [hand_in for download in downloads for hand_in in download.hand_ins],
        [name for download in downloads for name in download.passed_over],
    )


def _unpacked(archive: Path, scratch: Path, check: Callable[[], None]) -> Path:
    folder = Path(tempfile.mkdtemp(dir=scratch), "files")
    try:
        unpack(archive, folder, check)
    except InputError as error:
        cause = error.cause.replace("the bot", "this archive", 1)
        fix = "Download it again, or unzip it yourself and give the folder."
        raise InputError(cause, fix, Location(archive)) from None
    return folder


def _children(folder: Path) -> list[Path]:
    paths = sorted(folder.iterdir())
    return [p for p in paths if not (p.name.startswith(".") or CLUTTER.fullmatch(p.name))]


def _only_folder(folder: Path) -> Path | None:
    """The one folder in this one, if it only wraps the submissions, as after unzipping."""
    match [path for path in _children(folder) if is_submission(path) or _named(path)]:
        case [inner] if inner.is_dir() and not (_named(inner) or inner.is_symlink()):
            wraps = not _is_one_bot(folder, packed=False) and not _is_one_bot(inner, packed=True)
            return inner if wraps else None
    return None


def _named(path: Path) -> bool:
    return read_download_name(path.name) is not None


def _is_one_bot(folder: Path, *, packed: bool) -> bool:
    """Whether a folder is one submission. A clone or a `packed` one is, unless it holds several."""
    children = _children(folder)
    if (folder / MANIFEST).exists():
        return True
    if any(map(_named, children)):
        return False
    if marks_a_bot([path.name for path in children]):
        return True
    return (packed or (folder / ".git").exists()) and sum(map(_holds_a_bot, children)) < 2


def _holds_a_bot(path: Path) -> bool:
    if not path.is_dir():
        return is_submission(path)
    return any(
        ".git" in folders or marks_a_bot(names) or any(map(ARCHIVE_SUFFIX.search, names))
        for _, folders, names in os.walk(path)
    )


def _split(shown: dict[Path, Path], scratch: Path) -> Download:
    """The submissions among these paths, each of which messages call `shown[path]`."""
    download, students = Download([], []), dict[tuple[str, str], dict[Path, DownloadName]]()
    for path in shown:
        if site := read_download_name(path.name):
            students.setdefault((site.student, site.number), {})[path] = site
        elif is_submission(path):
            download.hand_ins.append(HandIn(path, shown[path], clone=(path / ".git").exists()))
        else:
            download.passed_over.append(clean_name(path.name))
    for named in students.values():
        download.hand_ins.extend(_of_student(named, shown, scratch))
    return download


def _of_student(
    named: dict[Path, DownloadName], shown: dict[Path, Path], scratch: Path
) -> Iterator[HandIn]:
    named = {path: site for path, site in named.items() if not site.text} or named
    loose = {path: site for path, site in named.items() if path.is_file()}
    for folder in sorted(named.keys() - loose):
        yield HandIn(_only_archive(folder), shown[folder], named[folder])
    if loose:
        folder, first = Path(tempfile.mkdtemp(dir=scratch)), min(loose)
        for path, site in loose.items():
            name = site.file if site.file.strip(".") else path.name
            taken = os.path.lexists(folder / name)
            shutil.copyfile(path, folder / (f"{len(_children(folder))}-{name}" if taken else name))
        late = any(site.late for site in loose.values())
        yield HandIn(_only_archive(folder), shown[first], loose[first]._replace(late=late))


def _only_archive(folder: Path) -> Path:
    """The archive, if that is all that a student's folder holds, and otherwise the folder."""
    match _children(folder) if folder.is_dir() else []:
        case [only] if ARCHIVE_SUFFIX.search(only.name) and not only.is_symlink():
            return only
    return folder
