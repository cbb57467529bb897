"""Keeps the frozen copy of a submitted bot, and finds what has been altered in it since.

A copy's folder is named by its version, which shows whether it is intact. The list of its files'
hashes, in a file beside it, shows which file is not.
"""

import json
import os
import shutil
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from itertools import chain, count, islice
from pathlib import Path

from arena.bots.find import MANIFEST
from arena.bots.snapshot import combined_hash, file_hashes, freeze, version_of
from arena.host.janitor import delete
from arena.inputs.errors import InputError, Location, quoted
from arena.inputs.text import read_text

_MAX_LIST_BYTES = 64 << 20
_MAX_NAMED = 5
_MAX_HASHED_NAMES = 500_000  # in the search for the files that were added


def keep(copy: Path, home: Path) -> None:
    """Puts the bot in `copy` at `home`. An altered copy that is there is moved aside."""
    if find_alteration(home):
        partial = home.with_name(".partial")
        delete(partial)
        shutil.copytree(copy, partial, symlinks=True)
        for name in file_hashes(partial):  # The record is about to say that it is kept.
            if not (partial / name).is_symlink():
                with (partial / name).open("rb") as file:
                    os.fsync(file.fileno())
        if home.exists() or home.is_symlink():
            names = (home.with_suffix(f".altered-{number}") for number in count(1))
            home.rename(next(name for name in names if not name.exists()))
        partial.rename(home)
    list_files(home)


def list_files(home: Path) -> None:
    """Stores the list of an intact copy's files, unless it has one."""
    if _listed(home) is None:
        _list_file(home).write_text(json.dumps(_present(home), indent=0, sort_keys=True), "utf-8")


def find_alteration(home: Path) -> str | None:
    """A description of how the frozen copy at `home` was altered, or None if it is intact."""
    if not home.is_dir():
        return "its folder is missing"
    try:
        present = _present(home)
    except InputError as error:
        return error.cause
    except OSError as error:
        cause = f"cannot check this frozen copy ({error.strerror})"
        raise InputError(
            cause, "Check its disk and the temporary folder.", Location(home)
        ) from None
    if _is_intact(home, present):
        return None
    listed = _listed(home)
    return _without_a_list(home, present) if listed is None else _differences(listed, present)


def _present(home: Path) -> dict[str, str]:
    """The hash of each file that a run would take from the copy."""
    with suppress(OSError):
        if _is_intact(home, hashes := file_hashes(home)):
            return hashes
    # A run freezes the copy again, which leaves out such things as the products of a build.
    with tempfile.TemporaryDirectory(prefix="arena-") as temporary:
        inner = freeze(home, again := Path(temporary, "copy"))
        hashes = file_hashes(again)
    in_place = inner == Path() and (home / MANIFEST).exists()
    return hashes if in_place or _is_intact(home, hashes) else file_hashes(home)


def _is_intact(home: Path, hashes: Mapping[str, str]) -> bool:
    return version_of(combined_hash(hashes)) == home.name


def _list_file(home: Path) -> Path:
    return home.with_suffix(".files.json")


def _listed(home: Path) -> dict[str, str] | None:
    """The stored hashes of a copy's files, or None if their list is missing or damaged."""
    with suppress(InputError, ValueError, TypeError, LookupError, AttributeError, RecursionError):
        hashes: dict[str, str] = json.loads(read_text(_list_file(home), _MAX_LIST_BYTES))
        if _is_intact(home, hashes):
            return hashes
    return None


def _differences(listed: Mapping[str, str], present: Mapping[str, str]) -> str:
    changes = [
        *((name, "removed") for name in sorted(listed) if name not in present),
        *((n, "changed") for n in sorted(listed) if present.get(n, listed[n]) != listed[n]),
        *((name, "added") for name in sorted(present) if name not in listed),
    ]
    named = ", ".join(f"{quoted(name)} was {how}" for name, how in changes[:_MAX_NAMED])
    return named + (f", and {len(changes) - _MAX_NAMED:,} more" if changes[_MAX_NAMED:] else "")


def _without_a_list(home: Path, present: Mapping[str, str]) -> str:
    """The alteration of a copy that has no list. Files were added if it is intact without them."""
    if MANIFEST not in present:
        return f"{quoted(MANIFEST)} was removed"
    times = {name: (home / name).lstat() for name in present if os.path.lexists(home / name)}
    newest = sorted(times, key=lambda name: (-times[name].st_ctime_ns, -times[name].st_mtime_ns))
    guesses = chain.from_iterable(({name}, set(newest[: n + 1])) for n, name in enumerate(newest))
    for added in islice(guesses, _MAX_HASHED_NAMES // len(present)):
        rest = {name: content for name, content in present.items() if name not in added}
        if _is_intact(home, rest):
            return _differences(rest, present)
    latest = max(times, key=lambda name: times[name].st_mtime_ns)
    return f"a file was changed or removed, and the one written last is {quoted(latest)}"
