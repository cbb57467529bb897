"""Reads games from a CSV of `game,bot,rank`, with any other columns that an export has."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from arena.inputs.errors import InputError, Location, quoted
from arena.inputs.spreadsheet import unescaped
from arena.inputs.text import clean_name, slug
from arena.ratings import Finishes, Flags, Ints
from arena.standings.csv_columns import Columns, read_columns
from arena.standings.games import Games, numbered
from arena.standings.pins import read_elo
from arena.store.reader import LeagueSummary, StageSummary

MAX_BOTS = 2000

_REQUIRED = ("game", "bot", "rank")
_OPTIONAL = ("deal", "start", "map", "players", "version", "forfeit", "faults", "stage")
_SETTINGS = ("unranked", "pinned_elo")
_FLAGS = {"": 0, "false": 0, "no": 0, "true": 1, "yes": 1}
_UNKNOWN = -1


def read_games(file: Path) -> tuple[Games, LeagueSummary]:
    """The games, and the pin and unranked bots that the table records."""
    table = read_columns(file, _REQUIRED, (*_OPTIONAL, *_SETTINGS))
    ids, game = _names(table, "game", partial(_filled, "game"))
    names, bot = _names(table, "bot", partial(_filled, "bot"))
    rank = _numbers(table, "rank", _rank)
    deals, deal = _names(table, "deal", _name)
    maps, map_ = _names(table, "map", lambda cell: slug(_name(cell)))
    stage_names, stage = _names(table, "stage", _name)
    forfeit, unranked = (
        _numbers(table, key, partial(_flag, key)) for key in ("forfeit", "unranked")
    )
    faults = _numbers(table, "faults", partial(_count, "faults")).clip(min=0)

    _check_bots(table, names, bot, unranked)
    twice = _repeated(game * len(names) + bot)
    if twice is not None:
        first, row = twice
        raise InputError(
            f"{quoted(names[bot[row]])} is in game {quoted(ids[game[row]])} twice, here and on "
            f"line {table.lines[first]}",
            "Remove one row, or give each game its own id.",
            table.place(row),
        )
    lead = np.unique(game, return_index=True)[1]  # the first row of each game

    def refuse(rows: Flags, cause: str, fix: str) -> None:
        if rows.any():
            row = rows.argmax()
            label = f"game {quoted(ids[game[row]])}"
            raise InputError(cause.format(label), fix, table.place(row))

    size = np.bincount(game)[game]
    refuse(size < 2, "{} has only this row", "Add its other bots, or remove it.")
    refuse(
        _numbers(table, "players", partial(_count, "players")) > size,
        "{} has fewer rows than its 'players' cell says",
        "Add its other bots; or, to rate it without them, remove the 'players' column.",
    )
    differs = (deal != deal[lead[game]]) | (map_ != map_[lead[game]])
    refuse(differs, "the rows of {} differ in deal or map", "Make them agree.")
    start, clash = _starts(_numbers(table, "start", partial(_count, "start")), game)
    cause = "the rows of {} do not each have their own start"
    refuse(clash, cause, "Number them from 1, or leave them all empty.")

    # A game with no deal is a deal by itself.
    dealt = np.array([bool(name) for name in deals])[deal[lead]]
    own = np.where(dealt, deal[lead], len(deals) + np.arange(len(ids)))
    finishes, order = Finishes.arrange(names, own, game, bot, rank, start)
    games = Games(
        finishes,
        np.array(ids, dtype=object),
        maps,
        map_[lead],
        forfeit[order] > 0,
        faults[order],
        {},
        stage[lead],
    )
    fillers = tuple(sorted(names[number] for number in np.unique(bot[unranked > 0])))
    title = clean_name(file.stem)
    stages = tuple(
        StageSummary(
            name,
            None,
            True,
            int((games.stage == number).sum()),
            [names[own] for own in np.unique(bot[(stage == number) & (unranked == 0)])],
        )
        for number, name in enumerate(stage_names if all(stage_names) else ())
    )
    return games, LeagueSummary(title, len(ids), {}, _pin(table, names, bot), fillers, stages)


def _names(table: Columns, column: str, read: Callable[[str], str]) -> tuple[list[str], Ints]:
    spellings, index = table.parse(column, read)
    names, number = numbered(spellings)
    return names, number[index]


def _numbers(table: Columns, column: str, read: Callable[[str], int]) -> Ints:
    values, index = table.parse(column, read)
    return np.array(values, dtype=np.intp)[index]


def _name(cell: str) -> str:
    return cell if cell.isascii() and cell.isalnum() else clean_name(unescaped(cell))


def _filled(column: str, cell: str) -> str:
    if not cell:
        raise InputError(f"the row has no {column}", "Fill it in, or remove the row.")
    return _name(cell)


def _rank(cell: str) -> int:
    """A rank in hundredths, as spreadsheets rank a tie 2.5. They also write 2 as 2.0 or 2,00."""
    number = re.fullmatch(r"\+?([0-9]{1,9})(?:[.,]([0-9]{1,2}))?", _filled("rank", cell))
    if not number:
        fix = "Write a number, such as 1 for the winner; bots that tied share one."
        raise InputError(f"'rank' cannot be {quoted(cell)}", fix)
    return int(number[1] + (number[2] or "").ljust(2, "0"))


def _count(column: str, cell: str) -> int:
    number = re.fullmatch(r"\+?([0-9]{1,6})([.,]00?)?", cell)
    if cell and not number:
        raise InputError(f"'{column}' cannot be {quoted(cell)}", "Write a whole number, such as 1.")
    return int(number[1]) if number else _UNKNOWN


def _flag(column: str, cell: str) -> int:
    if cell.casefold() in _FLAGS:
        return _FLAGS[cell.casefold()]
    if not re.fullmatch(r"[01]([.,]00?)?", cell):
        raise InputError(f"'{column}' cannot be {quoted(cell)}", "Write 0 or 1.")
    return int(cell[0])


def _check_bots(table: Columns, names: list[str], bot: Ints, unranked: Ints) -> None:
    if len(names) > MAX_BOTS:
        cause = f"it is over the limit of {MAX_BOTS:,} bots"
        raise InputError(cause, "Check the 'bot' column.", Location(table.file))
    lead = np.unique(bot, return_index=True)[1]
    twins = _repeated(numbered(" ".join(name.casefold().split()) for name in names)[1])
    if twins is not None:
        first, second = (names[number] for number in twins)
        how = "case" if first.casefold() == second.casefold() else "spacing"
        raise InputError(
            f"{quoted(second)} differs only in {how} from {quoted(first)} on line "
            f"{table.lines[lead[twins[0]]]}",
            "Spell them alike, or give them distinct names.",
            table.place(lead[twins[1]]),
        )
    for column, values, fix in (
        ("unranked", unranked, "Make them agree."),
        ("version", _names(table, "version", _name)[1], "Name each version, or drop the column."),
    ):
        differs = values != values[lead[bot]]
        if differs.any():
            row = differs.argmax()
            raise InputError(
                f"{quoted(names[bot[row]])} has a different '{column}' here than on line "
                f"{table.lines[lead[bot[row]]]}",
                fix,
                table.place(row),
            )


def _repeated(keys: Ints) -> tuple[int, int] | None:
    """The first repeated key, as the positions of its first and second uses, or None."""
    order = np.argsort(keys, kind="stable")
    again = order[1:][np.diff(keys[order]) == 0]
    return (int(np.argmax(keys == keys[again.min()])), int(again.min())) if len(again) else None


def _starts(start: Ints, game: Ints) -> tuple[Ints, Flags]:
    """The starts counted from 1, or 0 if unknown; and the rows of games in which they clash."""
    order = np.lexsort((start, game))
    size, known = np.bincount(game), start != _UNKNOWN
    counted = np.empty_like(start)
    counted[order] = 1 + np.arange(len(game)) - (size.cumsum() - size)[game[order]]
    shared = order[1:][(np.diff(game[order]) == 0) & (np.diff(start[order]) == 0)]
    flawed = np.isin(game, game[shared]) | np.isin(game, game[~known])
    return counted * known, flawed & np.isin(game, game[known])


def _pin(table: Columns, names: list[str], bot: Ints) -> tuple[str, float] | None:
    elos, index = table.parse("pinned_elo", lambda cell: read_elo(cell) if cell else None)
    pin = None
    for row in np.flatnonzero(np.array([elo is not None for elo in elos], dtype=np.bool_)[index]):
        found = names[bot[row]], elos[index[row]] or 0.0
        if pin not in (None, found):
            cause = "this 'pinned_elo' differs from the first, and only one rating can be pinned"
            raise InputError(cause, "Keep it for one bot, with one value.", table.place(row))
        pin = found
    return pin
