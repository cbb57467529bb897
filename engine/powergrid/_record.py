"""The base of views, options, moves and events: records that are cheap to make once compiled.

A named tuple costs over ten times as much to make, and a generated `__init__` is never compiled,
so each record spells its own out.
"""

from typing import Any, Final, TypeVar

from mypy_extensions import mypyc_attr

COMPILED: Final = not __file__.endswith(".py")
"""Whether the engine runs as C, compiled by mypyc, and not as pure Python."""

_Kind = TypeVar("_Kind", bound="Record")


@mypyc_attr(acyclic=True)
class Record:
    """Read-only, and compared by value. `__match_args__` lists the arguments of `__init__`."""

    def _asdict(self) -> dict[str, Any]:
        """The fields, by name."""
        return {name: getattr(self, name) for name in _names(self)}

    def _replace(self: _Kind, **changes: Any) -> _Kind:
        """A copy with these fields changed. A list may stand for a tuple."""
        given = {name: tuple(v) if isinstance(v, list) else v for name, v in changes.items()}
        return type(self)(**(self._asdict() | given))

    def __eq__(self, other: object) -> bool:
        return self is other or (type(self) is type(other) and _values(self) == _values(other))

    def __hash__(self) -> int:
        return hash(_values(self))

    def __repr__(self) -> str:
        fields = ", ".join([f"{name}={getattr(self, name)!r}" for name in _names(self)])
        return f"{type(self).__name__}({fields})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), _values(self)


def _names(record: Any) -> tuple[str, ...]:
    names: tuple[str, ...] = record.__match_args__
    return names


def _values(record: object) -> tuple[object, ...]:
    return tuple([getattr(record, name) for name in _names(record)])


def _set_once(record: Any, name: str, value: object) -> None:
    fields = record.__dict__
    if name in fields and not name.startswith("_"):
        raise AttributeError(
            f"attribute {name!r} of {type(record).__name__!r} objects is not writable"
        )
    fields[name] = value


if not COMPILED:  # as compiled code does, so that a bot behaves alike under both
    setattr(Record, "__setattr__", _set_once)  # noqa: B010 - mypy allows no assignment to a method
