"""Works out the mounts that show the shared folders in a sandbox and hide the private ones.

Every folder is mounted at its real path, and the symbolic links that lead to it are made again. So
a file has one place in the sandbox, and hiding that place hides it under all of its names.
"""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from arena.host.folders import real_path

HIDE_FOLDER = ["--tmpfs"]


@cache
def system_mounts(shared: tuple[Path, ...], hidden: tuple[Path, ...]) -> dict[Path, list[str]]:
    """The bubblewrap options for each mount point. `hidden` holds real paths.

    A file is visible if the deepest of these paths above it is shared. A path in both is hidden.
    """
    mounts: dict[Path, list[str]] = {}
    showing: dict[Path, bool] = {}

    def parent_shows(path: Path) -> bool:
        return next((showing[above] for above in path.parents if above in showing), False)

    wanted = dict.fromkeys(map(real_path, shared), True) | dict.fromkeys(hidden, False)
    for path, show in sorted(wanted.items()):
        if show != parent_shows(path):
            showing[path] = show
            hide = HIDE_FOLDER if path.is_dir() else ["--ro-bind", os.devnull]
            mounts[path] = ["--ro-bind", str(path)] if show else hide
    for link in {link for path in shared for link in _links_to(path)}:
        if not parent_shows(link):
            mounts[link] = ["--symlink", os.path.relpath(real_path(link), link.parent)]
    return mounts


def real_places(paths: Iterable[Path]) -> set[Path]:
    """The real paths of `paths`, and their other paths where the host has mounted them twice."""
    mounts, places = _host_mounts(), set(map(real_path, paths))
    for path in list(places):
        point = next(filter(mounts.__contains__, (path, *path.parents)), None)
        if point is not None:
            device, root = mounts[point]
            on_device = root / path.relative_to(point)
            places |= {
                other / on_device.relative_to(its_root)
                for other, (its_device, its_root) in mounts.items()
                if its_device == device and on_device.is_relative_to(its_root)
            }
    return places


def _links_to(path: Path) -> Iterator[Path]:
    """Each symbolic link that is followed on the way to a path that exists."""
    for step in filter(os.path.islink, (path, *path.parents)):
        link = real_path(step.parent) / step.name
        yield link
        yield from _links_to(link.parent / link.readlink())


def _host_mounts() -> dict[Path, tuple[bytes, Path]]:
    """For each mount point, its device and the folder of that device that it shows."""

    def path(field: bytes) -> Path:
        return Path(os.fsdecode(re.sub(rb"\\([0-7]{3})", lambda m: bytes([int(m[1], 8)]), field)))

    with suppress(OSError):
        lines = map(bytes.split, Path("/proc/self/mountinfo").read_bytes().splitlines())
        return {path(point): (device, path(root)) for _, _, device, root, point, *_ in lines}
    return {}
