"""Reaches the Unix socket of a launched bot, and nothing else that the bot may put in its place."""

import os
import stat
from contextlib import ExitStack
from pathlib import Path


def stable_path(path: Path, held: ExitStack) -> Path:
    """A path that stays on this socket, even if the bot swaps it for a symlink to another."""
    if not hasattr(os, "O_PATH"):
        return path
    descriptor = os.open(path, os.O_PATH | os.O_NOFOLLOW)
    held.callback(os.close, descriptor)
    if not stat.S_ISSOCK(os.fstat(descriptor).st_mode):
        raise FileNotFoundError
    return Path(f"/proc/self/fd/{descriptor}")
