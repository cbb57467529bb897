import io
import os
import re
import subprocess
import zipfile

import pytest

from arena.league.files.entries import submissions
from arena.league.files.record import Row, append, read_record
from tests.bots.test_packaging import BOT, CODE, zipped
from tests.cli.repositories import commit, git
from tests.cli.stored_cup import call
from tests.harness import arena

LEAGUE = "bots: [greedy]\nplayers: 3\nround_limit: 2\n"
ROSTER = """id;name;team
20270001;Núñez, Ana;rocket
20270002;Bob Smith;rocket
20270003;Wei Chen;owls
20270004;Wei Chen;larks
20270005;Eve Adams;eve
20270006;Dan Roe;dan
"""


def code(note):
    return CODE + f"# {note}\n".encode()


MOODLE = {
    "Ana Nunez_900001_assignsubmission_file_/bot.zip": zipped({"a.zip": zipped(BOT)}),
    "Ana Nunez_900001_assignsubmission_onlinetext_/onlinetext.html": b"Here it is",
    "Bob Smith_900002_assignsubmission_file/report.pdf": b"x",
    "Wei Chen_900003_assignsubmission_file_/bot.py": code("owls"),
    "Eve Adams_900005_assignsubmission_file_/bot.py": b"raise SystemExit(3)",
}


@pytest.fixture
def cup(tmp_path):
    (tmp_path / "cup.yaml").write_text(LEAGUE)
    return tmp_path / "cup.yaml"


def imported(cup, *arguments, status):
    """Each row of the table, as its status and its details, by name."""
    out = arena("import", cup, *arguments, cwd=cup.parent, status=status).stdout
    statuses = "entered|to check|unchanged|refused|withdrawn|missing|question"
    rows = re.findall(rf"^(\S.*?)  +({statuses})\b *(.*?) *$", out, re.MULTILINE)
    return {name: f"{status}: {details}" for name, status, details in rows}


def statuses(table):
    return {name: row.partition(":")[0] for name, row in table.items()}


def write(folder, members):
    zipfile.ZipFile(io.BytesIO(zipped(members))).extractall(folder)


@pytest.mark.slow
def test_a_moodle_class_over_several_imports(cup, tmp_path):
    cup.write_text(LEAGUE + "roster: class.csv\n")
    (tmp_path / "class.csv").write_text(ROSTER, "cp1252")
    (tmp_path / "moodle.zip").write_bytes(zipped(MOODLE))
    table = imported(cup, "moodle.zip", status=1)
    expected = {"rocket": "entered", "eve": "refused", "dan": "missing", "Wei Chen": "question"}
    assert statuses(table) == expected
    assert "inside 'a.zip'" in table["rocket"]
    assert "what Bob Smith also handed in is not used." in table["rocket"]
    assert "exited with status 3" in table["eve"]
    assert "'900003' from larks or owls?" in table["Wei Chen"]
    sources = {row.name: row.source for row in read_record(cup)}
    assert sources["rocket"] == f"{tmp_path}/moodle.zip/Ana Nunez_900001_assignsubmission_file_"

    answered = ROSTER.replace("team", "team;submission").replace("owls", "owls;900003")
    (tmp_path / "class.csv").write_text(answered)
    write(tmp_path / "moodle", MOODLE)
    again = imported(cup, "moodle", status=1)
    expected = {"rocket": "unchanged", "eve": "refused", "dan": "missing", "larks": "missing"}
    assert statuses(again) == expected | {"owls": "entered"}
    assert [row.name for row in read_record(cup)] == ["rocket", "eve", "owls"]
    assert [entry.name for entry in submissions(cup)] == ["owls", "rocket"]

    arena("withdraw", cup, "owls")
    append(cup, Row(kind="disqualification", name="rocket", reason="copied"))
    table = imported(cup, "moodle", "--recheck", status=1)
    assert table["owls"].startswith("withdrawn")
    assert table["rocket"].startswith("refused: 'rocket' is disqualified (copied)")
    assert [(row.name, row.verdict) for row in read_record(cup)[5:]] == [("eve", "refused")]


@pytest.mark.slow
def test_canvas_after_the_deadline(cup, tmp_path):
    cup.write_text(LEAGUE + "deadline: 2020-03-01 17:00 UTC\n")
    canvas = {
        "smithbob_LATE_124_457_bot-1.zip": zipped(BOT),
        "weichen_125_458_bot-1.py": b"import mine",
        "weichen_125_459_mine.py": CODE,
        "weichen_125_460_bot.yaml": BOT["bot.yaml"],
    }
    (tmp_path / "submissions.zip").write_bytes(zipped(canvas))
    for _ in range(2):
        table = imported(cup, "submissions.zip", status=1)
        assert table["weichen"].startswith("refused: the deadline passed")
    assert len(read_record(cup)) == 2
    table = imported(cup, "submissions.zip", "--late", status=0)
    assert statuses(table) == {"smithbob": "entered", "weichen": "entered"}
    assert [row.late for row in read_record(cup)] == [False, False, True, True]
    files = sorted(path.name for path in submissions(cup)[1].source.iterdir())
    assert files == ["bot.py", "bot.yaml", "mine.py"]


def commit_at(folder, note, day):
    commit(folder, {"bot.py": code(note)})
    env = {"PATH": os.environ["PATH"], "GIT_COMMITTER_DATE": f"2020-03-{day:02} 12:00 +0000"}
    amend = "git -c user.name=A -c user.email=a@example.org commit --amend --no-edit"
    subprocess.run(amend.split(), cwd=folder, env=env, check=True, capture_output=True)
    return git(folder, "rev-parse", "HEAD")


@pytest.mark.slow
def test_clones_as_they_were_at_the_deadline(cup, tmp_path):
    cup.write_text(LEAGUE + "deadline: 2020-03-05 17:00 UTC\n")
    (clones := tmp_path / "clones").mkdir()
    commits = [commit_at(clones / "powergrid-team-rocket", day, day) for day in (1, 5, 6)]
    commit_at(clones / "powergrid-slow", "slow", 9)
    table = imported(cup, "clones", "--before", "2020-03-05 17:00 UTC", status=1)
    assert table["team-rocket"].startswith(f"entered: Commit {commits[1][:10]}. Assumed 'run: ")
    assert table["slow"].startswith("refused: the repository has no commit before 2020-03-05")
    assert (read_record(cup)[-1].commit, read_record(cup)[-1].late) == (commits[1], False)
    assert "the deadline passed" in imported(cup, "clones", status=1)["team-rocket"]


@pytest.mark.slow
def test_check_and_submit_take_a_students_folder(cup, tmp_path):
    write(tmp_path / "moodle", MOODLE)
    ana, wei, eve = (next(tmp_path.glob(f"moodle/{name}*_file_")) for name in ("Ana", "Wei", "Eve"))
    shown = arena("check", wei, eve, "--league", cup, status=1).stdout
    assert "1 passed, 1 failed" in shown
    assert f"{wei.name}: Assumed 'run: python bot.py'" in shown
    shown = arena("submit", cup, ana).stdout
    assert "Assumed that the bot is the one inside 'bot.zip/a.zip'" in shown
    assert "Ana Nunez is entered" in shown
    assert "4 students" in arena("submit", cup, tmp_path / "moodle", status=2).stderr


def test_a_dry_run_of_any_folder_writes_nothing(cup, tmp_path):
    members = {
        "week 1/ana/src/bot.py": code("ana"),
        "week 1/s1234567_bob.zip": zipped(BOT),
        "week 1/cy.py": code("cy"),
        "week 1/dee/essay.pdf": b"x",
        "week 1/eve/bot.py": code("one"),
        "week 1/eve.zip": zipped(BOT),
        "week 1/grades.csv": b"x",
    }
    (tmp_path / "all.zip").write_bytes(zipped(members))
    table = imported(cup, "all.zip", "--dry-run", status=1)
    expected = dict.fromkeys(["ana", "bob", "cy"], "to check")
    assert statuses(table) == expected | {"dee": "refused", "eve": "question"}
    assert "only 'essay.pdf'" in table["dee"]
    assert not cup.with_suffix(".entries").exists()


def test_a_namesake_who_is_not_on_the_roster_is_a_question(cup, tmp_path):
    cup.write_text(LEAGUE + "roster: class.csv\n")
    (tmp_path / "class.csv").write_text("name,team\nWei Chen,owls\n")
    write(tmp_path, {"weichen_11_21_bot.py": CODE, "weichen_12_22_essay.pdf": b"x"})
    table = imported(cup, *sorted(tmp_path.glob("weichen*")), "--dry-run", status=1)
    assert table == {"owls": "question: These submissions differ. Which counts: '11' or '12'?"}


def test_a_download_cannot_write_outside_its_folder(cup, tmp_path):
    (tmp_path / "all.zip").write_bytes(zipped({"ana/bot.py": CODE, "../bob/bot.py": CODE}))
    assert "outside its folder" in arena("import", cup, tmp_path / "all.zip", status=2).stderr


def test_a_download_from_before_the_deadline_is_on_time_unless_canvas_marks_it(cup, tmp_path):
    cup.write_text(LEAGUE + "deadline: 2020-03-01 17:00 UTC\n")
    files = {"ana_11_21_bot.py": code("ana"), "bob_12_22_bot.py": code("bob")}
    write(tmp_path / "canvas", files | {"bob_LATE_12_23_more.py": b""})

    def dry_run(time, *options):
        return call("import", cup, tmp_path / "canvas", "--dry-run", "--before", time, *options)

    done = dry_run("2020-03-01 17:00 UTC")
    assert re.search(r"ana +to check.*\nbob +refused +the deadline passed", done.out)
    assert "Warning" not in done.err
    out = dry_run("2020-03-01 17:00 UTC", "--late").out
    assert re.findall(r"(\w+) +to check.*overridden", out) == ["bob"]
    assert "2 refused" in dry_run("2020-03-01 17:01 UTC").out


def test_a_team_that_was_refused_earlier_is_not_missing(cup, tmp_path):
    cup.write_text(LEAGUE + "roster: class.csv\n")
    (tmp_path / "class.csv").write_text(ROSTER)
    append(cup, Row(kind="submission", name="eve", verdict="refused", reason="no bot in it"))
    write(tmp_path / "week2", {"rocket.py": CODE})
    out = call("import", cup, tmp_path / "week2", "--dry-run").out
    assert re.search(r"eve +refused .*no bot in it.*\ndan +missing", out)
