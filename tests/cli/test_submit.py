"""`arena submit` and `arena withdraw`."""

import json
import re
import shutil

import pytest

from arena.authoring.check_games import plan_check_games
from arena.bots.snapshot import snapshot
from arena.league.files.entries import enter
from arena.league.files.league_file import read_league
from arena.league.files.record import Row, read_record
from tests.cli.repositories import git, pointer
from tests.harness import ROOT, arena, exported, write_bot


@pytest.fixture
def cup(tmp_path):
    """Runs a command on a league, in its folder."""
    (tmp_path / "cup.yaml").write_text("bots: greedy\nplayers: 2\nround_limit: 1\nisolation: none")
    return lambda command, *words, **more: arena(command, "cup.yaml", *words, cwd=tmp_path, **more)


def entered(tmp_path):
    index = json.loads((tmp_path / "cup.entries/entries.json").read_text())
    return {name: entry["version"] for name, entry in index["entries"].items()}


@pytest.mark.slow
def test_an_entry_is_frozen_and_is_replaced_only_on_request_by_a_bot_that_works(cup, tmp_path):
    script = write_bot(tmp_path / "alice") / "bot.py"
    first = re.search(r"alice is entered in cup as version (\w+)", cup("submit", "alice").stdout)[1]
    good = script.read_text()
    script.write_text("raise SystemExit(1)")
    cup("run")
    assert {r["version"] for r in exported(tmp_path / "results/cup") if r["bot"] == "alice"} == {
        first
    }
    assert "--replace" in cup("submit", "alice", "--name", "ALICE", status=2).stderr
    assert f"alice stays as version {first}" in cup("submit", "alice", "--replace", status=1).stdout
    assert entered(tmp_path) == {"alice": first}
    script.write_text(f"{good}# better")
    assert f"in place of {first}" in cup("submit", "alice", "--replace").stdout
    assert "2 stored games with other versions of alice" in cup("run").stderr
    assert (tmp_path / "cup.entries" / first / "bot.py").read_text() == good
    assert sorted(path.name for path in script.parent.iterdir()) == ["bot.py", "bot.yaml"]
    cup("withdraw", "Alice")
    assert entered(tmp_path) == {}


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_zip_a_tarball_and_a_repository_of_one_bot_are_one_version(cup, tmp_path):
    bot = write_bot(tmp_path / "repo")
    shutil.make_archive(tmp_path / "zipped", "zip", tmp_path, "repo")
    shutil.make_archive(tmp_path / "tarred", "gztar", bot)
    for words in ("init", "add .", "commit -m one", "tag one", "rm bot.py", "commit -m two"):
        git(bot, *words.split())
    for source in ("zipped.zip", "tarred.tar.gz"):
        cup("submit", source)
    assert git(bot, "rev-parse", "one") in cup("submit", f"{bot.as_uri()}#one").stderr
    assert list(entered(tmp_path)) == ["repo", "tarred", "zipped"]
    assert len(set(entered(tmp_path).values())) == 1
    assert "cannot fetch" in cup("submit", f"{bot.as_uri()}#none", status=2).stderr


@pytest.mark.slow
def test_an_lfs_pointer_fails_the_check_but_a_bot_already_entered_with_one_plays(cup, tmp_path):
    (write_bot(tmp_path / "alice") / "talk.mp4").write_bytes(pointer(b"a video"))
    (write_bot(tmp_path / "bob", manifest="run: 'false'") / "weights").write_bytes(pointer(b"1"))
    said = " ".join(arena("check", "bob", cwd=tmp_path, status=1).stdout.split())
    assert "bob: the bot holds only a Git LFS pointer in place of 'weights'" in said
    version = snapshot(tmp_path / "alice", tmp_path / "copy").version
    row = Row(kind="submission", name="alice", version=version, verdict="accepted")
    enter(tmp_path / "cup.yaml", row, tmp_path / "copy", replace=False)
    cup("run")
    rows = exported(tmp_path / "results/cup")
    assert {(r["version"], r["faults"]) for r in rows if r["bot"] == "alice"} == {(version, "0")}


def test_what_is_refused_leaves_only_a_line_in_the_record(cup, tmp_path):
    write_bot(tmp_path / "typo", manifest="rnu: x")
    (write_bot(tmp_path / "linked") / "key").symlink_to(tmp_path / "cup.yaml")
    assert "\ntypo/bot.yaml, line 1: unknown key" in cup("submit", "typo", status=1).stdout
    assert "linked: the bot holds 'key'" in cup("submit", "linked", status=2).stderr
    assert "itself enters" in cup("submit", "typo", "--name", "Greedy", status=2).stderr
    assert "no bot 'typo' was submitted" in cup("withdraw", "typo", status=2).stderr
    assert "shipped league" in arena("submit", "demo", "typo", cwd=tmp_path, status=2).stderr
    assert [path.name for path in (tmp_path / "cup.entries").iterdir()] == ["record.jsonl"]
    assert [(r.name, r.verdict, r.reason[:19]) for r in read_record(tmp_path / "cup.yaml")] == [
        ("typo", "refused", "bot.yaml, line 1: u"),
        ("linked", "refused", "the bot holds 'key'"),
    ]


def test_entries_of_format_1_still_play_and_a_newer_format_is_refused(cup, tmp_path):
    shutil.copytree(ROOT / "tests/stored/entries-1", tmp_path / "cup.entries")
    cup("run")
    rows = exported(tmp_path / "results/cup")
    assert {(r["bot"], r["version"]) for r in rows} > set(entered(tmp_path).items())
    index = tmp_path / "cup.entries/entries.json"
    index.write_text(index.read_text().replace('"format": 1', '"format": 2'))
    assert "Upgrade powergrid-arena" in cup("run", status=2).stderr


def test_withdrawing_a_bot_that_the_league_file_names_is_warned_of(tmp_path):
    league = shutil.copytree(ROOT / "tests/stored/half-played", tmp_path / "cup") / "cup.yaml"
    (bot,) = json.loads(league.with_name("cup.entries").joinpath("entries.json").read_text())[
        "entries"
    ]
    league.write_text(f"{league.read_text()}pin: {{{bot}: 1000}}\n")
    warning = " ".join(arena("withdraw", league, bot).stderr.split())
    assert ("cannot be run again" in warning, f"has no bot '{bot}'" in warning) == (True, True)


def test_the_check_has_each_format_of_every_stage_once(tmp_path):
    (tmp_path / "cup.yaml").write_text(
        "bots: [greedy, random]\nfill: greedy\nplayers: 4\nstages:\n"
        "- {name: heats, games: 8}\n"
        "- {name: semi, top: 4, games: 8, maps: [germany, usa]}\n"
        "- {name: final, top: 2, games: 8, players: 2}\n"
    )
    league = read_league(tmp_path / "cup.yaml")
    for everything in (False, True):
        games = plan_check_games(league, everything=everything)
        binding = [(game.map.id, game.players) for game in games if game.binding]
        assert binding == [("germany", 4), ("usa", 4), ("germany", 2)]
        assert [(game.map.id, game.players) for game in games].count(("germany", 2)) == 1


@pytest.mark.slow
def test_a_name_that_is_not_a_team_of_the_roster_gets_a_warning(cup, tmp_path):
    (tmp_path / "class.csv").write_text("name,team\nAna Núñez,rocket\n")
    with (tmp_path / "cup.yaml").open("a") as league:
        league.write("\nroster: class.csv")
    write_bot(tmp_path / "Ana Nunez")
    warning = " ".join(cup("submit", "Ana Nunez").stderr.split())
    assert "'Ana Nunez' is not a team of the roster" in warning
    assert "It matches the team 'rocket'" in warning
    assert "roster" not in cup("submit", "Ana Nunez", "--name", "Rocket").stderr


@pytest.mark.slow
def test_the_record_has_the_error_of_a_bot_that_exits(cup, tmp_path):
    (write_bot(tmp_path / "alice") / "bot.py").write_text("import nonesuch")
    cup("submit", "alice", status=1)
    (row,) = read_record(tmp_path / "cup.yaml")
    assert row.reason.endswith("ready: ModuleNotFoundError: No module named 'nonesuch'")
