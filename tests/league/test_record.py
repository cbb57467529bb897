"""The record's file, what follows from it, and the deadline's spelling."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from arena.bots.find import find_repository
from arena.inputs.errors import InputError
from arena.inputs.times import read_time, written
from arena.inputs.values import Value
from arena.league.files.history import history
from arena.league.files.record import Row, append, read_record, record_file
from tests.harness import ROOT


@pytest.fixture
def league(tmp_path):
    return tmp_path / "cup.yaml"


def test_a_record_of_format_1_is_read_and_written_alike(league, tmp_path):
    for sample in ("entries-1", "record-1"):
        shutil.copytree(
            ROOT / "tests/stored" / sample, tmp_path / "cup.entries", dirs_exist_ok=True
        )
    assert [(line.name, line.kind, line.status, line.late) for line in history(league)] == [
        ("alice", "submission", "active", False),
        ("bob", "submission", "replaced", False),
        ("bob", "submission", "refused", False),
        ("bob", "submission", "replaced", True),
        ("bob", "activation", "withdrawn", True),
        ("bob", "disqualification", None, False),
        ("bob", "reinstatement", None, False),
        ("bob", "withdrawal", None, False),
    ]
    for row in read_record(league):
        append(tmp_path / "again.yaml", row)
    assert record_file(tmp_path / "again.yaml").read_text() == record_file(league).read_text()


def test_a_line_cut_short_anywhere_loses_no_other(league):
    first, last = Row(kind="withdrawal", name="a"), Row(kind="withdrawal", name="z")
    append(league, first)
    whole = record_file(league).read_bytes()
    append(league, Row(kind="submission", name='ñ"😀"}'))
    both = record_file(league).read_bytes()
    for end in range(len(whole), len(both) - 1):
        record_file(league).write_bytes(both[:end] + b"\0" * (end % 3))
        assert read_record(league) == [first]
        append(league, last)
        assert read_record(league) == [first, last]


def test_rows_added_at_once_are_all_kept(league):
    rows = [Row(kind="withdrawal", name=str(n), reason="x" * 20_000) for n in range(40)]
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda row: append(league, row), rows))
    assert sorted(read_record(league), key=lambda row: int(row.name)) == rows


@pytest.mark.parametrize(
    ("line", "message"),
    [('{"format": 2}', "Upgrade"), ('{"format": 1}', "damaged"), ("<<<<<<< HEAD", "damaged")],
)
def test_a_line_that_cannot_be_read_is_not_passed_over(league, line, message):
    append(league, Row(kind="withdrawal", name="a"))
    with record_file(league).open("a") as file:
        file.write(f"{line}\n")
    with pytest.raises(InputError, match=f"record.jsonl, line 2: .*{message}"):
        read_record(league)


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("https://ana:SECRET@example.org/bot.git#v1", "https://example.org/bot.git#v1"),
        ("https://SECRET@example.org:8443/bot.git", "https://example.org:8443/bot.git"),
        ("https://ana:SE/C@R#ET@example.org/bot.git", "https://example.org/bot.git"),
        ("https://ana@uni.edu:SE/CRET@example.org/bot", "https://example.org/bot"),
        ("https://example.org/bot.git?token=SECRET#v1", "https://example.org/bot.git#v1"),
        ("https://example.org:8443/a@b/bot.git", "https://example.org:8443/a@b/bot.git"),
        ("git@example.org:ana/bot.git", "git@example.org:ana/bot.git"),
    ],
)
def test_an_address_is_shown_and_named_without_its_credentials(address, shown):
    repository = find_repository(address)
    assert (repository.shown, repository.name) == (shown, "bot")
    assert repository.url == address.partition("#")[0]


@pytest.mark.parametrize(
    "text",
    [
        "2027-03-01 17:00 Europe/Amsterdam",
        "2027-03-01T17:00:00+01:00",
        "2027-03-01T16:00:00.000Z",
        "2027/3/1  17.00 (europe/amsterdam)",
        "2027\u201303\u201301\u00a017h00 UTC+1",
        "Monday, 1st March 2027, 5pm Amsterdam",
        "March 1, 2027 at 11:00 a.m. New York",
        "1 Mar 2027 17:00 CET",
        "2027-03-01 21:30 +0530",
        "2027-03-01 12:30 GMT-3:30",
        "2027-03-01 4am AoE",
        "2027-03-01 24:00 Asia/Singapore",
        "2027-03-02 12am +8",
    ],
)
def test_a_time_is_read_as_people_type_it(text):
    moment = read_time(Value.option("deadline", text))
    assert moment == datetime(2027, 3, 1, 16, tzinfo=UTC)
    assert read_time(Value.option("deadline", written(moment))) == moment


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2027-03-01 17:00", "no time zone"),
        ("2027-03-01", "not a date with a time"),
        ("01/03/2027 17:00 UTC", "not a date with a time"),
        ("2027-02-30 17:00 UTC", "not a date with a time"),
        ("2027-03-01 17:00 pm UTC", "not a date with a time"),
        ("2027-03-01 17:00 CST", "unknown or ambiguous"),
        ("2027-03-01 17:00 Europe/Amsterdan", "unknown or ambiguous"),
        ("2027-07-01 17:00 CET", "is on CEST"),
        ("2027-03-28 02:30 Europe/Amsterdam", "clocks change"),
        ("2027-10-31 02:30 Europe/Amsterdam", "clocks change"),
    ],
)
def test_a_time_that_is_not_one_moment_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_time(Value.option("deadline", text))
