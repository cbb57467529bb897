"""The `python` and `pip` of a bot's commands."""

import os
import site
import sysconfig
import venv
from pathlib import Path


def create_python(folder: Path) -> None:
    """A virtual environment that sees the arena's packages, but installs only into itself."""
    venv.create(folder, symlinks=True)
    ours = site.getsitepackages() + ([site.getusersitepackages()] if site.ENABLE_USER_SITE else [])
    theirs = sysconfig.get_path("purelib", "venv", vars={"base": str(folder)})
    Path(theirs, "arena.pth").write_text(
        "".join(f"import site; site.addsitedir({path!a})\n" for path in ours)
    )
    for name in ("pip", "pip3"):
        script = folder / "bin" / name
        script.write_text('#!/bin/sh\nexec "$(dirname "$0")/python" -m pip "$@"\n')
        script.chmod(0o755)


def activation(folder: Path) -> dict[str, str]:
    """The variables that make it the one that commands use."""
    path = f"{folder / 'bin'}{os.pathsep}{os.environ.get('PATH', os.defpath)}"
    return {"PATH": path, "VIRTUAL_ENV": str(folder)}
