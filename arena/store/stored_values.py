"""What each column of a results file, and each key of its `league` table, may hold."""

import hashlib
import json
import os
import re
from collections.abc import Callable, Mapping
from datetime import datetime
from functools import lru_cache
from typing import Any

from arena.inputs.text import printable
from arena.matches.conditions import Conditions, Launch
from arena.matches.identity import stored_conditions
from arena.matches.match import Cause
from arena.schedule import Schedule
from arena.store import row_counts
from arena.store.migration import stages
from powergrid import PLAYER_COUNTS

Rule = Callable[[Any], object]
"""A check of a stored value. It returns a true value if valid, and otherwise false, or raises."""


def obeys(rule: Rule, value: object) -> bool:
    try:
        return bool(rule(value))
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        return False


def checksum(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _whole(least: int = 0, most: int = 1 << 53) -> Rule:
    return lambda value: type(value) is int and least <= value <= most


def _number(least: float, most: float) -> Rule:
    return lambda value: type(value) in (int, float) and least <= value <= most


def _one_of(*words: str) -> Rule:
    return lambda value: value in words


def _optional(rule: Rule) -> Rule:
    return lambda value: value is None or rule(value)


def _list_of(rule: Rule) -> Rule:
    return lambda value: isinstance(value, list | tuple) and all(map(rule, value))


def _by_name(rule: Rule) -> Rule:
    return lambda value: all(_name(name) and rule(member) for name, member in value.items())


def _record(rules: Mapping[str, Rule], **defaults: object) -> Rule:
    """A rule for a JSON object with exactly these keys. Keys with `defaults` may be left out."""

    def rule(value: Any) -> bool:
        whole = defaults | value
        return whole.keys() == rules.keys() and all(rules[key](whole[key]) for key in rules)

    return rule


def _json(rule: Rule) -> Rule:
    return lru_cache(64)(lambda value: _text(value) and rule(json.loads(value)))


def _text(value: Any) -> bool:
    """Check for UTF-8 text. Other bytes are read as surrogates, which `encode` refuses."""
    return isinstance(value.encode(), bytes)


def _name(value: Any) -> bool:
    return bool(printable(value) == value)


def _path(value: Any) -> bool:
    return b"\0" not in os.fsencode(value)


def _boolean(value: Any) -> bool:
    return isinstance(value, bool)


def _time(value: Any) -> bool:
    return f"{datetime.fromisoformat(value):%Y-%m-%dT%H:%M:%SZ}" == str(value)


def _pin(value: Any) -> object:
    bot, elo = value
    return _name(bot) and _number(-1e9, 1e9)(elo)


def _stage(value: Any) -> object:
    rules = _name, _optional(_COUNT), _boolean, _COUNT, _list_of(_name), _list_of(_name)
    return all(rule(field) for rule, field in zip(rules, value, strict=True))


def _history(value: Any) -> bool:
    found = list(stages(value))
    for settings, reached in found:
        if not (
            _COUNT(reached)
            and _by_name(_optional(_text))(settings.owners)
            and _by_name(_text)(settings.versions)
            and all(_name(form.map) and _PLAYERS(form.players) for form in settings.formats)
            and _optional(_COUNT)(settings.budget)
            and _list_of(_name)(settings.fillers)
        ):
            return False
        Schedule(**settings._asdict())  # This raises an error for settings that cannot be met.
    return bool(found) and value["method"] == 1


_MOST_PLAYERS = max(PLAYER_COUNTS)
_COUNT, _FLAG, _SECONDS = _whole(), _whole(0, 1), _number(-1e9, 1e9)
_PLAYERS = _whole(min(PLAYER_COUNTS), _MOST_PLAYERS)
_SEAT, _PLACE = _whole(0, _MOST_PLAYERS - 1), _whole(1, _MOST_PLAYERS)
_ID = re.compile("[a-z0-9-]+").fullmatch
_METHOD = _one_of("cgroup", "rlimit", "none")
_BY_TABLE = _record(dict.fromkeys(row_counts.TABLES, _COUNT))
_CONDITIONS = {
    name: {float: _number(0, 1e6), int: _whole(1), str: _one_of("sandbox", "none")}[kind]
    for name, kind in Conditions.__annotations__.items()
}
_LATER_CONDITIONS = {
    name: default
    for name, default in Conditions()._asdict().items()
    if name not in stored_conditions(Conditions())
}
_ENFORCEMENT = {
    **dict.fromkeys(("sandbox", "cores", "overload"), _boolean),
    "memory": _METHOD,
    "processes": _METHOD,
    "pause": _one_of("freezer", "signal"),
    "launch": _one_of(*Launch),
}
_SEASON = {
    "name": _text,
    "games": _whole(0, 1 << 200),  # a round robin of many bots is very long
    "not_admitted": _by_name(lambda reason: isinstance(reason, str)),
    "pin": _optional(_pin),
    "unranked": _list_of(_name),
    "stages": _list_of(_stage),
    "placing": _COUNT,
}
_LATER_SEASON = {"stages": [], "placing": 0}
_ROW_COUNTS = {
    "written": _BY_TABLE,
    "lost": _BY_TABLE,
    "set_aside": _COUNT,
}

SETTINGS: dict[str, Rule] = {
    "season": _json(lambda s: all(_SEASON[key]((_LATER_SEASON | s)[key]) for key in _SEASON)),
    "cuts": _json(_by_name(_record({"ranking": _list_of(_name), "deals": _list_of(_whole(1))}))),
    "file": _json(_path),
    "secret": _json(re.compile("[0-9a-f]{32}").fullmatch),
    "secret_checksum": _json(_text),
    "parameters": _json(_by_name(_record({"args": _list_of(_path), "env": _by_name(_path)}))),
    row_counts.KEY: _json(_record(_ROW_COUNTS)),
    # Only format 1 has these three.
    "history": _json(_history),
    "reached": _json(_COUNT),
    "sources": _json(_by_name(_path)),
}

COLUMNS: dict[str, dict[str, Rule]] = {
    "games": {
        "rowid": _whole(1, 1 << 29),  # reports use it as an index into arrays
        "id": _ID,
        "number": _optional(_whole(1)),
        "deal": _name,
        "map": _name,
        "map_hash": _ID,
        "players": _PLAYERS,
        "rounds": _COUNT,
        "at_round_limit": _FLAG,
        "conditions": _json(_record(_CONDITIONS, **_LATER_CONDITIONS)),
        "enforcement": _json(_record(_ENFORCEMENT, launch=Launch.FRESH)),
        "rules_version": _COUNT,
        "worker": _optional(_text),
        "annulled": _optional(_COUNT),
        "finished": _time,
    },
    "seats": {
        "game": _ID,
        "seat": _SEAT,
        "start": _PLACE,
        "bot": _name,
        "version": _text,
        "seed": _whole(0, (1 << 32) - 1),
        "rank": _PLACE,
        "forfeit": _FLAG,
        **dict.fromkeys(("powered", "money", "cities", "decisions"), _COUNT),
        **dict.fromkeys(("seconds", "slowest", "bank_left"), _SECONDS),
    },
    "faults": {
        "game": _ID,
        "seat": _SEAT,
        "decision": _COUNT,
        "cause": _one_of(*Cause),
        "forfeit": _FLAG,
        **dict.fromkeys(("detail", "output", "reply"), _text),
    },
    "logs": {"game": _ID, "seat": _SEAT},
    "voids": {"game": _ID, "reason": _text, "given_up": _FLAG, "at": _time},
    "rulings": {
        "id": _COUNT,
        "kind": _one_of("disqualify", "reinstate", "annul", "restore"),
        "bot": _name,
        "reason": _text,
        "at": _time,
    },
    "entries": {
        "bot": _name,
        "version": _name,
        "owner": _optional(_text),
        "source": lambda value: _text(value) and _path(value),
        "current": _FLAG,
    },
    "revisions": {"finished": _FLAG},
    "deals": {"number": _optional(_whole(1))},
    "annulments": {"ruling": _COUNT, "game": _ID},
}
"""Each column's rule. Checksums cover maps, replays, logs and the rest of deals and revisions."""
