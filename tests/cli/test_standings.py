import csv
import io
import json

import pytest

from arena.inputs.errors import InputError
from arena.reports.spreadsheet import read_games
from arena.reports.standings import standings
from tests.harness import arena, exported

TABLE = "game,bot,rank\n1,Zoë,1\n1,007,2\n1,no,2\n2,007,1\n2,Zoë,2\n"


def rated(source, *options):
    return json.loads(arena("standings", source, "--format", "json", *options).stdout)["bots"]


@pytest.mark.parametrize(
    "only", [{}, {"map": "USA"}, {"players": "3"}, {"map": "usa", "players": "2"}]
)
def test_the_figures_are_those_of_the_chosen_games(results, only):
    rows = [
        r for r in exported(results) if all(r[key] == value.lower() for key, value in only.items())
    ]
    bots = rated(results, *(f"--{key}={value}" for key, value in only.items()))
    assert [bot["rank"] for bot in bots] == [1, 2, 3]
    assert [bot["elo"] for bot in bots] == sorted((bot["elo"] for bot in bots), reverse=True)
    for bot in bots:
        ranks = [int(row["rank"]) for row in rows if row["bot"] == bot["bot"]]
        assert (bot["games"], bot["wins"]) == (len(ranks), ranks.count(1))
        assert bot["mean_place"] == pytest.approx(sum(ranks) / len(ranks), abs=1e-4)
        assert bot["low"] < bot["elo"] < bot["high"]


def test_every_format_has_the_same_figures(results):
    bots = rated(results)
    table = list(csv.DictReader(io.StringIO(arena("standings", results, "--format", "csv").stdout)))
    assert [{k: v if k == "bot" else float(v) for k, v in row.items()} for row in table] == bots
    markdown = arena("standings", results, "--format", "markdown").stdout
    assert f"| 1 | {bots[0]['bot']} | {bots[0]['elo']:+.0f}" in markdown


def test_a_filter_that_matches_nothing(results):
    assert (
        "Did you mean 'germany'?" in arena("standings", results, "--map", "germny", status=2).stderr
    )
    assert "sizes are 2, 3" in arena("standings", results, "--players", 5, status=2).stderr


def test_published_ratings_through_the_command(shared):
    expected = csv.DictReader(
        (shared / "ratings/nascar-2002-expected.csv").read_text().splitlines()
    )
    bots = rated(shared / "ratings/nascar-2002.csv", "--prior", "none")
    wanted = {row["bot"]: float(row["elo"]) for row in expected}
    assert {bot["bot"]: bot["elo"] for bot in bots} == pytest.approx(wanted, abs=0.01)


def test_bots_that_never_met_or_never_lost(tmp_path):
    file = tmp_path / "games.csv"
    file.write_text("game,bot,rank\n1,Zoë,1\n1,b,2\n2,c,1\n2,d,2\n3,c,2\n3,d,1\n", "utf-8")
    shown = arena("standings", file, env={"PYTHONIOENCODING": "ascii"}).stdout
    assert shown.count("never met the others") == 2
    assert "only a guess" in shown
    assert (
        "Zoë"
        in arena("standings", file, "--format", "csv", env={"PYTHONIOENCODING": "ascii"}).stdout
    )
    assert (
        "Leave out '--prior none'" in arena("standings", file, "--prior", "none", status=2).stderr
    )


@pytest.mark.parametrize(
    "saved",
    [
        TABLE.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        TABLE.replace(",", "\t").encode("utf-16"),
        TABLE.replace(",", ", ").encode("cp1252"),
        f"Spring cup,,\n\n{TABLE},,\n\n".replace("game,bot,rank", "Game, BOT ,Rank").encode(),
        TABLE.replace(",1\n", ",1.0\n").replace("2,007", "game,bot,rank\n2,007").encode(),
    ],
)
def test_a_table_as_spreadsheets_save_it(tmp_path, saved):
    (tmp_path / "games.csv").write_bytes(saved)
    rows = standings(read_games(tmp_path / "games.csv"))
    figures = {row.bot: (row.games, row.wins, row.mean_place) for row in rows}
    assert figures == {"Zoë": (2, 1, 1.5), "007": (2, 1, 1.5), "no": (1, 0, 2)}


@pytest.mark.parametrize(
    ("table", "line", "cause"),
    [
        ("game,player,rank\n1,a,1", 1, "no header row"),
        (TABLE + "2,Zoë,3", 7, "twice, here and on line 6"),
        (TABLE + "2,NO,3", 7, "only in case from 'no' on line 4"),
        (TABLE + "2,x,first", 7, "cannot be 'first'"),
        (TABLE + "2,x,", 7, "has no rank"),
        (TABLE + "2,Smith, J,3", 7, "has 4 cells"),
        (TABLE + "3,x,1", 7, "only this row"),
        (TABLE + '2,"x,3', 7, "not valid CSV"),
        ("game,bot,rank,start\n1,a,1,1\n1,b,2,1", 2, "their own start"),
    ],
)
def test_an_ambiguous_row_gets_its_line(tmp_path, table, line, cause):
    (tmp_path / "games.csv").write_text(table, "utf-8")
    with pytest.raises(InputError, match=cause) as caught:
        read_games(tmp_path / "games.csv")
    assert caught.value.place.line == line
