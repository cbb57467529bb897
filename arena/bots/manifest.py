"""Reads a `bot.yaml`."""

from pathlib import Path
from typing import Annotated

from arena.bots.find import MANIFEST
from arena.inputs.errors import InputError, Location, quoted
from arena.inputs.keys import Keys, Name, one_of, read_by
from arena.inputs.values import Value
from arena.inputs.yaml_file import read_yaml

_MAX_COMMAND_LENGTH = 16_000  # Linux starts no program with an argument of 128 KiB


def _command(value: Value) -> str:
    if isinstance(value.content, list):
        fix = "Write one shell line, such as 'python bot.py'."
        raise value.error(f"{value.label} is a list", fix)
    if not value.text().replace("\n", "").replace("\t", "").isprintable():
        raise value.error(f"{value.label} holds a control character", "Type the line again.")
    if len(value.text()) > _MAX_COMMAND_LENGTH:
        cause = f"{value.label} is over {_MAX_COMMAND_LENGTH:,} characters long"
        raise value.error(cause, "Move it into a script.")
    return value.text()


class Manifest(Keys):
    name: Name = None
    build: Annotated[str | None, read_by(_command)] = None
    run: Annotated[str, read_by(_command)]
    protocol: Annotated[str, one_of(("grpc", "stdio"), "protocol")] = "grpc"
    _build_place: Location | None = None

    @property
    def build_place(self) -> Location | None:
        return self._build_place


def read_manifest(folder: Path, shown_as: Path) -> Manifest:
    """The manifest in `folder`, which messages call `shown_as`."""
    if not (folder / MANIFEST).is_file():
        found = sorted(str(p.relative_to(folder)) for p in folder.rglob("*") if not p.is_dir())
        listed = ", ".join(map(quoted, found[:8])) + (" and others" if found[8:] else "")
        raise InputError(
            f"there is no {MANIFEST} here" + (f", only {listed}" if found else ", nor any file"),
            "Add one with a line such as 'run: python bot.py'.",
            Location(shown_as),
        )
    given = Manifest.given(read_yaml(folder / MANIFEST, shown_as / MANIFEST))
    manifest = Manifest.read(given, first=("name", "run", "protocol"))
    manifest._build_place = given["build"].place if "build" in given else None
    return manifest
