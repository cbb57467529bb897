"""Turns the errors of a trio nursery into one plain error."""

from collections.abc import Iterator
from contextlib import contextmanager

import trio


@contextmanager
def first_error() -> Iterator[None]:
    """Of a nursery's errors, raise the first alone: it cancelled whatever raised the others."""
    try:
        yield
        return
    except BaseExceptionGroup as group:
        first: BaseException = group.split(trio.Cancelled)[1] or group
        while isinstance(first, BaseExceptionGroup):
            first = first.exceptions[0]
    raise first
