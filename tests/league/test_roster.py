from pathlib import Path

import pytest

from arena.authoring.matching import match_names, match_roster
from arena.bots.download_names import read_download_name
from arena.bots.downloads import HandIn
from arena.inputs.errors import InputError
from arena.league.files.roster import read_roster

CLASS = """ID,Name,Email,Team,Submission
20270001,Ana Núñez,a.nunez@example.org,Team Rocket,
20270002,"Smith, Bob",bob@example.org,team rocket,
125,Wei Chen,wei1@example.org,owls,
20270004,Chen Wei,wei2@example.org,larks,777; old.zip
20270005,Søren van der Müller,s@example.org,rocket 2,
"""


@pytest.fixture
def roster(tmp_path):
    def roster(text, encoding="utf-8"):
        (tmp_path / "class.csv").write_bytes(text.encode(encoding))
        return read_roster(tmp_path / "class.csv")

    return roster


def handed(*names, folder="download", clone=False):
    paths = [Path(folder, name) for name in names]
    return [HandIn(path, path, read_download_name(path.name), clone) for path in paths]


def moodle(student, number=1):
    return f"{student}_{number}_assignsubmission_file_"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_roster_as_a_spreadsheet_saves_it(roster, encoding):
    text = "Our class;;;\r\n;;;\r\nId; Name ;TEAM;\r\n007;Núñez, Ana ;A;\r\n;;;\r\n8;Bob;a.;\r\n"
    columns, people = roster(text, encoding)
    assert columns == ("Id", "Name", "TEAM")
    assert people[0] == ("A", {"Id": "007", "Name": "Núñez, Ana", "TEAM": "A"})
    assert [person.team for person in people] == ["A", "A"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,group\nAna,a\n", "no header row with a 'team' column"),
        ("name,team\nAna,a\nBob,\n", "line 3: this row has no team"),
        ("name,team\nNúñez, Ana,a\n", "line 2: the row has 3 cells"),
        ("team,name,Team\na,Ana,b\n", "two 'team' columns"),
        ("name,team\n", "lists nobody"),
    ],
)
def test_a_wrong_roster(roster, text, message):
    with pytest.raises(InputError, match=message):
        roster(text)


@pytest.mark.parametrize(
    ("name", "team"),
    [
        (moodle("Ana Núñez"), "Team Rocket"),
        (moodle("NUN\u0303EZ, ana").rstrip("_"), "Team Rocket"),
        (moodle("Team Rocket-Bob Smith"), "Team Rocket"),
        (moodle("Soeren van der Mueller"), "rocket 2"),
        (moodle("Wei Chen", 777), "larks"),
        ("nunezana_123_456_bot.zip", "Team Rocket"),
        ("nezana_123_456_bot.zip", "Team Rocket"),
        ("smithbob_LATE_124_457_bot-1.zip", "Team Rocket"),
        ("vandermullersoren_124_457_bot.py", "rocket 2"),
        ("weichen_125_458_bot.py", "owls"),
        ("s20270004_wei_chen.zip", "larks"),
        ("20270005.zip", "rocket 2"),
        ("a.nunez.tar.gz", "Team Rocket"),
        ("owls_bot_v2.zip", "owls"),
        ("old.zip", "larks"),
    ],
)
def test_a_submission_is_matched_to_its_team(roster, name, team):
    assert match_roster(handed(name), roster(CLASS))[0].name == team


@pytest.mark.parametrize(
    ("name", "doubt", "choices"),
    [
        (moodle("Wei Chen", 125), "ambiguous", ["larks", "owls"]),  # Moodle's number is no id.
        ("20270005_bob_smith.zip", "ambiguous", ["Team Rocket", "rocket 2"]),
        (moodle("Ana María Núñez"), "unknown", ["Team Rocket"]),
        (moodle("Zed Quux", 20270001), "unknown", []),
    ],
)
def test_a_doubt_is_a_question(roster, name, doubt, choices):
    assert match_roster(handed(name), roster(CLASS))[0][:3] == (None, choices, doubt)


def test_a_name_in_several_columns(roster):
    people = roster("Surname,First name,Tutor name,team\nNúñez,Ana,Bob Smith,a\nSmith,Bob,Eve,b\n")
    found = match_roster(handed(moodle("Ana Nunez"), moodle("Bob Smith"), "ana.zip"), people)
    assert [match.name for match in found] == ["a", "b", None]


def test_clones_lose_the_assignments_name(roster):
    clones = handed("grid-team-rocket", "grid-rocket-2", "grid-night-owls", clone=True)
    assert [m.name for m in match_roster(clones, roster(CLASS))] == [
        "Team Rocket",
        "rocket 2",
        None,
    ]
    assert [m.name for m in match_names(clones, {})] == ["team-rocket", "rocket-2", "night-owls"]
    clones = handed("power-grid-owls", folder="power-grid-submissions", clone=True)
    assert match_names(clones, {})[0].name == match_roster(clones, roster(CLASS))[0].name == "owls"


def test_no_number_or_late_mark_reaches_a_name():
    names = moodle("Ana Núñez"), "bob_LATE_12_34_a.py", "s1234567_eve_LATE.zip", "1234567.zip"
    assert [m.name for m in match_names(handed(*names), {})] == ["Ana Núñez", "bob", "eve", None]


def test_two_students_of_one_name_stay_two_without_a_roster():
    def names(earlier, *folders):
        return [match.name for match in match_names(handed(*folders), earlier)]

    assert names({}, moodle("Wei", 1), moodle("Wei", 2)) == ["Wei", "Wei 2"]
    assert names({"2": "Wei"}, moodle("Wei", 1), moodle("Wei", 2)) == ["Wei 2", "Wei"]
    assert names({"1": "Wei", "2": "Wei 2"}, moodle("Wei", 2)) == ["Wei 2"]
    assert names({"1": "Wei"}, moodle("Wei", 2)) == [None]
    assert names({"11": "wei"}, "wei_22_33_bot.py") == ["wei 2"]
    earlier = {"1": "Ana", "2": "Bob", "3": "Wei", "4": "Wei 2"}
    renumbered = moodle("Ana", 5), moodle("Bob", 6), moodle("Wei", 7)
    assert names(earlier, *renumbered) == ["Ana", "Bob", None]
