"""The base of views, options, moves and events: records that are cheap to make once compiled.

A named tuple costs over ten times as much to make, and a generated `__init__` is never compiled,
so each record spells its own out.
"""

from operator import index
from typing import Any, Final, Protocol, TypeVar

from mypy_extensions import mypyc_attr

COMPILED: Final = not __file__.endswith(".py")
"""Whether the engine runs as C, compiled by mypyc, and not as pure Python."""

_Kind = TypeVar("_Kind", bound="Record")


class Nothing(Protocol):
    """A type with no values. Compiled code cannot check for it, so we can word the TypeError."""

    def _has_no_values(self) -> None: ...


@mypyc_attr(acyclic=True)
class Record:
    """A read-only record, compared by value. `__match_args__` lists the arguments of `__init__`."""

    def _asdict(self) -> dict[str, Any]:
        """The fields, by name."""
        return {name: getattr(self, name) for name in _names(self)}

    def _replace(self: _Kind, **changes: Any) -> _Kind:
        """A copy with these fields changed."""
        fields = self._asdict()
        for name, value in changes.items():
            if name not in fields:
                kind, known = type(self).__name__, ", ".join(fields) or "none"
                raise TypeError(f"{kind} has no field {name!r}; its fields are {known}")
            fields[name] = plain(value)
        return type(self)(*fields.values(), *self._extras())

    def _extras(self) -> tuple[Any, ...]:
        """The arguments of `__init__` after the fields. Copies keep them, and `==` ignores them."""
        return ()

    def _hashed(self) -> tuple[object, ...]:
        return _values(self)

    def __eq__(self, other: object) -> bool:
        return self is other or (type(self) is type(other) and _values(self) == _values(other))

    def __hash__(self) -> int:
        return hash(self._hashed())

    def __repr__(self) -> str:
        fields = ", ".join([f"{name}={getattr(self, name)!r}" for name in _names(self)])
        return f"{type(self).__name__}({fields})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), _values(self) + self._extras()


def whole(number: Any) -> int:
    """An integer as a plain `int`. Compiled code accepts no other type, such as NumPy's."""
    return number if type(number) is int else index(number)


def plain(value: Any) -> Any:
    """The value with its lists turned into tuples, and its other integer types into `int`."""
    if type(value) is list or type(value) is tuple:
        return tuple([part if type(part) is int else plain(part) for part in tuple(value)])
    return value if isinstance(value, int) or not hasattr(value, "__index__") else index(value)


def _names(record: Any) -> tuple[str, ...]:
    names: tuple[str, ...] = record.__match_args__
    return names


def _values(record: object) -> tuple[object, ...]:
    return tuple([getattr(record, name) for name in _names(record)])


def _set_once(record: Any, name: str, value: object) -> None:
    fields = record.__dict__
    if (name in fields or name not in record.__match_args__) and not name.startswith("_"):
        raise AttributeError(
            f"attribute {name!r} of {type(record).__name__!r} objects is not writable"
        )
    fields[name] = value


if not COMPILED:  # as compiled code does, so that a bot behaves alike under both
    setattr(Record, "__setattr__", _set_once)  # noqa: B010 - mypy allows no assignment to a method
