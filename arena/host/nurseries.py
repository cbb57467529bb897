"""Turns the errors of a trio nursery into one plain error."""

from collections.abc import Iterator
from contextlib import contextmanager

import trio


@contextmanager
def first_error() -> Iterator[None]:
    """Raise only the first of a nursery's errors: it cancelled the tasks that raised the rest."""
    try:
        yield
        return
    except BaseExceptionGroup as group:
        first: BaseException = group.split(trio.Cancelled)[1] or group
        while isinstance(first, BaseExceptionGroup):
            first = first.exceptions[0]
    raise first
