"""Reads a league file."""

import glob
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from arena.bots.find import find_bot, is_shipped, is_submission
from arena.bots.program import source_name
from arena.inputs.errors import InputError, Place, quoted, suggest
from arena.inputs.paths import existing_path, split_unless_path
from arena.inputs.shipped import shipped_bots, shipped_leagues
from arena.inputs.text import clean_name
from arena.inputs.values import Value
from arena.inputs.yaml_file import read_yaml
from arena.league.venues import Venue, read_venues
from arena.referee.match import Conditions
from powergrid import PLAYER_COUNTS

MAX_BOTS = 500
MAX_GAMES = 100_000_000

_KEYS = (
    "name", "bots", "maps", "regions", "variants", "round_limit", "players", "games", "rotate",
    "clock", "strikes", "limits", "isolation", "seed",
)  # fmt: skip
_NESTED_KEYS = {
    "clock": ("move", "bank", "startup", "grace"),
    "limits": ("cores", "memory", "processes"),
}


class Entry(NamedTuple):
    """A bot under the name that the organiser gave it."""

    name: str
    source: Path
    owner: str | None
    place: Place


class League(NamedTuple):
    name: str
    entries: tuple[Entry, ...]
    venues: dict[str, Venue]
    """By the id of the map."""
    players: tuple[int, ...]
    games: int | None
    rotate: str
    conditions: Conditions
    seed: str | None
    passed_over: tuple[str, ...]
    """Files that a pattern under `bots` matches, but that are not bots."""
    sets_limits: bool
    waives_sandbox: bool


def find_league(reference: str) -> Path:
    """The league file at this path, or else the shipped league of this name."""
    path, shipped = existing_path(reference, Path()), shipped_leagues()
    if reference.casefold() in shipped and (path is None or path.is_dir()):
        return shipped[reference.casefold()]
    if path is None:
        nearby = [*shipped, *sorted(file.name for file in Path().glob("*.y*ml"))]
        raise InputError(
            f"there is no league file {quoted(reference)}",
            suggest(reference, nearby, "leagues here"),
        )
    return path


def read_league(file: Path) -> League:
    fields = read_yaml(file).fields(_KEYS, required=("bots",), nested=_NESTED_KEYS)
    entries, passed_over = _entries(fields["bots"], file.parent)
    players = _players(fields.get("players"), entries, fields["bots"])
    rotate = fields.get("rotate")
    if "limits" in fields:
        _check_limits(fields["limits"])
    return League(
        name=fields["name"].name() if "name" in fields else clean_name(file.stem),
        entries=entries,
        venues=read_venues(fields, players, file.parent),
        players=players,
        games=fields["games"].integer(1, MAX_GAMES) if "games" in fields else None,
        rotate=rotate.choice(("auto", "always", "never"), "rotation") if rotate else "auto",
        conditions=_conditions(fields.get("clock"), fields.get("strikes")),
        seed=fields["seed"].text() if "seed" in fields else None,
        passed_over=passed_over,
        sets_limits="limits" in fields,
        waives_sandbox=_waives_sandbox(fields.get("isolation"), entries),
    )


def largest_table(entries: tuple[Entry, ...]) -> int:
    """Entries of one owner never share a table."""
    owners = {entry.owner for entry in entries} - {None}
    return len(owners) + sum(entry.owner is None for entry in entries)


def _entries(bots: Value, base: Path) -> tuple[tuple[Entry, ...], tuple[str, ...]]:
    """The entries, and the names of the files that are matched but are not bots."""
    entries: dict[str, Entry] = {}
    passed_over = []
    for item in split_unless_path(bots, base):
        for entry in _expand(item, base):
            if not is_submission(entry.source):
                passed_over.append(clean_name(entry.source.name))
                continue
            twin = entries.setdefault(entry.name.casefold(), entry)
            if twin is not entry:
                raise InputError(
                    f"two bots are named {quoted(entry.name)}, here and on line {twin.place.line}",
                    "Remove one, or name it: '- {name: another-name, path: ...}'.",
                    entry.place,
                )
            if len(entries) > MAX_BOTS:
                raise item.error(f"the league is over the limit of {MAX_BOTS} bots", "Split it.")
    return tuple(sorted(entries.values())), tuple(passed_over)


def _expand(item: Value, base: Path) -> Iterator[Entry]:
    """The entries of one line under `bots`."""
    fields = (
        item.fields(("name", "path", "owner"), ("path",)) if item.is_mapping else {"path": item}
    )
    path, reference = fields["path"], fields["path"].text()
    owner = fields["owner"].name().casefold() if "owner" in fields else None
    if re.search(r"[*?\[]", reference) and existing_path(reference, base) is None:
        sources = _matches(path, base)
    else:
        sources = [find_bot(reference, base, path.place)]
    if "name" in fields and len(sources) > 1:
        raise fields["name"].error(
            f"one name is given to the {len(sources)} bots that {quoted(reference)} matches",
            "Remove the name: each bot is then named after its folder.",
        )
    for source in sources:
        # Not the name in its bot.yaml, with which a submission could pose as another.
        name = fields["name"].name() if "name" in fields else source_name(source)
        yield Entry(name, source, owner, fields.get("name", path).place)


def _matches(pattern: Value, base: Path) -> list[Path]:
    expanded = glob.glob(  # noqa: PTH207 - Path.glob takes no absolute pattern, and matches dot files
        os.path.expanduser(pattern.text().replace("\\", "/")),  # noqa: PTH111
        root_dir=base,
    )
    paths = [base / match for match in sorted(expanded)]
    sources = [path for path in paths if path.name not in ("__MACOSX", "__pycache__")]
    if not any(map(is_submission, sources)):
        raise pattern.error(
            f"{quoted(pattern.text())} matches no folder or zip",
            "Check the pattern. It is relative to this file.",
        )
    return sources


def _players(value: Value | None, entries: tuple[Entry, ...], bots: Value) -> tuple[int, ...]:
    most = largest_table(entries)
    field = f"{len(entries)} {'bot' if len(entries) == 1 else 'bots'}"
    if most < len(entries):
        field += f", of which only {most} may share a table, as they have the same owners"
    spare = ", ".join(sorted(shipped_bots().keys() - {entry.name for entry in entries}))
    if most < 2:
        raise bots.error(f"the league has {field}", f"Add another, such as one of {spare}.")
    if value is None:
        return (min(4, most),)
    counts = player_counts(value)
    if counts[-1] > most:
        raise value.error(
            f"tables of {counts[-1]} cannot be filled: the league has {field}",
            f"Lower 'players' to {most}, or add bots such as {spare}.",
        )
    return counts


def player_counts(value: Value) -> tuple[int, ...]:
    counts = set[int]()
    for word in value.words():
        match = re.fullmatch(r"([0-9])(?:\s*(?:[-\u2010-\u2015]|\.\.|to)\s*([0-9]))?", word.text())
        span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
        if not span or not set(span) <= set(PLAYER_COUNTS):
            raise word.error(
                f"{quoted(word.text())} is not a number of players from 2 to 6",
                "Write it like 4, 2-6 or [2, 4].",
            )
        counts.update(span)
    return tuple(sorted(counts))


def _conditions(clock: Value | None, strikes: Value | None) -> Conditions:
    fields = clock.fields(_NESTED_KEYS["clock"]) if clock else {}
    times = {key: value.seconds(may_be_zero=key == "bank") for key, value in fields.items()}
    return Conditions(
        **times, strikes=strikes.integer(1, 1000) if strikes else Conditions().strikes
    )


def _check_limits(limits: Value) -> None:
    for key, value in limits.fields(_NESTED_KEYS["limits"]).items():
        if key == "memory":
            value.bytes()
        else:
            value.integer(1, 1_000_000)


def _waives_sandbox(isolation: Value | None, entries: tuple[Entry, ...]) -> bool:
    if isolation is None:
        return False
    if isolation.choice(("sandbox", "none"), "isolation") == "none":
        return True
    if not all(is_shipped(entry.source) for entry in entries):
        raise isolation.error(
            "this release has no sandbox to run submitted bots in",
            "If you trust them as your own code, write 'isolation: none'.",
        )
    return False
