"""Turns a BOT argument, as a user writes it, into a folder, an archive or a git repository."""

import os
import re
import socket
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import IO, NamedTuple

from arena.inputs.errors import InputError, Location, quoted, suggest
from arena.inputs.paths import existing_path
from arena.inputs.shipped import opponents, shipped_bots, starter_kits
from arena.inputs.text import clean_name

MANIFEST = "bot.yaml"
SCRIPT = "bot.py"
ARCHIVE_SUFFIX = re.compile(r"\.(zip|tar\.gz|tgz|tar)$", re.IGNORECASE)

_SHIPPED_LATER = frozenset({"expert"})
"""Leagues may have their own bots at these paths, even with no manifest, and must keep them."""
_MAX_SCRIPT_BYTES = 8 << 20
_ADDRESS = re.compile(r"unix:.+|([\w.-]+|\[[0-9a-f:]+\]):[0-9]{1,5}")
_URL = re.compile(r"(?:(?:https?|ssh|git|file)://|\w[\w.-]*@[\w.-]+:)[^#]+")
# A user with a password, in which people leave any character unescaped; a token; or a query.
_CREDENTIALS = re.compile(r"(?<=://)(?:[^/\[]*:(?![0-9]+/).*@|[^/]*@)|\?[^#]*")


class Repository(NamedTuple):
    shown: str
    """The repository's address as the user wrote it, less any credentials."""
    url: str
    ref: str | None
    """A branch, a tag or a commit's id. None stands for the default branch."""
    name: str
    before: datetime | None = None
    """If set, the commit is the last one on `ref` up to this time."""

    @property
    def over_ssh(self) -> bool:
        return not self.url.startswith(("http://", "https://", "git://", "file://"))


def find_repository(reference: str) -> Repository | None:
    """The git repository that a URL or a path names, if any. `#` may add a branch, tag or commit.

    A folder with no `#` after it counts as a plain folder, unless it is a bare repository.
    """
    if (path := existing_path(reference, Path())) is not None:
        return local_repository(reference, path, None) if _is_bare(path) else None
    url, mark, ref = reference.partition("#")
    if _URL.fullmatch(url):
        shown = _CREDENTIALS.sub("", reference)
        return Repository(shown, url, ref if mark else None, _repository_name(shown.split("#")[0]))
    for cut in reversed(range(1, len(reference))):  # a folder's name may hold a '#' too
        if reference[cut] == "#" and (path := existing_path(reference[:cut], Path())):
            if _is_bare(path) or _holds(path, ".git"):
                return local_repository(reference, path, reference[cut + 1 :])
            raise InputError(
                f"there is no {quoted(reference)}, and {quoted(reference[:cut])} is not a git "
                "repository",
                "Before '#', give the folder that holds .git.",
            )
    return None


def find_bot(
    reference: str, base: Path, place: Location | None = None, others: Iterable[str] = ()
) -> Path:
    """The bot at this path from `base`, or else the shipped one. An error suggests `others` too."""
    shipped, path = shipped_bots(), existing_path(reference, base)
    own = path is not None and (reference in _SHIPPED_LATER or (path / MANIFEST).is_file())
    if reference in shipped and not own:
        return shipped[reference]
    if path is None:
        if reference.casefold() in shipped:
            return shipped[reference.casefold()]
        cause = (
            f"there is no shipped bot {quoted(reference)}, and no folder or zip at "
            f"{base / reference}"
        )
        relative = " Paths are relative to this file." if place else ""
        fix = _advice(reference, base, others, in_file=place is not None)
        raise InputError(cause, fix + relative, place)
    if path.name == MANIFEST:
        return path.parent
    if not is_submission(path):
        raise InputError(
            f"{quoted(reference)} is not a folder, a zip or a tar.gz",
            f"For a listening bot, write unix:{reference}."
            if path.is_socket()
            else f"Give the folder that holds the bot's {MANIFEST}.",
            place,
        )
    return path


def is_address(reference: str) -> bool:
    """Whether this is written as an address, such as unix:/tmp/bot.sock or localhost:50051."""
    return _ADDRESS.fullmatch(reference) is not None


def listening_address(reference: str) -> str:
    """The address in its usual form. Raises `InputError` unless something listens there."""
    address = reference.replace("unix://", "unix:", 1)
    try:
        if address.startswith("unix:"):
            with socket.socket(socket.AF_UNIX) as probe:
                probe.connect(address.removeprefix("unix:"))
        else:
            host, _, port = address.rpartition(":")
            socket.create_connection((host.strip("[]"), int(port)), timeout=5).close()
    except (OSError, ValueError):
        fix = f"Start the bot first, with ARENA_ADDRESS={address}."
        raise InputError(f"nothing listens at {quoted(address)}", fix) from None
    return address


def is_submission(path: Path) -> bool:
    """Whether this is a folder, an archive, or a Python bot in a lone file."""
    if path.is_file() and path.suffix == ".py" and not (path.parent / MANIFEST).exists():
        with suppress(OSError), path.open("rb") as file:
            return path.name == SCRIPT or serves(file)
    return path.is_dir() or (path.is_file() and bool(ARCHIVE_SUFFIX.search(path.name)))


def serves(script: IO[bytes]) -> bool:
    """Whether a Python file calls the SDK's `serve`."""
    code = script.read(_MAX_SCRIPT_BYTES)
    return b"arena" in code and re.search(rb"\bserve\(", code) is not None


def is_shipped(source: Path) -> bool:
    return source in shipped_bots().values()


def _is_bare(path: Path) -> bool:
    return _holds(path, "HEAD", "objects", "refs") and not _holds(path, MANIFEST)


def _holds(folder: Path, *names: str) -> bool:
    return all(existing_path(name, folder) for name in names)


def local_repository(reference: str, path: Path, ref: str | None) -> Repository:
    name = _repository_name(os.path.abspath(path))  # noqa: PTH100 - a link keeps its own name
    return Repository(reference, path.resolve().as_uri(), ref, name)


def _repository_name(address: str) -> str:
    return re.split("[/:]", address.rstrip("/").removesuffix(".git").rstrip("/"))[-1]


def _advice(reference: str, base: Path, others: Iterable[str], *, in_file: bool) -> str:
    if _URL.match(reference):
        return "Only 'arena submit' takes the address of a git repository."
    if _ADDRESS.fullmatch(reference):
        return "Only 'arena play' and 'arena debug' take the address of a listening bot."
    if reference.startswith("-"):
        return "In a list, put a space after each dash."
    if in_file and re.search(r"\S\s+--?[A-Za-z]|^\w+=", reference):
        return "Give arguments and variables under keys: '- {path: mybot, args: --depth 3}'."
    folder = existing_path(str(Path(reference).parent), base)
    manifests = [] if folder is None else sorted(folder.glob(f"*/{MANIFEST}"))
    nearby = [str(Path(reference).parent / manifest.parent.name) for manifest in manifests]
    choices = dict.fromkeys([*nearby, *others, *opponents(), *starter_kits()])
    return suggest(reference, choices, "bots here")


def source_name(source: Path) -> str:
    """The name of a bot's folder or archive."""
    path = Path(os.path.abspath(source))  # noqa: PTH100 - a link keeps its own name
    stem = re.sub(ARCHIVE_SUFFIX, "", path.name).removesuffix(".py")
    return clean_name(path.name if path.is_dir() else stem)
