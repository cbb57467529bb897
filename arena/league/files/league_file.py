"""Reads a league file."""

import glob
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import chain
from pathlib import Path
from typing import Annotated

from pydantic import Field, PlainValidator, ValidationInfo

from arena.bots.find import find_bot, is_submission, source_name
from arena.bots.written_parameters import read_parameters
from arena.inputs.errors import InputError, quoted, suggest
from arena.inputs.keys import Keys, Name, kept, one_of, read_by, whole
from arena.inputs.paths import existing_path, split_unless_path
from arena.inputs.shipped import opponents, shipped_leagues
from arena.inputs.text import clean_name, counted
from arena.inputs.times import read_time
from arena.inputs.values import Value
from arena.inputs.yaml_file import read_yaml
from arena.league.files.deadline import present_deadline
from arena.league.files.entries import refuse_altered_copies, submissions
from arena.league.files.limits import BuildKeys, ClockKeys, LimitKeys
from arena.league.files.maps import MAX_ROUND_LIMIT, read_maps
from arena.league.files.record import read_rulings
from arena.league.files.served import confined, was_served
from arena.league.files.server import ServerKeys, read_server
from arena.league.files.stages import StageKeys, with_stages
from arena.league.spec import MAX_BOTS, MAX_GAMES, USUAL_TABLE, Entry, LeagueSpec, largest_table
from arena.matches.conditions import BuildLimits, Conditions, Launch
from powergrid import PLAYER_COUNTS

_Words = str | list[str]


def _section(model: type[Keys], first: Iterable[str] = ()) -> PlainValidator:
    """A validator of nested keys, which checks those in `first` and then goes down the file."""
    return read_by(lambda value: model.read(given := model.given(value), [*first, *given]), model)


def _fill(value: Value) -> Entry:
    source = find_bot(value.text(), value.place.file.parent, value.place)
    return Entry(f"{source_name(source)} (fill)", source, None, value.place)


def _toolchains(value: Value) -> tuple[Path, ...]:
    folders, base = [], value.place.file.parent
    for item in split_unless_path(value, base):
        folder = existing_path(item.text(), base)
        if folder is None or not folder.is_dir():
            fix = "Give the folder that holds the toolchain's bin."
            raise item.error(f"there is no folder {quoted(item.text())}", fix)
        folders.append(folder.resolve())
    return tuple(folders)


def _roster(value: Value) -> Path:
    if (file := existing_path(value.text(), value.place.file.parent)) is None:
        fix = "Give the path of the class's CSV file, relative to this file."
        raise value.error(f"there is no roster {quoted(value.text())}", fix)
    return file


def _launch(value: Value, info: ValidationInfo) -> Launch:
    launch = Launch(value.choice(tuple(Launch), "way to launch"))
    if launch is Launch.IN_PROCESS and info.data["isolation"] != "none":
        raise value.error(
            "a bot in the referee's process has no sandbox, and can read the deck",
            "Write 'launch: reuse'. Or, if the bots are your own code, add 'isolation: none'.",
        )
    return launch


_build = _section(BuildKeys, first=("network", "time"))


class BotKeys(Keys):
    name: Annotated[Value | None, kept(str)] = None
    path: Annotated[Value, kept(str)]
    owner: Annotated[str | None, read_by(lambda value: value.name().casefold())] = None
    args: Annotated[Value | None, kept(str | list[str | float])] = None
    env: Annotated[Value | None, kept(dict[str, str | float | bool] | _Words)] = None


class LeagueFile(Keys):
    name: Name = None
    bots: Annotated[Value | None, kept(str | BotKeys | list[str | BotKeys])] = None
    roster: Annotated[Path | None, read_by(_roster)] = None
    maps: Annotated[Value | None, kept(_Words)] = None
    regions: Annotated[Value | None, kept(_Words | dict[str, _Words])] = None
    variants: Annotated[Value | None, kept(_Words)] = None
    round_limit: Annotated[int | None, whole(1, MAX_ROUND_LIMIT)] = None
    players: Annotated[Value | None, kept(int | str | list[int | str])] = None
    games: Annotated[int | None, whole(1, MAX_GAMES)] = None
    stages: Annotated[Value | None, kept(list[StageKeys])] = None
    rotate: Annotated[str, one_of(("auto", "always", "never"), "rotation")] = LeagueSpec().rotate
    clock: Annotated[ClockKeys, _section(ClockKeys)] = Field(default_factory=ClockKeys)
    strikes: Annotated[int, whole(1, 1000)] = Conditions().strikes
    limits: Annotated[LimitKeys, _section(LimitKeys)] = Field(default_factory=LimitKeys)
    build: Annotated[BuildKeys, _build] = Field(default_factory=BuildKeys)
    isolation: Annotated[str, one_of(("sandbox", "none"), "isolation")] = Conditions().isolation
    toolchains: Annotated[tuple[Path, ...] | None, read_by(_toolchains, _Words)] = None
    seed: Annotated[str | None, read_by(Value.text, str | int)] = None
    deadline: Annotated[datetime | None, read_by(read_time)] = None
    fill: Annotated[Entry | None, read_by(_fill)] = None
    gauntlet: Annotated[Value | None, kept(_Words)] = None
    pin: Annotated[Value | None, kept(dict[str, float])] = None
    launch: Annotated[Launch, read_by(_launch, Launch)] = LeagueSpec().launch
    server: Annotated[Value | None, kept(ServerKeys)] = None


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
    """The league in `file`. Unless it must be `complete`, it may still be waiting for its bots."""
    root = read_yaml(file)
    needs_bots = complete and not submissions(file)
    given = LeagueFile.given(root, bots=needs_bots)
    if complete:
        refuse_altered_copies(file)
    bots = given.get("bots")
    listed = split_unless_path(bots, file.parent) if bots and (bots.content or needs_bots) else []
    entries, passed_over = _entries(listed, file, complete=complete)
    fill = LeagueFile.read(given, ["fill"], rest=False).fill
    gauntlet = _gauntlet(given["gauntlet"], entries) if complete and "gauntlet" in given else ()
    if complete and fill is None:
        players = _players(given.get("players"), bots or root, entries, gauntlet)
    else:
        players = player_counts(given["players"]) if "players" in given else (USUAL_TABLE,)
    name = LeagueFile.read(given, ["name"], rest=False).name
    pin = None
    with suppress(*[] if complete else [InputError]):  # The pinned bot may be entered later.
        pin = _pin(given["pin"], entries) if "pin" in given else None
    maps = read_maps(given, players, file.parent)
    first = ("games", "rotate", "clock", "limits", "strikes", "isolation", "launch")
    keys = LeagueFile.read(given, first)
    conditions = {**dict(keys.clock), **dict(keys.limits)}
    build = BuildLimits(
        keys.build.online, keys.build.time, keys.build.memory, registries=keys.build.hosts
    )
    league = LeagueSpec(
        file=file,
        name=name or clean_name(file.stem),
        entries=entries,
        fill=fill,
        gauntlet=gauntlet,
        roster=keys.roster,
        pin=pin,
        maps=maps,
        players=players,
        players_follow_field="players" not in given,
        games=keys.games,
        rotate=keys.rotate,
        conditions=Conditions(**conditions, strikes=keys.strikes, isolation=keys.isolation),
        launch=keys.launch,
        build_limits=confined(build) if was_served(file) else build,
        toolchains=keys.toolchains or (),
        seed=keys.seed,
        deadline=present_deadline(file, keys.deadline),
        written_deadline=keys.deadline,
        server=read_server(keys.server, has_roster=keys.roster is not None),
        rulings=read_rulings(file),
        passed_over=passed_over,
    )
    return with_stages(league, given, player_counts) if "stages" in given else league


def _entries(
    listed: list[Value], file: Path, *, complete: bool
) -> tuple[tuple[Entry, ...], tuple[str, ...]]:
    """The entries, and the names of the files that are matched but are not bots."""
    found = (entry for item in listed for entry in _expand(item, file.parent, complete=complete))
    entries: dict[str, Entry] = {}
    passed_over = []
    for entry in chain(found, (Entry(*submitted) for submitted in submissions(file))):
        if not is_submission(entry.source):
            passed_over.append(clean_name(entry.source.name))
            continue
        twin = entries.setdefault(entry.name.casefold(), entry)
        if twin is not entry:
            assert twin.place and entry.place  # every entry here comes from a file
            where = f"here and on line {twin.place.line}"
            if twin.place == entry.place and twin.source != entry.source:
                where = f"as {twin.source} and {entry.source}"
            elif entry.place.line is None:
                where += f" of {file.name}"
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
    """The entries that one line under `bots` stands for."""
    given = BotKeys.given(item) if item.is_mapping else {"path": item}
    path, reference, keys = given["path"], given["path"].text(), BotKeys.read(given)
    if re.search(r"[*?\[]", reference) and existing_path(reference, base) is None:
        sources = _matches(path, base, complete=complete)
    else:
        sources = [find_bot(reference, base, path.place)]
    if keys.name and len(sources) > 1:
        raise keys.name.error(
            f"one name is given to the {len(sources)} bots that {quoted(reference)} matches",
            "Remove the name: each bot is then named after its folder.",
        )
    parameters = read_parameters(keys.args, keys.env)
    for source in sources:
        # Not the name in its bot.yaml, with which a submission could pose as another.
        name = keys.name.name() if keys.name else source_name(source)
        yield Entry(name, source, keys.owner, (keys.name or path).place, parameters)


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
    value: Value | None, bots: Value, entries: tuple[Entry, ...], gauntlet: tuple[str, ...]
) -> tuple[int, ...]:
    most = largest_table(entries, gauntlet)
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
