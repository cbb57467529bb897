"""Compiles the hot modules with mypyc. Wherever that fails, they run as the Python they are."""

import os
import sys
from pathlib import Path
from typing import Any

from mypyc.build import mypycify
from setuptools import setup
from setuptools.command.build_ext import build_ext

# All of the engine but its data, and what deals with whole maps.
_INTERPRETED = (
    "__init__", "_classic", "_deluxe", "_editions", "_generator", "_geometry", "_map", "_map_check",
    "_routes",
)  # fmt: skip
_SOURCES = [
    *(
        str(file)
        for file in sorted(Path("engine/powergrid").glob("*.py"))
        if file.stem not in _INTERPRETED
    ),
    *(f"arena/protocol/{module}.py" for module in ("events", "moves", "options", "view")),
    "arena/sdk/_tactics.py",
]


class AllOrNothing(build_ext):
    """Each module's extension loads one shared library, so a part of them would not import."""

    def run(self) -> None:
        try:
            super().run()
        except Exception as error:
            print(f"The engine will run as pure Python: {error}", file=sys.stderr)
            for extension in self.extensions:
                *folders, name = extension.name.split(".")
                for file in Path(self.build_lib, *folders).glob(f"{name}.*.so"):
                    file.unlink()
            self.extensions.clear()


def _extensions() -> list[Any]:
    os.environ["MYPYPATH"] = "engine"
    checks = [
        "--config-file=",
        "--explicit-package-bases",
        "--follow-imports=silent",
        "--ignore-missing-imports",
        "--cache-dir=build/mypy",
    ]
    return mypycify(
        [*checks, *_SOURCES], group_name="powergrid._compiled", opt_level="3", debug_level="0"
    )


setup(ext_modules=_extensions(), cmdclass={"build_ext": AllOrNothing})
