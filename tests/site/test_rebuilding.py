"""A build that reuses the last one gives the same files as a build from nothing."""

import shutil

import pytest

from arena.store.reader import Results
from tests.cli.stored_cup import call, edit
from tests.site.cup import IDS, write_cup

FIRST_ON_EACH_MAP = {IDS[0], IDS[2]}
"""Every build reads these, for the settings on the league's page."""


def files(site):
    return {str(f.relative_to(site)): f.read_bytes() for f in site.rglob("*") if f.is_file()}


@pytest.fixture
def cup(tmp_path):
    return write_cup(tmp_path / "cup")


@pytest.fixture
def build(cup, tmp_path, monkeypatch):
    """Builds the site in a folder, and returns its files and the games whose replays were read."""
    read, whole_game = set(), Results.game

    def noting(results, game):
        read.add(game)
        return whole_game(results, game)

    def run(name, *options):
        read.clear()
        assert call("site", cup, "--out", tmp_path / name, *options).status == 0
        return files(tmp_path / name), set(read)

    monkeypatch.setattr(Results, "game", noting)
    return run


def test_only_new_games_are_read(cup, build, tmp_path):
    first, read = build("site")
    assert read == {*IDS[:4]}
    written_at = (tmp_path / f"site/games/{IDS[0]}.html").stat().st_mtime_ns
    assert build("site") == (first, FIRST_ON_EACH_MAP)
    edit(cup, "UPDATE deals SET games = 2 WHERE deal = 'c'")
    assert build("site") == (build("whole")[0], {*IDS[4:]} | FIRST_ON_EACH_MAP)
    assert (tmp_path / f"site/games/{IDS[0]}.html").stat().st_mtime_ns == written_at


def test_a_copy_of_the_site_is_reused_too(build, tmp_path):
    first, _ = build("site")
    shutil.copytree(tmp_path / "site", tmp_path / "cloned", copy_function=shutil.copyfile)
    assert build("cloned") == (first, FIRST_ON_EACH_MAP)


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE games SET number = NULL WHERE deal = 'a'",
        "UPDATE games SET number = 5 - number WHERE number < 5",
        "UPDATE deals SET games = 3 WHERE deal = 'b'",
        "UPDATE seats SET bot = 'bea' WHERE bot = 'bob'",
        "UPDATE faults SET detail = 'Another reason'",
        f"UPDATE replays SET packed = x'00' WHERE game = '{IDS[2]}'",
        "UPDATE maps SET json = json || ' ' WHERE json LIKE '%Germany%'",
        "UPDATE league SET value = json_set(value, '$.name', 'Vase') WHERE key = 'season'",
        "UPDATE league SET value = json_set(value, '$.unranked', json('[\"bob\"]')) "
        "WHERE key = 'season'",
    ],
)
def test_a_change_of_the_results_reaches_every_file(cup, build, change):
    before, _ = build("site")
    edit(cup, change)
    assert build("site")[0] == build("whole")[0] != before


@pytest.mark.parametrize("name", [f"games/{IDS[0]}.html", "games.zip", ".arena-last-build"])
@pytest.mark.parametrize("harm", ["cut short", "deleted"])
def test_a_harmed_file_is_made_again(build, tmp_path, name, harm):
    first, _ = build("site")
    if harm == "deleted":
        (tmp_path / "site" / name).unlink()
    else:
        (tmp_path / "site" / name).write_bytes(first[name][:-20])
    assert build("site")[0] == first


def test_other_code_reuses_nothing(build, monkeypatch):
    build("site")
    monkeypatch.setattr("arena.site.last_build._code", lambda: "another release")
    assert build("site")[1] == {*IDS[:4]}
