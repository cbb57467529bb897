"""Tables of games from a spreadsheet."""

import csv
import random

import pytest

from arena.inputs.errors import InputError

TABLE = "game,bot,rank\n1,Zoë,1\n1,007,2\n1,no,2\n2,007,1\n2,Zoë,2\n"


@pytest.mark.parametrize(
    "saved",
    [
        TABLE.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        TABLE.replace(",", "\t").encode("utf-16"),
        TABLE.replace(",", ", ").encode("cp1252"),
        f"Spring cup,,\n\n{TABLE},,\n\n".replace("game,bot,rank", "Game, BOT ,Rank"),
        TABLE.replace(",1\n", ",1.0\n").replace("2,007", "game,bot,rank\n2,007"),
        "sep=;\n" + TABLE.replace(",", ";").replace("007;2\n1;no;2", "007;2,5\n1;no;2,5"),
        'note,rank,bot,game\n"a\nb",2,Zoë,2\n,1,Zoë,1\n,1,007,2\n,2,no,1\n,2,007,1',
        TABLE.replace("2,Zoë", "2,Zoe\u0308"),
    ],
)
def test_a_table_as_spreadsheets_save_it(report, table, saved):
    rows = report(table(saved))["bots"]
    figures = {row["bot"]: (row["games"], row["wins"], row["mean_place"]) for row in rows}
    assert figures == {"Zoë": (2, 1, 1.5), "007": (2, 1, 1.5), "no": (1, 0, 2)}


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("game,player,rank\n1,a,1", 1, "no header row.*lacks only 'bot'"),
        ("Cup\ngame,bot,rank,Rank\n1,a,1,2", 2, "two 'rank' columns"),
        (TABLE + "2,Zoë,3", 7, "twice, here and on line 6"),
        (TABLE + "2,NO,3", 7, "only in case from 'no' on line 4"),
        (TABLE + "2,x,first", 7, "cannot be 'first'"),
        (TABLE + "2,x,1.000", 7, "cannot be '1.000'"),
        (TABLE + "2,x,", 7, "has no rank"),
        (TABLE + "2,Smith, J,3", 7, "has 4 cells"),
        (TABLE + "3,x,1", 7, "only this row"),
        (TABLE + '2,"x,3', 7, "not valid CSV"),
        ('Cup\n\ngame,bot,rank,note\n1,a,1,"two\nlines"\n\n1,,2', 7, "has no bot"),
        ("game,bot,rank,start\n1,a,1,1\n1,b,2,1", 2, "their own start"),
        ("game,bot,rank,start\n1,a,1,1\n1,b,2,", 2, "their own start"),
        ("game,bot,rank,deal\n1,a,1,x\n1,b,2,y", 3, "differ in deal or map"),
        ("game,bot,rank,players\n1,a,1,3\n1,b,2,3", 2, "fewer rows"),
        ("game,bot,rank,forfeit\n1,a,1,0\n1,b,2,2", 3, "Write 0 or 1"),
        ("game,bot,rank,version\n1,a,1,x\n1,b,2,y\n2,b,1,z\n2,a,2,x", 4, "different 'version'"),
        ("game,bot,rank,pinned_elo\n1,a,1,5\n1,b,2,7", 3, "only one rating can be pinned"),
    ],
)
def test_an_ambiguous_row_gets_its_line(report, table, text, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        report(table(text))
    assert caught.value.place.line == line


def test_reading_in_small_pieces_changes_nothing(report, table, monkeypatch):
    file = table(TABLE + '3,"a\nb",1\n3,no,2\n')
    whole = report(file)
    monkeypatch.setattr("arena.inputs.csv_rows._CHUNK_CHARACTERS", 3)
    monkeypatch.setattr("arena.standings.csv_columns._CHUNK_ROWS", 2)
    assert report(file) == whole


@pytest.mark.parametrize("name", ["baseball-1987", "nascar-2002"])
def test_published_ratings_in_any_order_of_rows(report, table, shared, name):
    expected = csv.DictReader((shared / f"ratings/{name}-expected.csv").read_text().splitlines())
    header, *rows = (shared / f"ratings/{name}.csv").read_text().splitlines()
    options = "--prior=none", "--table=bots"
    found = report(table("\n".join([header, *rows])), *options)
    wanted = {row["bot"]: float(row["elo"]) for row in expected}
    assert {bot["bot"]: bot["elo"] for bot in found["bots"]} == pytest.approx(wanted, abs=0.01)
    random.Random(1).shuffle(rows)
    assert report(table("\n".join([header, *rows])), *options) == found


def test_an_export_gives_the_standings_of_its_folder(command, report, table, league):
    filler = "greedy (fill 1)"
    folder = league(("=ada", "'+bob", "-cy", filler), pin=("-cy", 1200.5), unranked=(filler,))
    exported = table(command("export", folder).out)
    only_in_a_folder = {"title": "games: 120 games", "time": [], "notes": [], "clock": None}
    assert report(exported) == report(folder) | only_in_a_folder


def test_a_csv_has_no_replays(report, table):
    with pytest.raises(InputError, match="a CSV does not hold"):
        report(table(TABLE), "--bot=no", "--table=fuel")
