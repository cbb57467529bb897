"""Reads a league file."""

import glob
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path

from arena.bots.find import find_bot, is_submission, source_name
from arena.inputs.errors import InputError, quoted, suggest
from arena.inputs.paths import existing_path, split_unless_path
from arena.inputs.shipped import opponents, shipped_leagues
from arena.inputs.text import clean_name, counted
from arena.inputs.values import Value
from arena.inputs.yaml_file import read_yaml
from arena.league.files.entries import refuse_altered_copies, submissions
from arena.league.files.limits import (
    NESTED_KEYS,
    read_build_limits,
    read_conditions,
    read_launch,
    read_toolchains,
)
from arena.league.files.maps import read_maps
from arena.league.spec import USUAL_TABLE, Entry, LeagueSpec, largest_table
from powergrid import PLAYER_COUNTS

MAX_BOTS = 500
MAX_GAMES = 100_000_000

_KEYS = (
    "name", "bots", "maps", "regions", "variants", "round_limit", "players", "games", "rotate",
    "clock", "strikes", "limits", "build", "isolation", "toolchains", "seed", "fill", "gauntlet",
    "pin", "launch",
)  # fmt: skip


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


def read_league(file: Path, *, complete: bool = True) -> LeagueSpec:
    """Unless it must be `complete`, the league may still be waiting for its bots."""
    root = read_yaml(file)
    required = ("bots",) if complete and not submissions(file) else ()
    fields = root.fields(_KEYS, required, NESTED_KEYS)
    if complete:
        refuse_altered_copies(file)
    entries, passed_over = _entries(fields.get("bots"), file, complete=complete)
    fill = _fill(fields["fill"], file.parent) if "fill" in fields else None
    gauntlet = _gauntlet(fields["gauntlet"], entries) if complete and "gauntlet" in fields else ()
    if complete:
        players = _players(fields, fields.get("bots", root), entries, gauntlet, fill)
    else:
        players = player_counts(fields["players"]) if "players" in fields else (USUAL_TABLE,)
    rotate = fields.get("rotate")
    return LeagueSpec(
        file=file,
        name=fields["name"].name() if "name" in fields else clean_name(file.stem),
        entries=entries,
        fill=fill,
        gauntlet=gauntlet,
        pin=_pin(fields["pin"], entries) if complete and "pin" in fields else None,
        maps=read_maps(fields, players, file.parent),
        players=players,
        players_follow_field="players" not in fields,
        games=fields["games"].integer(1, MAX_GAMES) if "games" in fields else None,
        rotate=rotate.choice(("auto", "always", "never"), "rotation") if rotate else "auto",
        conditions=read_conditions(fields),
        launch=read_launch(fields),
        build_limits=read_build_limits(fields.get("build")),
        toolchains=read_toolchains(fields.get("toolchains"), file.parent),
        seed=fields["seed"].text() if "seed" in fields else None,
        passed_over=passed_over,
    )


def _entries(
    bots: Value | None, file: Path, *, complete: bool
) -> tuple[tuple[Entry, ...], tuple[str, ...]]:
    """The entries, and the names of the files that are matched but are not bots."""
    listed = (
        split_unless_path(bots, file.parent)
        if bots and (bots.content or (complete and not submissions(file)))
        else []
    )
    found = (entry for item in listed for entry in _expand(item, file.parent, complete=complete))
    entries: dict[str, Entry] = {}
    passed_over = []
    for entry in chain(found, (Entry(*submitted) for submitted in submissions(file))):
        if not is_submission(entry.source):
            passed_over.append(clean_name(entry.source.name))
            continue
        twin = entries.setdefault(entry.name.casefold(), entry)
        if twin is not entry:
            where = f"on line {twin.place.line}" + ("" if entry.place.line else f" of {file.name}")
            if twin.place == entry.place and twin.source != entry.source:
                where = f"as {twin.source} and {entry.source}"
            else:
                where = f"here and {where}"
            raise InputError(
                f"two bots are named {quoted(entry.name)}, {where}",
                "Remove one, or name it: '- {name: another-name, path: ...}'.",
                entry.place,
            )
        if len(entries) > MAX_BOTS:
            cause = f"the league is over the limit of {MAX_BOTS} bots"
            raise InputError(cause, "Split it.", entry.place)
    return tuple(sorted(entries.values())), tuple(passed_over)


def _expand(item: Value, base: Path, *, complete: bool) -> Iterator[Entry]:
    """The entries of one line under `bots`."""
    fields = (
        item.fields(("name", "path", "owner"), ("path",)) if item.is_mapping else {"path": item}
    )
    path, reference = fields["path"], fields["path"].text()
    owner = fields["owner"].name().casefold() if "owner" in fields else None
    if re.search(r"[*?\[]", reference) and existing_path(reference, base) is None:
        sources = _matches(path, base, complete=complete)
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


def _matches(pattern: Value, base: Path, *, complete: bool) -> list[Path]:
    expanded = glob.glob(  # noqa: PTH207 - Path.glob takes no absolute pattern, and matches dot files
        os.path.expanduser(pattern.text().replace("\\", "/")),  # noqa: PTH111
        root_dir=base,
    )
    paths = [base / match for match in sorted(expanded)]
    sources = [path for path in paths if path.name not in ("__MACOSX", "__pycache__")]
    if complete and not any(map(is_submission, sources)):
        raise pattern.error(
            f"{quoted(pattern.text())} matches no folder or zip",
            "Check the pattern. It is relative to this file.",
        )
    return sources


def _fill(value: Value, base: Path) -> Entry:
    source = find_bot(value.text(), base, value.place)
    return Entry(f"{source_name(source)} (fill)", source, None, value.place)


def _entry_name(value: Value, entries: Iterable[Entry]) -> str:
    names = {entry.name.casefold(): entry.name for entry in entries}
    if value.name().casefold() not in names:
        cause = f"the league has no bot {quoted(value.name())}"
        raise value.error(cause, suggest(value.name(), names.values(), "bots"))
    return names[value.name().casefold()]


def _gauntlet(value: Value, entries: tuple[Entry, ...]) -> tuple[str, ...]:
    names = value.items() if isinstance(value.content, list) else value.words()
    return tuple(sorted({_entry_name(name, entries) for name in names}))


def _pin(value: Value, entries: tuple[Entry, ...]) -> tuple[str, float]:
    pairs = value.named("greedy: 1000")
    if len(pairs) != 1:
        raise value.error("'pin' takes one bot", "Write it like 'pin: {greedy: 1000}'.")
    return _entry_name(pairs[0][0], entries), pairs[0][1].number()


def _players(
    fields: Mapping[str, Value],
    bots: Value,
    entries: tuple[Entry, ...],
    gauntlet: tuple[str, ...],
    fill: Entry | None,
) -> tuple[int, ...]:
    most, value = largest_table(entries, gauntlet), fields.get("players")
    if fill is not None:
        return player_counts(value) if value else (USUAL_TABLE,)
    field = counted(len(entries), "bot")
    if most < len(entries):
        why = "a table has one bot of the gauntlet" if gauntlet else "they have the same owners"
        field += f", of which only {most} may share a table, as {why}"
    spare = ", ".join(sorted(opponents().keys() - {entry.name for entry in entries}))
    add = f"bots such as {spare}, or write 'fill: greedy' to seat unranked copies"
    if most < 2:
        raise bots.error(f"the league has {field}", f"Add {add}.")
    if value is None:
        return (min(USUAL_TABLE, most),)
    counts = player_counts(value)
    if counts[-1] > most:
        raise value.error(
            f"tables of {counts[-1]} cannot be filled: the league has {field}",
            f"Lower 'players' to {most}, add {add}.",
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
