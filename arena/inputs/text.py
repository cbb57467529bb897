"""Reads text as editors save it, and makes text safe to show in a terminal."""

import codecs
import re
import stat
import unicodedata
from pathlib import Path

from arena.inputs.errors import InputError, Location

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark starts this one
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)

# Control characters, line separators, marks that reorder text, and undecodable bytes.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def read_text(path: Path, max_bytes: int, shown_as: Path | None = None) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, with plain line ends."""
    place = Location(shown_as or path)
    try:
        if stat.S_ISDIR(path.stat().st_mode):
            raise InputError("this is a folder, not a file", "Give the file's own path.", place)
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise InputError(
            f"cannot read this file ({error.strerror})", "Check its path and permissions.", place
        ) from None
    if len(data) > max_bytes:
        limit = f"{max_bytes >> 20} MiB" if max_bytes >> 20 else f"{max_bytes >> 10} KiB"
        raise InputError(
            f"the file is over the limit of {limit}", "Check that it is the right file.", place
        )
    text = _decode(data)
    if text is None or "\x00" in text:
        raise InputError("this is not a text file", "Save it as plain text, in UTF-8.", place)
    text = re.sub("\r+\n?", lambda ends: "\n" if "\n" in ends[0] else "\n" * len(ends[0]), text)
    return text.lstrip("\ufeff").rstrip("\x1a")


def _decode(data: bytes) -> str | None:
    encodings = [encoding for mark, encoding in _BYTE_ORDER_MARKS if data.startswith(mark)][:1]
    if not encodings and 0 in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return None


def printable(text: str) -> str:
    """The text on one line, with anything that a terminal would act on spelled out."""
    return _UNPRINTABLE.sub(lambda match: ascii(match.group())[1:-1], text)


def clean_name(text: str) -> str:
    """A name in the one form that is stored and compared."""
    return printable(unicodedata.normalize("NFC", text.strip()))


def counted(count: int, one: str, many: str | None = None) -> str:
    """A count with its noun, such as "1 game" or "1,200 games"."""
    return f"{count:,} {one if count == 1 else many or f'{one}s'}"


def slug(text: str) -> str:
    """A choice such as `north-america`, however it was typed: "North America", `north_america`."""
    plain = unicodedata.normalize("NFKC", text).strip().casefold()
    return re.sub(r"[\s_\u2010-\u2015-]+", "-", plain)
