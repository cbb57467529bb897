"""Finds the bot among a submission's files, however its author packed it.

A `bot.yaml` among the submission's own files settles the matter. Only without one is anything
assumed, so that no assumption can change the version of a bot that has one.
"""

import io
import re
import shlex
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import yaml

from arena.bots.archives import SourceFile
from arena.bots.download_names import read_download_name
from arena.bots.find import ARCHIVE_SUFFIX, MANIFEST, SCRIPT, serves
from arena.bots.listing import Files, Lister
from arena.inputs.errors import InputError, Location, quoted
from arena.inputs.shipped import starter_kits

KIT_FILES = {
    "cpp": ("Makefile", "main.cpp"),
    "go": ("go.mod", "main.go"),
    "java": ("pom.xml", "jvm.options"),
    "python": ("main.py", "strategy.py"),
    "rust": ("Cargo.toml", "build.rs"),
    "typescript": ("package.json", "tsconfig.json"),
}
"""The files by which each starter kit is known."""

_ANY_MANIFEST = re.compile(r"bot\.ya?ml(\.\w+)?", re.IGNORECASE)


class _Bot(NamedTuple):
    folder: PurePosixPath
    sign: PurePosixPath
    """The file by which it was found."""
    manifest: SourceFile
    assumed: str | None = None


def find_packed_bot(
    lister: Lister, files: Files, assumed: Callable[[str], None] | None
) -> tuple[PurePosixPath, Files]:
    """The bot's folder, and the files in it with their manifest. Without a bot, all the files.

    `assumed` is given for a new submission, and is told of each assumption. Such a submission is
    also refused if anything beside its `bot.yaml` looks like another bot.
    """
    bots = [_Bot(p.parent, p, file) for p, file in files.items() if p.name == MANIFEST]
    if assumed or not bots:
        _refuse_students(lister.source, files)
    if not bots:
        bots, files = _search(lister, files, _guess)
    elif assumed:
        top = _topmost(lister.source, bots).folder
        backups = {top.with_name(f"{top.name}.zip")} if top.name else set()
        beside = {p: f for p, f in files.items() if top not in p.parents and p not in backups}
        bots += _search(lister, beside, _by_names, beside_a_bot=True)[0]
    if not bots:
        return PurePosixPath(), files
    bot = _topmost(lister.source, bots)
    wanted = {p.relative_to(bot.folder): f for p, f in files.items() if bot.folder in p.parents}
    if _ANY_MANIFEST.fullmatch(bot.sign.name):
        del wanted[bot.sign.relative_to(bot.folder)]
    if assumed:
        for sentence in _assumptions(bot, bots, files):
            assumed(sentence)
    return bot.folder, wanted | {PurePosixPath(MANIFEST): bot.manifest}


def _assumptions(bot: _Bot, found: list[_Bot], files: Files) -> Iterator[str]:
    place = quoted(str(bot.folder))
    if _archives(bot):
        yield f"Assumed that the bot is the one inside {place}."
    elif code := [p for p in files if p.suffix == ".py" and bot.folder not in p.parents]:
        yield f"Assumed that the bot is in {place}, and left out {quoted(str(min(code)))}."
    if inner := [other.folder for other in found if other is not bot]:
        yield f"Assumed that the bot in {quoted(str(min(inner)))} is only a part of this one."
    if bot.assumed:
        yield bot.assumed


def marks_a_bot(names: Collection[str]) -> bool:
    """Whether a folder whose files have these names is a bot's own."""
    return bool(SCRIPT in names or _kits(names) or any(map(_ANY_MANIFEST.fullmatch, names)))


def _search(
    lister: Lister, files: Files, find: Callable[[Files], list[_Bot]], *, beside_a_bot: bool = False
) -> tuple[list[_Bot], Files]:
    """The bots in these files and their archives, and the files with those archives opened.

    Beside a bot, an archive that holds no bot or cannot be read is one of the bot's data files.
    """
    bots, opened = find(files), dict(files)
    beside_a_bot = beside_a_bot or bool(bots)
    for path in sorted(path for path in files if ARCHIVE_SUFFIX.search(path.name)):
        try:
            inner, contents = _search(lister, lister.inside(path, files[path]), find)
        except InputError:
            if beside_a_bot:
                continue
            raise
        if inner or not beside_a_bot:
            bots += inner
            del opened[path]
            opened |= contents
    return bots, opened


def _guess(files: Files) -> list[_Bot]:
    """The bots that a manifest of any name marks, or else those that their code gives away."""
    named = _by_names(files)
    if manifests := [bot for bot in named if _ANY_MANIFEST.fullmatch(bot.sign.name)]:
        folders = {bot.folder for bot in manifests}
        return manifests + [bot for bot in named if folders.isdisjoint(bot.sign.parents)]
    scripts = [path for path, file in files.items() if path.suffix == ".py" and _serves(file)]
    # A bot.py that only holds the strategy gives way to the script that serves it.
    silent = {path.with_name(SCRIPT) for path in scripts}.difference(scripts)
    named = [bot for bot in named if bot.sign not in silent]
    folders = {bot.folder for bot in named}
    return named + [_script(path) for path in scripts if folders.isdisjoint(path.parents)]


def _by_names(files: Files) -> list[_Bot]:
    folders: dict[PurePosixPath, set[str]] = {}
    for path in files:
        folders.setdefault(path.parent, set()).add(path.name)
    return [bot for folder, names in folders.items() for bot in _in_folder(folder, names, files)]


def _in_folder(folder: PurePosixPath, names: set[str], files: Files) -> Iterator[_Bot]:
    manifests = [MANIFEST] if MANIFEST in names else sorted(filter(_ANY_MANIFEST.fullmatch, names))
    for name in manifests:
        assumed = None if name == MANIFEST else f"Assumed that {name} is the {MANIFEST}."
        yield _Bot(folder, folder / name, files[folder / name], assumed)
    if manifests:
        return
    for kit in _kits(names):
        manifest = _file((starter_kits()[kit] / MANIFEST).read_bytes())
        assumed = f"Assumed the {MANIFEST} of the {kit} starter kit, as there is none."
        yield _Bot(folder, folder / KIT_FILES[kit][0], manifest, assumed)
    if SCRIPT in names and not _kits(names):
        yield _script(folder / SCRIPT)


def _kits(names: Collection[str]) -> list[str]:
    return [kit for kit, needed in KIT_FILES.items() if all(name in names for name in needed)]


def _script(path: PurePosixPath) -> _Bot:
    line = f"python {shlex.quote(path.name)}"
    manifest = _file(yaml.safe_dump({"run": line}).encode())
    assumed = f"Assumed 'run: {line}', as there is no {MANIFEST}."
    return _Bot(path.parent, path, manifest, assumed)


def _serves(source_file: SourceFile) -> bool:
    if source_file.open is None or (file := source_file.open()) is None:
        return False
    with file:
        return serves(file)


def _file(content: bytes) -> SourceFile:
    return SourceFile(MANIFEST, len(content), partial(io.BytesIO, content))


def _topmost(source: Path, bots: Iterable[_Bot]) -> _Bot:
    """The bot whose folder holds all the others."""
    top, *others = sorted(bots, key=lambda bot: (len(bot.folder.parts), bot.sign))
    for other in others:
        if other.folder == top.folder:
            cause = f"the bot could be {quoted(str(top.sign))} or {quoted(str(other.sign))}"
            fix = f"Keep one, or add a {MANIFEST} that says what to run."
            raise InputError(cause, fix, Location(source))
        inside = top.folder in other.folder.parents
        # A bot that was only assumed cannot claim an archived one as its own files.
        if not inside or (top.assumed and _archives(other) > _archives(top)):
            first, second = (
                quoted(str(b.folder if b.folder.name else b.sign)) for b in (top, other)
            )
            raise InputError(
                f"there is a bot in {first}, and another in {second}",
                "Give one bot's folder, or pack it alone. Enter a whole class with 'arena import'.",
                Location(source),
            )
    return top


def _refuse_students(source: Path, files: Files) -> None:
    """Refuse a Moodle or Canvas download of several students, even if only one gave a bot."""
    students = {
        found.number: name
        for depth, name in sorted({part for path in files for part in enumerate(path.parts[:2])})
        # Further down, a bot's data files could be named as Canvas would name them.
        if (found := read_download_name(name)) and not (depth and found.canvas)
    }
    if len(students) > 1 and not marks_a_bot([str(path) for path in files]):
        first, second, *_ = map(quoted, students.values())
        cause = f"this holds the work of {len(students)} students, such as {first} and {second}"
        raise InputError(cause, "Enter a whole class with 'arena import'.", Location(source))


def _archives(bot: _Bot) -> int:
    """How many archives the bot lies inside, not counting the submission itself."""
    return sum(bool(ARCHIVE_SUFFIX.search(part)) for part in bot.folder.parts)
