"""Reduces source code to what survives renaming, reformatting and new comments."""

import re
import zlib
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Number, Operator, String

from arena.ratings import Flags, Ints

RUN = 20
"""How many consecutive tokens make a fingerprint."""

_SUFFIXES = {
    "python": "py pyx",
    "go": "go",
    "java": "java",
    "rust": "rs",
    "typescript": "ts mts cts js mjs cjs",
    "cpp": "cpp cc cxx c hpp hh hxx h",
    "csharp": "cs",
    "haskell": "hs",
    "julia": "jl",
    "kotlin": "kt",
    "lua": "lua",
    "perl": "pl",
    "ruby": "rb",
}
LANGUAGES = {f".{end}": language for language, ends in _SUFFIXES.items() for end in ends.split()}
"""The name of Pygments' lexer, by a file's suffix."""

_PIECE = re.compile(r"\w+|[^\w\s(){},;\\]")  # Formatters add and remove the marks left out here.
_NAME, _NUMBER, _TEXT = "name", "0", '"'
_LONG_STRING = 100
"""A string counts as one more token for so many characters, since it may hold a program."""
_FEWEST_KINDS = 5
"""A run with fewer kinds of token than this is a list of imports or a table, and no evidence."""
_MULTIPLIERS = np.random.default_rng(0).integers(1 << 62, size=RUN) | 1


class Code(NamedTuple):
    """One source file."""

    lines: Ints
    """By token: its line, from 1."""
    prints: Ints
    """The fingerprint of each run. The first and last runs reach past the ends of the file."""
    varied: Flags
    """By fingerprint: whether its run has enough kinds of token to be evidence."""

    def covered(self, runs: Flags) -> Flags:
        """By token: whether it is in any of these runs."""
        return np.convolve(runs, np.ones(RUN), "valid") > 0


def read_code(text: str, language: str) -> Code | None:
    """None if there is no code. A name stands only for how far back in a run it was last used."""
    lines, kinds, distances, last_use = [], [], [], dict[str, int]()
    for number, (line, kind, name) in enumerate(_tokens(text, language)):
        lines.append(line)
        kinds.append(zlib.crc32(kind.encode()))
        distances.append(number - last_use.get(name, number) if name else 0)
        last_use[name] = number
    if not lines:
        return None
    runs, back = (sliding_window_view(np.pad(row, RUN - 1), RUN) for row in (kinds, distances))
    prints = (runs + back * (back <= np.arange(RUN))) @ _MULTIPLIERS
    varied = np.count_nonzero(np.diff(np.sort(runs)), axis=1) + 1 >= _FEWEST_KINDS
    return Code(np.array(lines), prints, varied)


def _tokens(text: str, language: str) -> Iterator[tuple[int, str, str]]:
    """Each token's line and kind, and its text if it is a name."""
    line, last, quoted = 1, "", 0
    for token, value in get_lexer_by_name(language, stripnl=False).get_tokens(text):
        if token in Comment or token in String.Doc:
            pieces = []
        elif token in String:
            more, quoted = divmod(len(value) + (quoted if last == _TEXT else 0), _LONG_STRING)
            pieces = [_TEXT] * (more + (last != _TEXT))
        else:
            pieces = [_NUMBER] if token in Number else _PIECE.findall(value)
        reserved = token in Operator or (token in Keyword and token not in Keyword.Type)
        for piece in pieces:
            if piece.isidentifier() and not reserved:
                # A field is not the variable of the same name, and may be renamed without it.
                yield line, _NAME, f".{piece}" if last == "." else piece
            else:
                yield line, piece, ""
            last = piece
        line += value.count("\n")
