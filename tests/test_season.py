"""The season of docs/organising.md, with its own commands, but fewer and shorter games."""

import csv
import io
import re
import shlex
from zipfile import ZipFile

import pytest

from tests.harness import ROOT, arena

PAGE = (ROOT / "docs/organising.md").read_text()
STUDENTS = {"Ana Núñez": 11, "Wei Chen": 12, "Dara Byrne": 13, "Eve Adams": 14}


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.S)


def download(file, versions):
    """A download from Moodle, in which each student has handed in one script."""
    with ZipFile(file, "w") as archive:
        for student, number in STUDENTS.items():
            script = (ROOT / "sample_bots/greedy/bot.py").read_text()
            script += f"\n# {number}, version {versions.get(student, 1)}\n"
            archive.writestr(f"{student}_9000{number}_assignsubmission_file_/bot.py", script)


def follow(block, folder):
    """Runs a block's commands, and returns what each printed."""
    shown = []
    for line in block.splitlines():
        command, _, file = line.partition("  #")[0].partition(" > ")
        _, *arguments = shlex.split(command)
        status = int(arguments[0] == "import")  # One team never hands anything in.
        shown.append(arena(*arguments, cwd=folder, status=status).stdout)
        if file:
            (folder / file.strip()).write_text(shown[-1])
    return shown


@pytest.mark.slow
@pytest.mark.sandbox
def test_the_manual_leads_from_a_class_list_to_a_gradebook(tmp_path):
    (league,), (roster,) = blocks("yaml"), blocks("csv")
    league = re.sub(r"games: \d+", "games: 8", league).replace("2027", "2127")
    league = league.replace("top: 16", "top: 3").replace("top: 8", "top: 2")
    (tmp_path / "cup.yaml").write_text(
        league := f"{league}players: 2\nround_limit: 1\nlaunch: reuse"
    )
    (tmp_path / "class.csv").write_text(roster)
    download(tmp_path / "week1.zip", {})
    download(tmp_path / "week2.zip", {"Wei Chen": 2})
    download(tmp_path / "final.zip", {"Wei Chen": 2, "Ana Núñez": 2})
    _, first_week, next_week, disputes, finals, grading = blocks("sh")

    imported, _, standings, *_ = follow(first_week, tmp_path)
    assert (imported.count("entered") >= 4, "missing" in imported) == (True, True)
    assert "semi: 3 bots, 0 of 8 games played" in standings
    assert re.search(r"owls +entered.*rocket +unchanged", follow(next_week, tmp_path)[0], re.S)
    follow(disputes, tmp_path)
    (tmp_path / "cup.yaml").write_text(league.replace("2127", "2021"))
    assert " wins. " in follow(finals.replace("2027", "2021"), tmp_path)[-1]
    verified, *_ = follow(grading, tmp_path)

    assert verified.endswith(" 0 failed.\n")
    grades = list(csv.DictReader(io.StringIO((tmp_path / "grades.csv").read_text("utf-8-sig"))))
    assert [row["status"] for row in grades] == ["ranked"] * 4 + ["disqualified", "absent"]
    assert [bool(row["rank_at_week2"]) for row in grades] == [True] * 5 + [False]
    assert not any("after the deadline" in row["note"] for row in grades)
    assert "final" in {row["stage"] for row in grades}
    public = "".join(file.read_text() for file in (tmp_path / "site").rglob("*.html"))
    assert [word for word in ("Núñez", "Byrne", "900011", "20270001") if word in public] == []
    assert ("week2" in public, (tmp_path / "feedback").is_dir()) == (True, True)
