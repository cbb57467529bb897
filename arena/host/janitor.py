"""Cleans up a launcher's processes, cgroups and folder, however the launcher ends.

Run as a module, this is a process that cleans up once its stdin closes. Each line that it reads
until then is the id of a process group that has begun or, negated, of one that has ended.
"""

import fcntl
import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from arena.host.confine.cgroups import CgroupTree

FOLDER_PREFIX = "arena-"
_CGROUPS_FILE = "cgroups.json"


def record_cgroups(folder: Path, tree: CgroupTree) -> None:
    """Record the cgroups to clean up. The folder must be locked for as long as it is in use."""
    (folder / _CGROUPS_FILE).write_text(json.dumps(list(map(str, tree.folders()))))


def sweep(parent: Path) -> None:
    """Clean up after launchers whose janitors were killed with them."""
    for record in parent.glob(f"{FOLDER_PREFIX}*/{_CGROUPS_FILE}"):
        with suppress(OSError, ValueError):
            lock = os.open(record.parent, os.O_RDONLY | os.O_NOFOLLOW)
            try:
                if os.fstat(lock).st_uid == os.getuid():
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    _clean_up(record.parent)
            finally:
                os.close(lock)


def kill_group(leader: int, number: int = signal.SIGKILL) -> None:
    if leader > 1:  # 0 would mean our own group, and 1 every process
        with suppress(ProcessLookupError, PermissionError):  # macOS refuses a group of zombies
            os.killpg(leader, number)


def delete(folder: Path) -> None:
    """Delete a folder, even one that is nested too deep for Python or is read-only, like Go's."""
    with suppress(RecursionError):
        shutil.rmtree(folder, ignore_errors=True)
    if folder.is_dir() and not folder.is_symlink():
        for command in (["/bin/chmod", "-R", "u+rwx"], ["/bin/rm", "-rf"]):
            subprocess.run([*command, folder.absolute()], stderr=subprocess.DEVNULL, check=False)


def _clean_up(folder: Path) -> None:
    with suppress(OSError, ValueError):
        CgroupTree(*map(Path, json.loads((folder / _CGROUPS_FILE).read_text()))).remove()
    delete(folder)


def _main() -> None:
    groups = set()
    for group in map(int, sys.stdin):
        groups.add(group)
        if group < 0:
            groups -= {group, -group}
    for group in groups:
        kill_group(group)
    _clean_up(Path(sys.argv[1]))


if __name__ == "__main__":
    _main()
