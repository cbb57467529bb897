"""Finds the compilers and runtimes on the organiser's PATH, to share them and nothing beside."""

import os
import shutil
import site
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import arena
import powergrid

TOOLS = (
    "bun", "cabal", "cargo", "cc", "clang", "cmake", "deno", "dotnet", "elixir", "erl", "g++",
    "ghc", "go", "gradle", "java", "julia", "kotlin", "lua", "make", "mvn", "node", "npm", "ocaml",
    "perl", "php", "pnpm", "pypy3", "Rscript", "ruby", "rustc", "scala", "swift", "uv",
    "yarn", "zig",
)  # fmt: skip

# Variables that name a toolchain's folder, each with the folder meant when it is unset.
_HOMES = {"JAVA_HOME": None, "GOROOT": None, "DOTNET_ROOT": None, "RUSTUP_HOME": ".rustup"}
_CHOICES = ("RUSTUP_TOOLCHAIN", "GOTOOLCHAIN")


class Toolchains(NamedTuple):
    shared: tuple[Path, ...]
    first_on_path: tuple[Path, ...]
    variables: dict[str, str]


def find_toolchains(extra: Iterable[Path]) -> Toolchains:
    """`extra` are folders that a league shares as well."""
    shared, first = list(extra), [folder / "bin" for folder in extra if (folder / "bin").is_dir()]
    for found in map(Path, filter(None, map(shutil.which, TOOLS))):
        real = found.resolve()
        if found.parent.name == "shims":  # of a version manager, which picks from beside them
            shared.append(found.parent.parent)
        elif real.name == "rustup":
            shared += [found.parent, real]
        else:
            shared += _installation(real)
            if real.name == found.name and found.is_relative_to(Path.home()):
                first.append(real.parent)
    variables = {name: os.environ[name] for name in _CHOICES if name in os.environ}
    for name, default in _HOMES.items():
        folder = os.environ.get(name) or (default and Path.home() / default)
        if folder and Path(folder).is_dir():
            shared.append(Path(folder).resolve())
            variables[name] = str(shared[-1])
    return Toolchains((*shared, *_python()), tuple(dict.fromkeys(first)), variables)


def sdk_folders() -> list[Path]:
    return [Path(package.__file__ or "").parent.absolute() for package in (arena, powergrid)]


def python_packages() -> list[str]:
    """The folders in which this interpreter finds the SDK's dependencies."""
    return site.getsitepackages() + ([site.getusersitepackages()] if site.ENABLE_USER_SITE else [])


def _python() -> list[Path]:
    interpreter = Path(getattr(sys, "_base_executable", sys.executable))
    packages = map(Path, python_packages())
    return [
        *_installation(interpreter),
        *_installation(interpreter.resolve()),
        *sdk_folders(),
        *packages,
    ]


def _installation(program: Path) -> list[Path]:
    """The folder above its `bin`, unless that holds much else."""
    if program.parent.name != "bin":
        return [program]
    root, home = program.parent.parent, Path.home().resolve()
    if home.is_relative_to(root) or root in (home / ".local", home / ".cargo", home / "go"):
        return [program, root / "lib"]
    return [root]
