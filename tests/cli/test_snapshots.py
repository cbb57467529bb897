"""`arena snapshot` and `arena standings --at`."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from arena.league.files import record
from arena.standings.snapshots import read_snapshots, take_snapshot
from arena.store.reader import Results
from arena.store.writer import ResultsWriter
from tests.cli.stored_cup import call, cup  # noqa: F401
from tests.harness import ROOT

STORED = ROOT / "tests/stored"


@pytest.fixture
def old(tmp_path):
    """Results of format 1, in which lurker, greedy and clumsy are ranked."""
    return shutil.copytree(STORED / "format-1", tmp_path / "old")


def as_json(folder, *options):
    done = call("standings", folder, "--format", "json", *options)
    assert done.status == 0, done.err
    return json.loads(done.out)


def names(folder):
    return [snapshot.name for snapshot in read_snapshots(folder)]


def test_a_snapshot_keeps_every_table_through_a_ruling_and_tells_of_it(old):
    before, untouched = as_json(old), (old / "results.sqlite").read_bytes()
    assert call("snapshot", old, "Week 1").status == 0
    assert (old / "results.sqlite").read_bytes() == untouched
    assert call("disqualify", old, "LURKER", "--reason=Copied").status == 0
    kept = as_json(old, "--at", "week-1")
    assert as_json(old)["bots"] == []
    assert {key for key in before if before[key] != kept[key]} == {"title", "notes", "warnings"}
    for layout in "table", "json", "csv", "markdown":
        done = call("standings", old, "--at", "Week 1", "--format", layout)
        assert "lurker has been disqualified since" in done.out + done.err
    assert call("disqualify", old, "lurker", "--reason=Cleared", "--undo").status == 0
    assert as_json(old, "--at", "Week 1")["warnings"] == []


@pytest.mark.parametrize("layout", ["table", "markdown", "csv"])
def test_a_snapshot_reads_as_the_standings_did(cup, layout):  # noqa: F811
    before = call("standings", cup, "--format", layout).out.splitlines()
    call("snapshot", cup, "one")
    kept = call("standings", cup, "--at", "one", "--format", layout).out.splitlines()
    assert all("6 games" in line or "--bot" in line for line in set(before) - set(kept))


def test_a_ruling_in_another_folder_of_the_league_is_told_too(cup):  # noqa: F811
    call("snapshot", cup, "one")
    record.append(cup.parent / "cup.yaml", record.Row(kind="disqualification", name="Clumsy"))
    (warning,) = as_json(cup, "--at", "one")["warnings"]
    assert warning.startswith("clumsy has been disqualified since")


def test_a_name_that_is_taken_needs_replace_and_keeps_its_place(old):
    for name in "zeta", "../Åsa's <week>":
        assert call("snapshot", old, name).status == 0
    refused = call("snapshot", old, "ZETA")
    assert refused.status == 2
    assert "--replace" in refused.err
    assert call("snapshot", old, "ZETA", "--replace").status == 0
    assert names(old) == ["ZETA", "../Åsa's <week>"]
    assert sorted(file.name for file in (old / "snapshots").iterdir()) == ["1.json", "2.json"]


def test_snapshots_can_be_taken_at_once_while_a_run_holds_the_folder(old):
    def take(number):
        with Results.open(old) as results:
            take_snapshot(results, f"week{number:02}", replace=False)

    with ResultsWriter.open(old), ThreadPoolExecutor(4) as threads:
        list(threads.map(take, range(11)))
    call("snapshot", old, "last")
    assert sorted(names(old)[:-1]) == [f"week{number:02}" for number in range(11)]


def test_a_snapshot_of_format_1_still_opens(old):
    shutil.copytree(STORED / "snapshots-1", old / "snapshots")
    kept = as_json(old, "--at", "Week 1")["bots"]
    ranks = [(row["bot"], row["rank"], round(row["elo"])) for row in kept]
    assert ranks == [("lurker", 1, 219), ("greedy", 2, 119), ("clumsy", 3, -338)]


@pytest.mark.parametrize(
    ("old_text", "new_text", "message"),
    [
        ('"format": 1', '"format": 2', "Upgrade"),
        ('"rank": 1', '"rank": "top"', "damaged (at tables.bots.0.rank)"),
        ('"low": ', '"low": NaN, "x": ', "damaged"),
        ("}\n", "", "damaged"),
    ],
)
def test_a_file_that_cannot_be_read_is_explained(old, old_text, new_text, message):
    file = shutil.copytree(STORED / "snapshots-1", old / "snapshots") / "1.json"
    file.write_text(file.read_text().replace(old_text, new_text))
    done = call("standings", old, "--at", "Week 1")
    assert done.status == 2
    assert message in " ".join(done.err.split())


def test_mistakes_are_explained(old):
    def error(*arguments):
        done = call(*arguments)
        assert done.status == 2
        return " ".join(done.err.split())

    assert "'arena snapshot' takes one" in error("standings", old, "--at", "week1")
    assert "1 to 40 characters" in error("snapshot", old, " ")
    call("snapshot", old, "week1")
    assert "Did you mean 'week1'?" in error("standings", old, "--at", "weak1")
    assert "only --table and --format" in error("standings", old, "--at", "week1", "--map=usa")
    call("disqualify", old, "lurker", "--reason=Copied")
    assert "no standings to keep" in error("snapshot", old, "week1", "--replace")
