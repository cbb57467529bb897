"""One report in a terminal, JSON, CSV and Markdown."""

import csv
import io
import re
import sqlite3
from contextlib import closing

import pytest

from arena.standings.report import LEAGUE_TABLES

NOTE = "On 2030-01-02 the organiser disqualified eve: [red]copied[/red] <code>."
CLOCK_NOTE = "The clock was 1 s a move, with 10 s in the bank, 20 s to start and 2 s of grace."
CLOCK_CELLS = {
    "clock_move_ms": "1000",
    "clock_bank_ms": "10000",
    "clock_startup_ms": "20000",
    "clock_grace_ms": "2000",
}


def test_each_csv_is_a_table_of_the_json(command, report, league):
    folder = league(not_admitted={"eve": "It did not build."})
    found = report(folder)
    assert list(found["bots"][0])[:9] == [
        *("bot", "rank", "elo", "low", "high", "games", "wins", "faults", "forfeits")
    ]
    for name in LEAGUE_TABLES:
        printed = command("standings", folder, "--format=csv", f"--table={name}").out
        plain = [
            {key: "" if v is None else str(+v if isinstance(v, bool) else v) for key, v in row}
            for row in map(dict.items, found[name])
        ]
        assert list(csv.DictReader(io.StringIO(printed))) == [row | CLOCK_CELLS for row in plain]


@pytest.mark.parametrize("layout", ["table", "markdown"])
def test_readers_get_the_figures_of_the_json(command, report, league, layout):
    folder = league()
    found = report(folder)
    shown = " ".join(command("standings", folder, "--format", layout).out.replace("|", "").split())
    ada = found["bots"][0]
    assert f"1 ada {ada['elo']:+.0f} {ada['low']:+.0f} to {ada['high']:+.0f}" in shown
    assert f"ada {ada['games']} {ada['wins']} {ada['mean_place']:.2f} 0 0" in shown
    for part in "by_map", "by_players":
        own = [row for row in found[part] if row["bot"] == "bob"]
        cells = (rf"{re.escape(format(r['elo'], '+.0f'))}\S* {r['win_rate']:.0%}" for r in own)
        assert re.search("bob " + " ".join(cells), shown)
    scores = [f"{100 * r['score']:.0f}" for r in found["head_to_head"] if r["bot"] == "ada"]
    assert f"1 ada . {' '.join(scores)}" in shown
    for players, start, elo, low, high, *_ in map(dict.values, found["openings"]):
        figures = (f"{round(figure):+}".replace("+0", "0") for figure in (elo, low, high))
        assert "{} {} {} {} to {}".format(players, start, *figures) in shown


@pytest.mark.parametrize("options", [[], ["--bot=ada"], ["--table=openings"]])
def test_notes_are_in_every_report(command, report, league, options):
    folder = league()
    with closing(sqlite3.connect(folder / "results.sqlite")) as database, database:
        ruling = 1, "disqualify", "eve", "[red]copied[/red] <code>", "2030-01-02T03:04:05Z"
        database.execute("INSERT INTO rulings VALUES (?, ?, ?, ?, ?)", ruling)
    assert report(folder, *options)["notes"] == [CLOCK_NOTE, NOTE]
    assert f"\n{NOTE}\n" in command("standings", folder, *options).out
    markdown = command("standings", folder, *options, "--format=markdown").out
    assert r" disqualified eve: \[red\]copied\[/red\] &lt;code&gt;." in markdown
    rectangle = command("standings", folder, *options, "--format=csv")
    assert f"Note: {NOTE}" in rectangle.err
    assert len({len(row) for row in csv.reader(io.StringIO(rectangle.out))}) == 1


@pytest.mark.parametrize("options", [[], ["--table=head-to-head"], ["--pin=bot 3=1500"]])
def test_a_large_field_with_long_names_fits_80_columns(command, league, options):
    names = ["a long name " * 7 + "ends", *(f"bot {number}" for number in range(24))]
    shown = command("standings", league(names), *options).out
    assert max(map(len, shown.splitlines())) <= 80
    assert "\u2026" not in shown
    assert "\x1b" not in shown
    assert all(name in shown for name in ["ends", *names[1:]])


def test_a_bar_spans_the_interval_on_a_common_scale(command, report, league):
    folder = league()
    rows = report(folder)["bots"]
    bars = re.findall(r"`([.o-]+)`", command("standings", folder, "--format=markdown").out)
    least, most = rows[-1]["low"], rows[0]["high"]
    for row, bar in zip(rows, bars[:4], strict=True):
        drawn = len(bar) - len(bar.lstrip(".")), bar.index("o"), len(bar.rstrip(".")) - 1
        shares = [(row[key] - least) / (most - least) for key in ("low", "elo", "high")]
        assert drawn == pytest.approx([share * (len(bar) - 1) for share in shares], abs=0.5)


def test_a_name_is_never_a_formula_or_markup(command, league):
    folder = league(("=1+1", "@a", "-b", "[c](http://d)|*"))
    pairs = command("standings", folder, "--format=csv", "--table=head_to_head").out
    rows = list(csv.reader(io.StringIO(pairs)))[1:]
    assert {cell for row in rows for cell in row[:2]} == {"'=1+1", "'@a", "'-b", "[c](http://d)|*"}
    assert r"| \[c\](http\://d)\|\* |" in command("standings", folder, "--format=markdown").out
    assert "[c](http://d)|*" in command("standings", folder).out


def test_a_bots_page_keeps_to_it_and_its_neighbours(command, report, league):
    folder = league()
    whole, page = report(folder), report(folder, "--bot=ada")
    for name in "bots", "by_map", "by_players", "head_to_head", "time":
        assert page[name] == [row for row in whole[name] if row["bot"] == "ada"]
    shown = command("standings", folder, "--bot=ada").out
    assert re.findall(r"^(\d) +(\w+) +[+-]\d", shown, re.M) == [("1", "ada"), ("2", "bob")]
    assert f"{page['worst_games'][0]['game']}\n" in shown.rpartition("arena replay")[2]


@pytest.mark.parametrize("options", [[], ["--bot=ada"], ["--table=bots"]])
def test_every_format_states_the_clock_of_the_games_that_count(command, report, league, options):
    folder = league()
    with closing(sqlite3.connect(folder / "results.sqlite")) as database, database:
        database.execute("UPDATE games SET number = NULL WHERE number = 1")
        faster = "json_set(conditions, '$.move', 0.25, '$.bank', 0.0)"
        database.execute(f"UPDATE games SET conditions = {faster} WHERE number IS NOT NULL")
    for layout in "table", "markdown":
        shown = command("standings", folder, *options, "--format", layout).out
        assert "The clock was 0.25 s a move, with 0 s in the bank, 20 s to start" in shown
    clock = {"move_ms": 250, "bank_ms": 0, "startup_ms": 20000, "grace_ms": 2000}
    assert list(report(folder, *options).items())[-1] == ("clock", clock)
    header, *rows = command("standings", folder, *options, "--format=csv").out.splitlines()
    assert header.endswith(f",stronger_than_next,stage,{','.join(CLOCK_CELLS)}")
    assert {row.split(",", 17)[-1] for row in rows} == {"250,0,20000,2000"}


def test_the_site_states_the_clock_in_its_notes(command, league, tmp_path):
    command("site", league(), "--out", tmp_path / "site", "--replays=0")
    assert CLOCK_NOTE in (tmp_path / "site/index.html").read_text()


def test_a_spreadsheet_has_no_clock_to_state(command, report, table):
    file = table("game,bot,rank\n1,a,1\n1,b,2")
    assert (report(file)["clock"], report(file)["notes"]) == (None, [])
    assert command("standings", file, "--format=csv").out.endswith(",,,,\n")
