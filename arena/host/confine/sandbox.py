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

from arena.host.advice import host_advice
from arena.host.confine.mirrors import network_files
from arena.host.confine.mounts import HIDE_FOLDER, real_places, system_mounts
from arena.host.confine.toolchains import (
    LIBRARY_VARIABLE,
    find_toolchains,
    library_path,
    python_folders,
)
from arena.host.folders import real_path, temporary_folder

SCRATCH = Path("/tmp")
SOCKET = Path("/run/arena/bot.sock")

_ESSENTIAL = tuple(
    map(Path, ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/usr/bin", "/usr/lib"))
)
_SYSTEM = (*_ESSENTIAL, Path("/opt"), Path("/nix/store"))
_USUAL_PATH = (Path("/usr/bin"), Path("/bin"))
_ISOLATE = (
    "--unshare-all", "--unshare-user", "--disable-userns", "--die-with-parent",
    "--cap-drop", "ALL", "--hostname", "arena",
)  # fmt: skip


class SandboxProblem(NamedTuple):
    """Why this host has no sandbox."""

    cause: str
    fix: str


class Sandbox(NamedTuple):
    program: str
    shared: tuple[Path, ...]
    hidden: tuple[Path, ...]
    variables: dict[str, str]
    """The variables that a command gets in place of the organiser's environment."""

    @staticmethod
    def plan(private: Iterable[Path] = (), toolchains: Iterable[Path] = ()) -> "Sandbox":
        """Choose what to share. `private` paths stay hidden even inside a shared folder."""
        found = find_toolchains(tuple(toolchains))
        temporary = (Path(tempfile.gettempdir()), temporary_folder())
        secret = real_places([*private, Path.home(), *temporary, *_unpublished(Path("/etc"))])
        secret -= set(map(real_path, (*_ESSENTIAL, *python_folders())))
        shared = _existing(
            part
            for folder in (*_SYSTEM, *found.shared)
            for part in (_toolchain_parts(folder) if real_path(folder) in secret else [folder])
        )
        shown = [*map(real_path, (*shared, *network_files()))]
        hidden = tuple(path for path in secret if any(map(path.is_relative_to, shown)))

        def visible(folders: Iterable[str]) -> list[Path]:
            real = (real_path(folder) for folder in folders if folder.startswith("/"))
            return [
                folder
                for folder in real
                if any(folder.is_relative_to(path) or folder == path.parent for path in shown)
            ]

        search = (*found.first_on_path, *visible(os.get_exec_path()), *_USUAL_PATH)
        variables = {**found.variables, "PATH": _joined(search), "LANG": "C.UTF-8"}
        if libraries := visible(library_path()):
            variables[LIBRARY_VARIABLE] = _joined(libraries)
        return Sandbox(shutil.which("bwrap") or "bwrap", shared, hidden, variables)

    def arguments(
        self,
        own: Iterable[Path],
        scratch: int,
        *,
        writable: bool = False,
        network: bool = False,
        proxied: bool = False,
    ) -> list[str]:
        """The bubblewrap arguments to put before a command. `own` are this bot's own folders.

        If the `network` is `proxied`, the command gets the host's certificates but not its network.
        """
        shared = (*self.shared, *_existing(network_files() if network else ()))
        hidden = _existing(self.hidden)  # the results folder may not have existed earlier
        mounts = system_mounts(shared, hidden) | {
            Path("/proc"): ["--proc"],
            Path("/dev"): ["--dev"],
            Path("/dev/shm"): ["--size", str(scratch), "--tmpfs"],
            SCRATCH: ["--size", str(scratch), "--tmpfs"],
            SOCKET.parent: ["--size", "4096", "--tmpfs"],
            **{folder: ["--bind" if writable else "--ro-bind", str(folder)] for folder in own},
        }
        masks = [path for path, how in mounts.items() if how == HIDE_FOLDER]
        return [
            self.program,
            *_ISOLATE,
            *(["--share-net"] if network and not proxied else []),
            *(word for path in sorted(mounts) for word in (*mounts[path], str(path))),
            *(
                word
                for path in (*masks, "/proc", "/dev", "/")
                for word in ("--remount-ro", str(path))
            ),
        ]


@cache
def find_sandbox_problem() -> SandboxProblem | None:
    """Tries the sandbox, and returns why it does not work, or None if it does."""
    if sys.platform != "linux":
        return SandboxProblem("the sandbox needs Linux", "Use a Linux machine or virtual machine")
    if shutil.which("bwrap") is None:
        return SandboxProblem("bubblewrap is not installed", "Run 'sudo apt install bubblewrap'")
    command = [*Sandbox.plan().arguments([], 1 << 20), "/bin/sh", "-c", ":"]
    trial = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if trial.returncode == 0:
        return None
    complaint = trial.stderr.decode(errors="replace").strip()
    if "Unknown option" in complaint:
        return SandboxProblem(
            "bubblewrap is older than version 0.8",
            "Install a newer one with 'conda install -c conda-forge bubblewrap', or build it from "
            "https://github.com/containers/bubblewrap/releases, and put its bwrap first on PATH",
        )
    fix = host_advice(complaint) or "Run 'bwrap --unshare-all --ro-bind / / true' to see why"
    return SandboxProblem(f"bubblewrap does not work here ({complaint})", fix)


def _existing(paths: Iterable[Path]) -> tuple[Path, ...]:
    """The paths that exist and that this user can reach, without duplicates."""
    return tuple(filter(os.path.exists, dict.fromkeys(paths)))


def _toolchain_parts(folder: Path) -> list[Path]:
    """The subfolders to share of a toolchain folder that is also private, as a league's is."""
    return [folder / name for name in ("bin", "include", "lib", "lib64", "libexec", "share")]


def _joined(folders: Iterable[Path]) -> str:
    return os.pathsep.join(dict.fromkeys(map(str, folders)))


def _unpublished(folder: Path) -> Iterator[Path]:
    """The paths that this user may read but others may not, such as /etc/shadow for root."""
    for path in folder.iterdir():
        if not os.access(path, os.R_OK) or stat.S_ISLNK(mode := path.lstat().st_mode):
            continue
        if not mode & stat.S_IROTH:
            yield path
        elif stat.S_ISDIR(mode) and os.access(path, os.X_OK):
            yield from _unpublished(path)
