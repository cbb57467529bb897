"""Reads a date and a time of day with a time zone, as people type them."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, available_timezones

from arena.inputs.errors import quoted
from arena.inputs.text import slug
from arena.inputs.values import Value

_FIX = "Write it like 2027-03-01 17:00 Europe/Amsterdam, or with UTC or +01:00 as the zone."
_DATES = ("%Y %m %d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")
_PARTS = re.compile(
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\W+)?(?P<date>.*?[0-9]{4}(?:\W[0-9]{1,2}){0,2}?)"
    r"(?:t|,? (?:at )?)(?P<hour>[0-9]{1,2})(?=[:.h]| ?[ap]\.?m)"
    r"(?:[:.h](?P<minute>[0-9]{2})?(?::(?P<second>[0-9]{2})(?:\.[0-9]+)?)?)?"
    r"(?: ?(?P<half>[ap])\.?m\b\.?)?,? ?\(?(?P<zone>.*?)\)?"
)
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-])(0?[0-9]|1[0-4])(?::?([0-5][0-9]))?")
_FIXED = {"utc": 0, "gmt": 0, "z": 0, "aoe": -12}
_ABBREVIATED = {
    **dict.fromkeys(["cet", "cest"], "Europe/Paris"),
    **dict.fromkeys(["eet", "eest"], "Europe/Athens"),
    **dict.fromkeys(["est", "edt"], "America/New_York"),
    **dict.fromkeys(["pst", "pdt"], "America/Los_Angeles"),
    "bst": "Europe/London",
}


def read_time(value: Value) -> datetime:
    """The moment that `value` names, in its own zone. What could mean two moments is refused."""
    text = re.sub("[\u2010-\u2015\u2212]", "-", " ".join(value.text().lower().split()))
    parts = _PARTS.fullmatch(text) if len(text) < 200 else None
    if parts is None or (local := _local_time(parts)) is None:
        raise value.error(f"{quoted(value.text())} is not a date with a time of day", _FIX)
    if not (name := parts["zone"]):
        raise value.error(f"{quoted(value.text())} has no time zone", _FIX)
    if (zone := _zone(name)) is None:
        raise value.error(f"the time zone of {quoted(value.text())} is unknown or ambiguous", _FIX)
    moment = local.replace(tzinfo=zone)
    if moment.utcoffset() != moment.replace(fold=1).utcoffset():
        cause = f"the clocks change at {quoted(value.text())}"
        raise value.error(cause, "Choose another hour, or give an offset such as +01:00.")
    if name in _ABBREVIATED and name.upper() != moment.tzname():
        cause = f"on that day {zone} is on {moment.tzname()}, not {name.upper()}"
        raise value.error(cause, _FIX)
    return moment


def written(moment: datetime) -> str:
    """A moment in its own zone, as messages show it and as `read_time` reads it."""
    return f"{moment:%Y-%m-%d %H:%M}{f':{moment:%S}' if moment.second else ''} {moment.tzinfo}"


def _local_time(parts: re.Match[str]) -> datetime | None:
    hour, minute, second = (int(parts[key] or 0) for key in ("hour", "minute", "second"))
    if parts["half"]:
        if not 1 <= hour <= 12:
            return None
        hour = hour % 12 + 12 * (parts["half"] == "p")
    words = " ".join(re.findall(r"\w+", re.sub(r"(?<=[0-9])(st|nd|rd|th)\b", "", parts["date"])))
    for layout in _DATES:
        with suppress(ValueError, OverflowError):
            day: date = datetime.strptime(words, layout)
            if (hour, minute, second) == (24, 0, 0):
                day, hour = day + timedelta(days=1), 0
            if 1970 <= day.year < 9999:
                return datetime.combine(day, time(hour, minute, second))
    return None


def _zone(name: str) -> tzinfo | None:
    if name in _FIXED:
        return timezone(timedelta(hours=_FIXED[name]))
    if offset := _OFFSET.fullmatch(name):
        sign, hours, minutes = offset.groups("0")
        return timezone(timedelta(hours=int(sign + hours), minutes=int(sign + minutes)))
    wanted = slug(_ABBREVIATED.get(name, name))
    for key in sorted(available_timezones()):
        if "/" in key and wanted in (slug(key), slug(key.rpartition("/")[2])):
            return ZoneInfo(key)
    return None
