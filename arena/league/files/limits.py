"""The `clock`, `limits` and `build` sections of a league file."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, Self

from pydantic import Field, PlainValidator

from arena.inputs.errors import quoted
from arena.inputs.hosts import read_endpoints
from arena.inputs.keys import Keys, read_by, whole
from arena.inputs.values import Value
from arena.matches.conditions import BuildLimits, Conditions, size

_MIN_MEMORY = 32 << 20  # below these two, the sandbox itself could not start
_MIN_PROCESSES = 8
_MAX_BYTES = 4 << 40
_REGISTRIES = "registries"


def size_from(lowest: int) -> PlainValidator:
    def read(value: Value) -> int:
        if not lowest <= value.bytes() <= _MAX_BYTES:
            fix = f"Give a size from {size(lowest)} to {size(_MAX_BYTES)}."
            raise value.error(f"{value.label} cannot be {quoted(value.text())}", fix)
        return value.bytes()

    return read_by(read)


def _network(value: Value) -> bool | str:
    word = value.choice(("true", "false", "yes", "no", "on", "off", _REGISTRIES), "answer")
    return word if word == _REGISTRIES else value.boolean()


def _registries(value: Value) -> tuple[str, ...]:
    hosts = []
    for item in value.words(may_be_empty=True):
        try:
            first, *others = read_endpoints(item.text())
        except ValueError as problem:
            raise item.error(
                f"{item.label} is {quoted(item.text())}, which {problem}",
                "Name each host in full, like repo.example.org or repo.example.org:8443.",
            ) from None
        if first.address is not None and first.address.is_link_local:
            cause = f"{item.label} is {quoted(item.text())}, which is a link-local address"
            raise item.error(cause, "Remove it, since no build may reach one.")
        hosts.append(str(first).rpartition(":")[0] if others else str(first))
    return tuple(dict.fromkeys(hosts))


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
    network: Annotated[bool | str, read_by(_network, bool | Literal["registries"])] = (
        BuildLimits().network
    )
    time: Annotated[_Time, read_by(Value.seconds)] = BuildLimits().seconds
    memory: Annotated[Size, size_from(_MIN_MEMORY)] = BuildLimits().memory
    registries: Annotated[tuple[str, ...] | None, read_by(_registries, str | list[str])] = None

    @classmethod
    def read(cls, given: Mapping[str, Value], first: Iterable[str] = (), rest: bool = True) -> Self:
        keys = super().read(given, first, rest)
        if "network" in given and keys.network != _REGISTRIES and keys.registries is not None:
            reach = "the whole network" if keys.network else "no network"
            raise given["network"].error(
                f"'network' gives builds {reach}, but 'registries' lists hosts for them to reach",
                "Write 'network: registries', or remove 'registries'.",
            )
        return keys

    @property
    def online(self) -> bool:
        return self.network is not False

    @property
    def hosts(self) -> tuple[str, ...] | None:
        """The value for `BuildLimits.registries`."""
        return (self.registries or ()) if self.network == _REGISTRIES else self.registries
