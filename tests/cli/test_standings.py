import csv
import io
import json

import pytest

from tests.harness import arena, exported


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
    times = {"move": 1000, "bank": 10000, "startup": 20000, "grace": 2000}
    clock = {f"clock_{name}_ms": time for name, time in times.items()}
    table = list(csv.DictReader(io.StringIO(arena("standings", results, "--format", "csv").stdout)))
    assert [
        {k: v if k == "bot" else float(v) if v else None for k, v in row.items()} for row in table
    ] == [bot | clock for bot in bots]
    markdown = arena("standings", results, "--format", "markdown").stdout
    assert f"| 1 | {bots[0]['bot']} | {bots[0]['elo']:+.0f}" in markdown


def test_a_filter_that_matches_nothing(results):
    assert (
        "Did you mean 'germany'?" in arena("standings", results, "--map", "germny", status=2).stderr
    )
    assert "sizes are 2, 3" in arena("standings", results, "--players", 5, status=2).stderr


@pytest.mark.slow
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
