"""Reads a `bot.yaml`."""

from pathlib import Path
from typing import NamedTuple

from arena.bots.find import MANIFEST
from arena.inputs.errors import InputError, Location
from arena.inputs.values import Value
from arena.inputs.yaml_file import read_yaml

_MAX_COMMAND_LENGTH = 16_000  # Linux starts no program with an argument of 128 KiB


class Manifest(NamedTuple):
    name: str | None
    run: str
    protocol: str
    build: str | None
    build_place: Location | None


def read_manifest(folder: Path, shown_as: Path) -> Manifest:
    """The manifest in `folder`, which messages call `shown_as`."""
    if not (folder / MANIFEST).is_file():
        misnamed = [file.name for file in folder.glob("[bB]ot.[yY]*") if file.name != MANIFEST]
        raise InputError(
            f"there is no {MANIFEST} here",
            f"Rename {misnamed[0]} to {MANIFEST}."
            if misnamed
            else "Add one with a line such as 'run: python bot.py'.",
            Location(shown_as),
        )
    root = read_yaml(folder / MANIFEST, shown_as / MANIFEST)
    fields = root.fields(("name", "build", "run", "protocol"), required=("run",))
    build, protocol = fields.get("build"), fields.get("protocol")
    return Manifest(
        name=fields["name"].name() if "name" in fields else None,
        run=_command(fields["run"]),
        protocol="grpc" if protocol is None else protocol.choice(("grpc", "stdio"), "protocol"),
        build=None if build is None else _command(build),
        build_place=None if build is None else build.place,
    )


def _command(value: Value) -> str:
    if isinstance(value.content, list):
        raise value.error(
            f"{value.label} is a list", "Write one shell line, such as 'python bot.py'."
        )
    if not value.text().replace("\n", "").replace("\t", "").isprintable():
        raise value.error(f"{value.label} holds a control character", "Type the line again.")
    if len(value.text()) > _MAX_COMMAND_LENGTH:
        cause = f"{value.label} is over {_MAX_COMMAND_LENGTH:,} characters long"
        raise value.error(cause, "Move it into a script.")
    return value.text()
