"""The bubblewrap sandbox: whether this host has it, and what a command sees inside."""

import os
import shutil
import stat
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from arena.bots.confine.mirrors import network_files
from arena.bots.confine.toolchains import find_toolchains

SCRATCH = Path("/tmp")
SOCKET = Path("/run/arena/bot.sock")

_ESSENTIAL = tuple(
    map(Path, ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/usr/bin", "/usr/lib"))
)
_SYSTEM = (*_ESSENTIAL, Path("/opt"), Path("/nix/store"))
_ISOLATE = (
    "--unshare-all", "--unshare-user", "--disable-userns", "--die-with-parent",
    "--cap-drop", "ALL", "--hostname", "arena",
)  # fmt: skip


class Obstacle(NamedTuple):
    """Why this host has no sandbox."""

    cause: str
    fix: str


class Sandbox(NamedTuple):
    program: str
    shared: tuple[Path, ...]
    hidden: tuple[Path, ...]
    variables: dict[str, str]
    """All that a command gets of the organiser's environment."""

    @staticmethod
    def plan(private: Iterable[Path] = (), toolchains: Iterable[Path] = ()) -> "Sandbox":
        """`private` paths stay hidden even where they lie inside a folder that is shared."""
        found = find_toolchains(tuple(toolchains))
        shared = [path for path in dict.fromkeys((*_SYSTEM, *found.shared)) if path.exists()]
        secret = (*private, Path.home(), Path(tempfile.gettempdir()), *_unpublished(Path("/etc")))
        hidden = {path.resolve() for path in secret} - {*_ESSENTIAL, *found.shared}
        hidden = {path for path in hidden if any(map(path.is_relative_to, shared))}
        on_path = (Path(p).resolve() for p in os.get_exec_path() if Path(p).is_absolute())
        visible = [folder for folder in on_path if any(map(folder.is_relative_to, shared))]
        search = dict.fromkeys(map(str, (*found.first_on_path, *visible, "/usr/bin", "/bin")))
        variables = {**found.variables, "PATH": os.pathsep.join(search), "LANG": "C.UTF-8"}
        return Sandbox(shutil.which("bwrap") or "bwrap", tuple(shared), tuple(hidden), variables)

    def arguments(
        self, own: Iterable[Path], scratch: int, *, writable: bool = False, network: bool = False
    ) -> list[str]:
        """The start of a command line. `own` are the folders of this bot alone."""
        shared = (*self.shared, *filter(Path.exists, network_files() if network else ()))
        hidden = tuple(filter(os.path.exists, self.hidden))  # the results may be there only by now
        mounts = _system_mounts(shared, hidden) | {
            Path("/proc"): ["--proc"],
            Path("/dev"): ["--dev"],
            Path("/dev/shm"): ["--size", str(scratch), "--tmpfs"],
            SCRATCH: ["--size", str(scratch), "--tmpfs"],
            SOCKET.parent: ["--size", "4096", "--tmpfs"],
            **{folder: ["--bind" if writable else "--ro-bind", str(folder)] for folder in own},
        }
        masks = [path for path, how in mounts.items() if how == ["--tmpfs"]]
        return [
            self.program,
            *_ISOLATE,
            *(["--share-net"] if network else []),
            *(word for path in sorted(mounts) for word in (*mounts[path], str(path))),
            *(
                word
                for path in (*masks, "/proc", "/dev", "/")
                for word in ("--remount-ro", str(path))
            ),
        ]


@cache
def find_obstacle() -> Obstacle | None:
    """Tries the sandbox out."""
    if sys.platform != "linux":
        return Obstacle("the sandbox needs Linux", "Use a Linux machine or virtual machine")
    if shutil.which("bwrap") is None:
        return Obstacle("bubblewrap is not installed", "Run 'sudo apt install bubblewrap'")
    command = [*Sandbox.plan().arguments([], 1 << 20), "/bin/sh", "-c", ":"]
    trial = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if trial.returncode == 0:
        return None
    complaint = trial.stderr.decode(errors="replace").strip()
    if "Unknown option" in complaint:
        return Obstacle("bubblewrap is too old", "Install version 0.8 or later")
    return Obstacle(
        f"bubblewrap does not work here ({complaint})",
        "Allow user namespaces: in Docker, run with --privileged; on Ubuntu, "
        "'sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0'",
    )


@cache
def _system_mounts(shared: tuple[Path, ...], hidden: tuple[Path, ...]) -> dict[Path, list[str]]:
    """The fewest mounts by which the deepest of these paths above a file decides if it shows."""
    mounts: dict[Path, list[str]] = {}
    showing: dict[Path, bool] = {}
    for path, show in sorted((dict.fromkeys(shared, True) | dict.fromkeys(hidden, False)).items()):
        if show == next((showing[above] for above in path.parents if above in showing), False):
            continue
        showing[path] = show
        if not show:
            mounts[path] = ["--tmpfs"] if path.is_dir() else ["--ro-bind", os.devnull]
        elif path in _ESSENTIAL and path.is_symlink():
            mounts[path] = ["--symlink", str(path.readlink())]
        else:
            mounts[path] = ["--ro-bind", str(path)]
    return mounts


def _unpublished(folder: Path) -> Iterator[Path]:
    """What this user may read here but others may not, such as /etc/shadow for root."""
    for path in folder.iterdir():
        mode = path.lstat().st_mode
        if stat.S_ISLNK(mode) or not os.access(path, os.R_OK):
            continue
        if not mode & stat.S_IROTH:
            yield path
        elif stat.S_ISDIR(mode) and os.access(path, os.X_OK):
            yield from _unpublished(path)
