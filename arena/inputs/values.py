"""A value read from a file, with its place there and its conversions to other types."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path

from arena.inputs.errors import InputError, Location, quoted, suggest
from arena.inputs.text import clean_name, slug

_SECONDS = {
    **dict.fromkeys(["ms", "msec", "millisecond", "milliseconds"], Decimal("0.001")),
    **dict.fromkeys(["s", "sec", "secs", "second", "seconds"], Decimal(1)),
    **dict.fromkeys(["m", "min", "mins", "minute", "minutes"], Decimal(60)),
    **dict.fromkeys(["h", "hour", "hours"], Decimal(3600)),
}
_BYTES = {
    unit: Decimal(1024**power)
    for power, prefix in enumerate("kmg", start=1)
    for unit in (prefix, f"{prefix}b", f"{prefix}ib")
}
_MAX_NAME_LENGTH = 100
_MAX_SECONDS = 24 * 3600


@dataclass(frozen=True)
class Value:
    """A value in a file, kept as text until it is validated, so `no` and `007` can be names."""

    content: "str | list[Value] | tuple[tuple[Value, Value], ...] | None"
    """The content is text, a list, the pairs of a mapping, or nothing."""
    place: Location
    label: str = "the file"

    @staticmethod
    def option(name: str, text: str) -> "Value":
        """A command's argument, to be read as a file's value is."""
        return Value(text, Location(Path(name)), "the value")

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.content, tuple)

    def error(self, cause: str, fix: str) -> InputError:
        return InputError(cause, fix, self.place)

    def pairs(self, word: str, fix: str) -> list[tuple["Value", "Value"]]:
        """The pairs of a mapping. If this is no mapping, the message calls a key `word`."""
        if not isinstance(self.content, tuple):
            cause = f"{self.label} must hold '{word}: value' pairs, but it is {self._describe()}"
            raise self.error(cause, fix)
        return [(replace(key, label="a key"), value) for key, value in self.content]

    def named(self, example: str) -> list[tuple["Value", "Value"]]:
        """The pairs of a mapping whose keys are names of the user's choosing."""
        pairs = self.pairs("name", f"Write it like '{example}', indented.")
        keys: dict[str, Value] = {}
        for key, _ in pairs:
            if (first := keys.setdefault(slug(key.name()), key)) is not key:
                cause = f"{quoted(key.name())} is given twice, here and on line {first.place.line}"
                raise key.error(cause, "Remove or rename one.")
        return [(key, replace(value, label=quoted(key.name()))) for key, value in pairs]

    def items(self, *, may_be_empty: bool = False) -> list["Value"]:
        """The members of a list. Anything else counts as a list of one."""
        if not isinstance(self.content, list):
            return [self]
        members = [
            replace(member, label=f"an entry of {self.label}")
            for member in self.content
            if member.content is not None
        ]
        if not (members or may_be_empty):
            raise self.error(f"{self.label} is an empty list", "Put at least one entry in it.")
        return members

    def words(self, *, may_be_empty: bool = False) -> list["Value"]:
        """The members of a list of words, which may lack its brackets: `germany, usa`."""
        return [
            replace(item, content=word.strip())
            for item in self.items(may_be_empty=may_be_empty)
            for word in re.split("[,;]", item.text().strip(",;"))
        ]

    def text(self) -> str:
        if not isinstance(self.content, str):
            raise self.error(
                f"{self.label} must be text, but it is {self._describe()}",
                "Give one value, in quotes if it holds a colon or starts with a bracket.",
            )
        if not self.content.strip():
            raise self.error(f"{self.label} is empty", "Give it a value.")
        if "\0" in self.content:  # which no path or command can hold
            raise self.error(f"{self.label} holds a control character", "Type the line again.")
        return self.content.strip()

    def name(self) -> str:
        name = clean_name(self.text())
        if len(name) > _MAX_NAME_LENGTH:
            raise self.error(f"the name is over {_MAX_NAME_LENGTH} characters long", "Shorten it.")
        return name

    def number(self) -> float:
        text = self.text().replace("\u2212", "-")
        if not re.fullmatch(r"[+-]?[0-9]{1,9}(\.[0-9]*)?", text):
            raise self.error(f"{self.label} cannot be {quoted(text)}", "Write a plain number.")
        return float(text) if "." in text else int(text)

    def choice(self, choices: Collection[str], what: str) -> str:
        """The choice that the text names, in any case. Messages call a choice `what`."""
        word = slug(self.text())
        if word not in choices:
            raise self.error(
                f"unknown {what} {quoted(self.text())}", suggest(word, choices, "choices")
            )
        return word

    def boolean(self) -> bool:
        word = self.choice(("true", "false", "yes", "no", "on", "off"), "answer")
        return word in ("true", "yes", "on")

    def integer(self, lowest: int, highest: int) -> int:
        text = self.text()
        if re.fullmatch(r"\+?([0-9]{1,18}(\.00?)?|[0-9]{1,3}([, _'][0-9]{3}){1,5})", text):
            number = int(re.sub(r"\.0+|[, _']", "", text))
            if lowest <= number <= highest:
                return number
        raise self.error(
            f"{self.label} cannot be {quoted(text)}",
            f"Write a whole number from {lowest} to {highest:,}.",
        )

    def seconds(self, *, may_be_zero: bool = False) -> float:
        """A time such as `500ms` or `1.5 s`, to the millisecond."""
        seconds = round(float(self._quantity(_SECONDS, "500ms, 1.5s or 2min")), 3)
        if seconds > _MAX_SECONDS or not (seconds or may_be_zero):
            raise self.error(
                f"{self.label} cannot be {quoted(self.text())}",
                f"Give a time from {'0' if may_be_zero else '1ms'} to 24h.",
            )
        return seconds

    def bytes(self) -> int:
        """A size such as `512MB` or `1 GiB`. Both spellings count in 1,024s."""
        return int(self._quantity(_BYTES, "512MB or 1GB"))

    def _quantity(self, units: Mapping[str, Decimal], examples: str) -> Decimal:
        text = self.text()
        match = re.fullmatch(
            r"([0-9]{1,12}(?:[.,][0-9]{1,9})?|\.[0-9]{1,9})\s*([a-z]*)", text.lower()
        )
        if match is None:
            problem = "is not a positive number with a unit"
        elif re.fullmatch("[1-9][0-9]{0,2},[0-9]{3}", match[1]):
            problem = "has a comma that could mark thousands or decimals"
        else:
            number = Decimal(match[1].replace(",", "."))
            if match[2] in units or not (number or match[2]):
                return number * units.get(match[2], 0)
            problem = "has an unknown unit" if match[2] else "has no unit"
        raise self.error(
            f"{self.label} is {quoted(text)}, which {problem}", f"Write it like {examples}."
        )

    def _describe(self) -> str:
        if isinstance(self.content, tuple):
            return "'key: value' pairs"
        if isinstance(self.content, list):
            return "a list"
        return quoted(self.content) if self.content else "empty"
