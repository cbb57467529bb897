"""Reads the keys of a league file that say what bots are built and play under."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from arena.inputs.errors import quoted
from arena.inputs.paths import existing_path, split_unless_path
from arena.inputs.values import Value
from arena.matches.conditions import BuildLimits, Conditions, Launch, size

NESTED_KEYS = {
    "build": ("network", "time", "memory"),
    "clock": ("move", "bank", "startup", "grace"),
    "limits": ("cores", "memory", "processes", "scratch"),
}
_MIN_MEMORY = 32 << 20  # below these two, the sandbox itself could not start
_MIN_PROCESSES = 8
_MAX_BYTES = 4 << 40


def read_conditions(fields: Mapping[str, Value]) -> Conditions:
    terms: dict[str, Any] = {}
    for key, value in _nested(fields.get("clock"), "clock").items():
        terms[key] = value.seconds(may_be_zero=key == "bank")
    for key, value in _nested(fields.get("limits"), "limits").items():
        if key in ("memory", "scratch"):
            terms[key] = _size(value, _MIN_MEMORY if key == "memory" else 1 << 20)
        else:
            terms[key] = value.integer(_MIN_PROCESSES if key == "processes" else 1, 1_000_000)
    if "strikes" in fields:
        terms["strikes"] = fields["strikes"].integer(1, 1000)
    if "isolation" in fields:
        terms["isolation"] = fields["isolation"].choice(("sandbox", "none"), "isolation")
    return Conditions(**terms)


def read_launch(fields: Mapping[str, Value]) -> Launch:
    if "launch" not in fields:
        return Launch.FRESH
    launch = Launch(fields["launch"].choice(tuple(Launch), "way to launch"))
    if launch is Launch.IN_PROCESS and read_conditions(fields).isolation != "none":
        raise fields["launch"].error(
            "a bot in the referee's process has no sandbox, and can read the deck",
            "Write 'launch: reuse'. Or, if the bots are your own code, add 'isolation: none'.",
        )
    return launch


def read_build_limits(value: Value | None) -> BuildLimits:
    fields, usual = _nested(value, "build"), BuildLimits()
    return BuildLimits(
        network=fields["network"].boolean() if "network" in fields else usual.network,
        seconds=fields["time"].seconds() if "time" in fields else usual.seconds,
        memory=_size(fields["memory"], _MIN_MEMORY) if "memory" in fields else usual.memory,
    )


def read_toolchains(value: Value | None, base: Path) -> tuple[Path, ...]:
    folders = []
    for item in split_unless_path(value, base) if value else ():
        folder = existing_path(item.text(), base)
        if folder is None or not folder.is_dir():
            fix = "Give the folder that holds the toolchain's bin."
            raise item.error(f"there is no folder {quoted(item.text())}", fix)
        folders.append(folder.resolve())
    return tuple(folders)


def _nested(value: Value | None, key: str) -> dict[str, Value]:
    return value.fields(NESTED_KEYS[key]) if value else {}


def _size(value: Value, lowest: int) -> int:
    if not lowest <= value.bytes() <= _MAX_BYTES:
        raise value.error(
            f"{value.label} cannot be {quoted(value.text())}",
            f"Give a size from {size(lowest)} to {size(_MAX_BYTES)}.",
        )
    return value.bytes()
