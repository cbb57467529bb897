"""Finds the compilers and runtimes on the organiser's PATH, to share those and nothing else."""

import importlib.util
import os
import shutil
import site
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import arena
import powergrid
from arena.host.folders import real_path

TOOLS = (
    "bun", "cabal", "cargo", "cc", "clang", "cmake", "deno", "dotnet", "elixir", "erl", "g++",
    "ghc", "go", "gradle", "java", "julia", "kotlin", "lua", "make", "mvn", "node", "npm", "ocaml",
    "perl", "php", "pnpm", "pypy3", "Rscript", "ruby", "rustc", "scala", "swift", "uv",
    "yarn", "zig",
)  # fmt: skip

# Variables that name a toolchain's folder, each with the folder meant when it is unset.
_HOMES = {"JAVA_HOME": None, "GOROOT": None, "DOTNET_ROOT": None, "RUSTUP_HOME": ".rustup"}
_CHOICES = ("RUSTUP_TOOLCHAIN", "GOTOOLCHAIN")

LIBRARY_VARIABLE = "LD_LIBRARY_PATH"

# A bot's Python needs these. pipx, Nix and PYTHONPATH can each keep some outside site-packages.
_PACKAGES = ("google.protobuf", "grpc", "mypy_extensions", "pip", "typing_extensions", "yaml")


class Toolchains(NamedTuple):
    shared: tuple[Path, ...]
    first_on_path: tuple[Path, ...]
    variables: dict[str, str]


def find_toolchains(extra: Iterable[Path]) -> Toolchains:
    """The toolchains to share with bots. `extra` are more folders that a league shares."""
    shared, first = list(extra), [*filter(os.path.isdir, (folder / "bin" for folder in extra))]
    for found in map(Path.absolute, map(Path, filter(None, map(shutil.which, TOOLS)))):
        real = real_path(found)
        if found.parent.name == "shims":  # a version manager keeps its versions beside its shims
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
        if folder and os.access(folder, os.R_OK | os.X_OK):
            shared.append(real_path(folder))
            variables[name] = str(shared[-1])
    return Toolchains((*shared, *_python()), tuple(dict.fromkeys(first)), variables)


def sdk_folders() -> list[Path]:
    return [Path(package.__file__ or "").parent.absolute() for package in (arena, powergrid)]


def python_packages() -> list[str]:
    """The folders in which this interpreter finds pip and the SDK's dependencies."""
    folders = site.getsitepackages()
    folders += [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
    for name in _PACKAGES:
        if (spec := importlib.util.find_spec(name)) and spec.origin:
            depth = name.count(".") + bool(spec.submodule_search_locations)
            folders.append(str(Path(spec.origin).absolute().parents[depth]))
    return list(dict.fromkeys(folders))


def python_folders() -> list[Path]:
    """The folders that every Python bot imports from, apart from the standard library."""
    return [*sdk_folders(), *map(Path, python_packages())]


def library_path() -> list[str]:
    return os.environ.get(LIBRARY_VARIABLE, "").split(os.pathsep)


def _python() -> list[Path]:
    interpreter = Path(getattr(sys, "_base_executable", sys.executable))
    return [
        *_installation(interpreter),
        *_installation(real_path(interpreter)),
        *python_folders(),
        *_libraries_in_use(),
    ]


def _libraries_in_use() -> list[Path]:
    """The files in the folders of LD_LIBRARY_PATH that are libraries which this Python has loaded.

    A library is usually found through a symbolic link, so the links to it are listed too.
    """
    found: list[Path] = []
    for folder in filter(Path.is_absolute, map(Path, library_path())):
        with suppress(OSError):
            loaded = os.fsdecode(Path("/proc/self/maps").read_bytes())
            found += [file for file in folder.glob("*.so*") if f" {real_path(file)}\n" in loaded]
    return found


def _installation(program: Path) -> list[Path]:
    """The folder above a program's `bin`, or only the program and `lib` if it holds much else."""
    if program.parent.name != "bin":
        return [program]
    root, home = program.parent.parent, real_path(Path.home())
    if home.is_relative_to(root) or root in (home / ".local", home / ".cargo", home / "go"):
        return [program, root / "lib"]
    return [root]
