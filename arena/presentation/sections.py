"""A report as people read it: titles, cells and captions, for any medium that has tables."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple


class Bar(NamedTuple):
    """A rating and its interval, as shares of the width of the column."""

    low: float
    middle: float
    high: float

    def drawn(self, width: int, strokes: str = "-o") -> str:
        """
        >>> Bar(0.2, 0.5, 1).drawn(11)
        '  ---o-----'
        """
        low, middle, high = (round(share * (width - 1)) for share in self)
        line, dot = strokes[0], strokes[1]
        return (" " * low + line * (middle - low) + dot + line * (high - middle)).ljust(width)


class Section(NamedTuple):
    """A titled table or, with no headers, only prose. Nothing in it is escaped."""

    title: str
    headers: Sequence[str] = ()
    rows: Sequence[Sequence[str | Bar]] = ()
    words: Collection[int] = (0,)
    """The columns that hold text, which may wrap. The rest hold figures."""
    captions: Sequence[str] = ()
    keys: int = 0
    """How many first columns to repeat if the table is cut into blocks. With 0, it is not cut."""
    lines: Sequence[str] = ()
    """Statements of fact, such as notes. `captions` only help with reading the table."""


def bars(intervals: Iterable[tuple[float, float, float]]) -> list[Bar]:
    """A bar for each (low, rating, high), all on one scale."""
    listed = list(intervals)
    least, most = min(low for low, _, _ in listed), max(high for _, _, high in listed)
    return [Bar._make((end - least) / (most - least or 1) for end in ends) for ends in listed]


def elo(figure: float, *, signed: bool = True) -> str:
    """Elo as a whole number. A difference has a sign, and a rating on a pinned scale has none."""
    whole = round(figure)
    return f"{whole:+}" if signed and whole else str(whole)


def interval(low: float, high: float, *, signed: bool = True) -> str:
    return f"{elo(low, signed=signed)} to {elo(high, signed=signed)}"


def chance(share: float | None) -> str:
    """A chance as a percentage. It is an estimate, so it never shows as 100%."""
    return "" if share is None else ">99%" if share >= 0.995 else f"{share:.0%}"


def optional(figure: float | None, form: str) -> str:
    return "-" if figure is None else format(figure, form)
