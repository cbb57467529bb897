"""The folders in which the arena keeps builds and temporary files."""

import os
import re
import tempfile
from pathlib import Path

CACHE_VARIABLE = "ARENA_CACHE"

# A socket's whole path must fit in about 104 bytes, and a bot's gRPC library reads it as a URL.
_CAN_HOLD_SOCKETS = re.compile(r"[\w./-]{1,69}", re.ASCII)


def cache_folder() -> Path:
    shared = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "powergrid-arena")
    return real_path(os.environ.get(CACHE_VARIABLE) or shared)


def temporary_folder() -> Path:
    """The first of TMPDIR, /tmp and the cache that can hold bots' sockets and run their files."""
    choices = (real_path(tempfile.gettempdir()), real_path("/tmp"), cache_folder())
    return min(choices, key=_drawbacks)


def real_path(path: str | Path) -> Path:
    """The path without symbolic links. Unlike `Path.resolve`, this never raises an error."""
    return Path(os.path.realpath(path))


def _drawbacks(folder: Path) -> tuple[bool, bool, bool]:
    """A folder's problems, worst first. A folder that is not made yet is judged by its parent."""
    existing = next(filter(os.path.exists, (folder, *folder.parents)))
    return (
        not os.access(existing, os.W_OK),
        not _CAN_HOLD_SOCKETS.fullmatch(str(folder)),
        bool(os.statvfs(existing).f_flag & getattr(os, "ST_NOEXEC", 0)),
    )
