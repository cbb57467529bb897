"""Writes CSV in which text stays text, and reads results from CSV as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TextIO

from arena.inputs.errors import InputError, Place, quoted
from arena.inputs.text import clean_name, printable, read_text, slug
from arena.inputs.values import Value
from arena.reports.standings import Finish, Games, group_games

MAX_BYTES = 256 << 20
MAX_BOTS = 2000

_REQUIRED = ("game", "bot", "rank")
_OPTIONAL = ("deal", "start", "map", "forfeit", "faults")
_TITLE_ROWS = 50
# A spreadsheet would run these as formulas. An apostrophe in front prevents that.
_FORMULA = re.compile(r"'*[=+\-@]")


def write_csv(out: TextIO, headers: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(headers)
    writer.writerows(map(_cell, row) for row in rows)


def _cell(value: object) -> object:
    if isinstance(value, str):
        return printable(f"'{value}" if _FORMULA.match(value) else value)
    return int(value) if isinstance(value, bool) else value


def read_games(file: Path) -> Games:
    """The games in a table of `game,bot,rank`, with any other columns of an export."""
    finishes: dict[tuple[str, str], tuple[Finish, Place]] = {}
    spellings: dict[str, tuple[str, int | None]] = {}
    for cells, place in _rows(file):
        finish = _finish(cells, place)
        spelling, line = spellings.setdefault(finish.bot.casefold(), (finish.bot, place.line))
        if spelling != finish.bot:
            cause = (
                f"{quoted(finish.bot)} differs only in case from {quoted(spelling)} on line {line}"
            )
            raise InputError(cause, "Spell them alike, or give them distinct names.", place)
        _, first = finishes.setdefault((finish.game, finish.bot), (finish, place))
        if first is not place:
            raise InputError(
                f"{quoted(finish.bot)} is in game {quoted(finish.game)} twice, here and on "
                f"line {first.line}",
                "Remove one row, or give each game its own id.",
                place,
            )
    if len(spellings) > MAX_BOTS:
        raise InputError(
            f"it is over the limit of {MAX_BOTS:,} bots", "Check the 'bot' column.", Place(file)
        )
    games = group_games(finish for finish, _ in finishes.values())
    return [_checked(game, place=finishes[game[0].game, game[0].bot][1]) for game in games]


def _rows(file: Path) -> Iterator[tuple[dict[str, str], Place]]:
    """The filled cells of each row under the header, by column."""
    text = read_text(file, MAX_BYTES)
    delimiter, header_line, headers = _find_header(text, file)
    lines = io.StringIO(text)
    for _ in range(header_line):
        next(lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for row in reader:
            place = Place(file, header_line + reader.line_num)
            cells = [cell.strip() for cell in row]
            if any(cells[len(headers) :]):
                cause = f"the row has {len(cells)} cells, and the header {len(headers)}"
                raise InputError(
                    cause, f"Put quotes around a name that holds {delimiter!r}.", place
                )
            if any(cells) and _headers(cells) != headers:
                yield {key: cell for key, cell in zip(headers, cells, strict=False) if cell}, place
    except csv.Error as error:
        place = Place(file, header_line + reader.line_num)
        raise InputError(f"this is not valid CSV ({error})", "Check its quotes.", place) from None


def _find_header(text: str, file: Path) -> tuple[str, int, list[str]]:
    for number, line in enumerate(text[:100_000].split("\n")[:_TITLE_ROWS], start=1):
        for delimiter in ",;\t|":
            headers = _headers(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)))
            if set(_REQUIRED) <= set(headers):
                for column in (*_REQUIRED, *_OPTIONAL):
                    if headers.count(column) > 1:
                        cause = f"there are two '{column}' columns"
                        raise InputError(cause, "Remove one.", Place(file, number))
                return delimiter, number, headers
    raise InputError(
        "there is no header row with the columns game, bot and rank",
        "Add one, or give a folder that 'arena run' wrote.",
        Place(file, 1),
    )


def _headers(cells: Iterable[str]) -> list[str]:
    return [cell.strip("\ufeff \xa0\t").casefold() for cell in cells]


def _finish(cells: dict[str, str], place: Place) -> Finish:
    for column in _REQUIRED:
        if column not in cells:
            raise InputError(f"the row has no {column}", "Fill it in, or remove the row.", place)

    def number(column: str) -> int:
        # Spreadsheets write whole numbers as 2, 2.0 or 2,00.
        whole = re.sub(r"[.,]00?$", "", cells.get(column, "0"))
        return Value(whole, place, f"'{column}'").integer(0, 999)

    def name(column: str) -> str:
        text = cells.get(column, "")
        return clean_name(text[1:] if text.startswith("'") and _FORMULA.match(text) else text)

    flag = cells.get("forfeit", "0").casefold()
    return Finish(
        game=name("game"),
        bot=name("bot"),
        rank=number("rank"),
        deal=name("deal") or None,
        start=number("start") if "start" in cells else None,
        map=slug(name("map")) or None,
        forfeit=flag in ("true", "yes") or (flag not in ("false", "no") and number("forfeit") > 0),
        faults=number("faults"),
    )


def _checked(game: list[Finish], place: Place) -> list[Finish]:
    """The game, with its starts counted from 1."""
    label = f"game {quoted(game[0].game)}"
    if len(game) < 2:
        raise InputError(f"{label} has only this row", "Add its other bots, or remove it.", place)
    if len({(finish.deal, finish.map) for finish in game}) > 1:
        raise InputError(f"the rows of {label} differ in deal or map", "Make them agree.", place)
    starts = {finish.start for finish in game}
    if starts == {None}:
        return game
    if None in starts or len(starts) < len(game):
        cause = f"the rows of {label} do not each have their own start"
        raise InputError(cause, "Number them from 1, or leave them all empty.", place)
    order = sorted(game, key=lambda finish: finish.start or 0)
    return [finish._replace(start=start) for start, finish in enumerate(order, start=1)]
