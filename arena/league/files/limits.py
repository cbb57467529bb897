"""The `clock`, `limits` and `build` sections of a league file."""

from typing import Annotated

from pydantic import Field, PlainValidator

from arena.inputs.errors import quoted
from arena.inputs.keys import Keys, read_by, whole
from arena.inputs.values import Value
from arena.matches.conditions import BuildLimits, Conditions, size

_MIN_MEMORY = 32 << 20  # below these two, the sandbox itself could not start
_MIN_PROCESSES = 8
_MAX_BYTES = 4 << 40


def size_from(lowest: int) -> PlainValidator:
    def read(value: Value) -> int:
        if not lowest <= value.bytes() <= _MAX_BYTES:
            fix = f"Give a size from {size(lowest)} to {size(_MAX_BYTES)}."
            raise value.error(f"{value.label} cannot be {quoted(value.text())}", fix)
        return value.bytes()

    return read_by(read)


# The JSON Schema gives these defaults with a unit, as a file must.
_Time = Annotated[float, Field(json_schema_extra=lambda s: s.update(default=f"{s['default']}s"))]
Size = Annotated[int, Field(json_schema_extra=lambda s: s.update(default=size(s["default"])))]


class ClockKeys(Keys):
    move: Annotated[_Time, read_by(Value.seconds)] = Conditions().move
    bank: Annotated[_Time, read_by(lambda v: v.seconds(may_be_zero=True))] = Conditions().bank
    startup: Annotated[_Time, read_by(Value.seconds)] = Conditions().startup
    grace: Annotated[_Time, read_by(Value.seconds)] = Conditions().grace


class LimitKeys(Keys):
    cores: Annotated[int, whole(1, 1_000_000)] = Conditions().cores
    memory: Annotated[Size, size_from(_MIN_MEMORY)] = Conditions().memory
    processes: Annotated[int, whole(_MIN_PROCESSES, 1_000_000)] = Conditions().processes
    scratch: Annotated[Size, size_from(1 << 20)] = Conditions().scratch


class BuildKeys(Keys):
    network: Annotated[bool, read_by(Value.boolean, bool)] = BuildLimits().network
    time: Annotated[_Time, read_by(Value.seconds)] = BuildLimits().seconds
    memory: Annotated[Size, size_from(_MIN_MEMORY)] = BuildLimits().memory
