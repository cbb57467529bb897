"""What `arena site` writes, what it keeps back, and what it leaves alone."""

import os
import re
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest

from arena.inputs.errors import InputError
from arena.site.rendering import file_stem
from arena.standings.games import stored_games
from arena.standings.play_style import ReplayAnalysis
from arena.standings.report import Report
from arena.standings.selection import Scope
from arena.store.reader import LeagueSummary, Results, StoredEntry
from arena.store.writer import ResultsWriter
from benchmarks.staging import fixture, store
from tests.site.cup import EVIL, IDS, short_game, write_cup


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {str(file.relative_to(folder)): text_of(file) for file in files}


def text_of(file):
    if file.suffix != ".zip":
        return file.read_text()
    with ZipFile(file) as archive:
        return "".join(archive.read(name).decode() for name in archive.namelist())


def replays(site):
    return {file.stem for file in site.glob("games/*")}


def edit(results, statement, *values):
    with closing(sqlite3.connect(results / "results.sqlite")) as database, database:
        database.execute(statement, values)


def test_the_public_site_holds_nothing_private(cup, command, tmp_path):
    edit(cup, "UPDATE seats SET seed = 3141592653")
    with ResultsWriter.open(cup) as writer, writer.transaction():
        secret = os.urandom(16)
        entry = StoredEntry("ada", "v1", None, "./../entries/ada-src")
        writer.set_league(writer.results.summary(), "", secret, [entry])
        secret = secret.hex()
        writer.add_void("gnext", "a bot could not be launched (/srv/cache)", given_up=True)
    command("site", cup, "--out", tmp_path / "site")
    text = "\n".join(contents(tmp_path / "site").values())
    private = [secret, "3141592653", "ada-src", "/srv", str(tmp_path), "evil log", "ada log"]
    private += ["KeyError", "plan.py", "main.go", "bots/broken"]
    assert [word for word in private if word in text] == []
    with_setups = [
        name for name, text in contents(tmp_path / "site").items() if '"shuffle"' in text
    ]
    assert with_setups == ["games.zip"]  # whose hidden cards are made up: see test_download.py
    for public in "Left unplayed", "start: broken", ": crash.", "There is no city":
        assert public in text
    assert set(re.findall(r"https?://[\w.]+", text)) == {"http://www.w3.org"}  # SVG's namespace


def test_every_link_leads_to_a_file(published):
    links = [
        (file.parent / link).resolve()
        for file in (published / "site").rglob("*.html")
        for link in re.findall(r'(?:href|src)="(?!data:)([^"#]+)', file.read_text())
    ]
    assert len(set(links)) > 6
    assert [link for link in links if not link.is_file()] == []


def test_a_deal_is_held_back_until_it_is_played_out_and_again_once_annulled(cup, command, tmp_path):
    site = tmp_path / "site"
    assert "still to play: 2 replays" in command("site", cup, "--out", site).err
    assert replays(site) == set(IDS[:4])
    assert ">2 held back<" in (site / "index.html").read_text()

    setup, record = short_game("usa", 3)
    last = fixture(7, "c", "usa", setup, ["ada", "bob", EVIL])
    with ResultsWriter.open(cup) as writer, writer.transaction():
        writer.add_game(last, record)
    assert "Held back" not in command("site", cup, "--out", site).err
    assert replays(site) == {*IDS, last.id}

    command("annul", cup, EVIL, "--reason", "The power failed")
    command("site", cup, "--out", site)
    assert replays(site) == set(IDS[2:4])


def test_games_that_no_longer_count_leave_the_site(cup, command, tmp_path):
    site = tmp_path / "site"
    command("site", cup, "--out", site)
    command("disqualify", cup, "bob", "--reason", "<b>Late</b>")
    command("site", cup, "--out", site)
    assert replays(site) == set(IDS[:2])
    assert not (site / "bots/bob.html").exists()
    assert "disqualified bob: &lt;b&gt;Late" in (site / "index.html").read_text()


def test_the_caps_hold_and_each_bot_gets_a_share(cup, command, tmp_path):
    site = tmp_path / "site"
    assert "Left out: 1 replay." in command("site", cup, "--out", site, "--replays", 3).err
    assert len(replays(site)) == 3
    assert IDS[0] in replays(site)  # the first fault
    assert replays(site) & set(IDS[2:4])  # bob has no others
    assert "Left out: 4 replays." in command("site", cup, "--out", site, "--replay-mb", 0).err
    assert replays(site) == set()


def test_the_size_cap_is_used_and_not_passed(command, tmp_path):
    setup, record = short_game("usa", 2)
    record = record._replace(notes=dict.fromkeys(range(1, 41), "n" * 5000))
    games = [(fixture(n, f"d{n}", "usa", setup, ["a", "b"]), record) for n in range(1, 7)]
    results = store(tmp_path / "cup", LeagueSummary("Cup", 6, {}), games)
    command("site", results, "--out", tmp_path / "site", "--replay-mb", 1)
    sizes = [file.stat().st_size for file in tmp_path.glob("site/games/*")]
    assert 1e6 - sizes[0] < sum(sizes) <= 1e6


def test_the_size_cap_takes_decimals(cup, command, tmp_path):
    command("site", cup, "--out", tmp_path / "site", "--replay-mb", 0.05)
    sizes = [file.stat().st_size for file in tmp_path.glob("site/games/*")]
    assert 50_000 - max(sizes) < sum(sizes) <= 50_000


def test_with_no_game_that_counts_the_site_and_every_bundle_say_why(cup, command, tmp_path):
    command("disqualify", cup, "ada", "--reason", "<b>Late</b>")
    command("site", cup, "--out", tmp_path / "site", "--private", tmp_path / "private")
    assert "No finished game counts" in (tmp_path / "site/index.html").read_text()
    for bot in "ada", "bob", EVIL, "broken":
        with ZipFile(tmp_path / f"private/{file_stem(bot)}.zip") as bundle:
            assert "disqualified ada: &lt;b&gt;Late" in bundle.read("index.html").decode()


def test_a_rebuild_is_the_same_and_keeps_other_peoples_files(cup, command, tmp_path):
    site = tmp_path / "site"
    (site / "games").mkdir(parents=True)
    (site / "CNAME").write_text("cup.example")
    command("replay", cup, IDS[1], "--html", site / "games/final.html")
    theirs = contents(site)
    command("site", cup, "--out", site)
    first = contents(site)
    command("site", cup, "--out", site)
    assert contents(site) == first

    theirs[f"games/{IDS[0]}.html"] = "My own account of this game"
    (site / f"games/{IDS[0]}.html").write_text("My own account of this game")
    outside = tmp_path / "outside.html"
    outside.write_text(first["index.html"])
    with (site / ".arena-files").open("a") as listing:
        listing.write(f"CNAME\n../outside.html\n{outside}\n")
    command("site", cup, "--out", site, "--replays", 0)
    assert theirs.items() <= contents(site).items()
    assert outside.exists()
    assert replays(site) == {"final", IDS[0]}


def test_a_file_or_link_in_the_way_is_an_error(cup, command, tmp_path):
    site, elsewhere = tmp_path / "site", tmp_path / "elsewhere"
    site.mkdir()
    (site / "index.html").write_text("mine")
    with pytest.raises(InputError, match=r"index\.html: this file is in the way"):
        command("site", cup, "--out", site)
    assert (site / "index.html").read_text() == "mine"

    (site / "index.html").unlink()
    elsewhere.mkdir()
    (site / "bots").symlink_to(elsewhere)
    with pytest.raises(InputError, match="bots: this is a link"):
        command("site", cup, "--out", site)
    assert contents(elsewhere) == {}
    (site / "bots").unlink()
    command("site", cup, "--out", site, "--replays", 0)  # the stopped run's files are still known
    assert replays(site) == set()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--out", "."], "would publish the league's secret"),
        (["--out", "cup"], "would publish the league's secret"),
        (["--out", "site", "--private", "site/zips"], "would be published with the site"),
        (["--out", "cup/results.sqlite"], r"cannot write here \(it is a file\)"),
    ],
)
def test_a_bad_folder_is_refused(cup, command, monkeypatch, options, cause):
    monkeypatch.chdir(cup.parent)
    with pytest.raises(InputError, match=cause):
        command("site", "cup", *options)
    assert [file.name for file in cup.parent.iterdir()] == ["cup"]


def test_the_folder_of_bundles_cannot_become_a_site(published, command):
    with pytest.raises(InputError, match="written for something other than the site"):
        command("site", published / "cup", "--out", published / "private")


def test_a_bundle_has_only_its_own_bots_secrets_from_finished_deals(published):
    def unpacked(bot):
        with ZipFile(published / f"private/{file_stem(bot)}.zip") as bundle:
            return {name: bundle.read(name).decode() for name in bundle.namelist()}

    evil, ada = unpacked(EVIL), unpacked("ada")
    logs = {f"logs/{game}.txt" for game in IDS[:2]}
    always = {"README.txt", "index.html", "faults.json"}
    assert evil.keys() == {*always, f"games/{IDS[0]}.html", *logs}
    assert "plan.py, line 7" in evil["index.html"]
    assert "Logs and faults of 2 games, until" in evil["index.html"]
    assert ada[f"logs/{IDS[2]}.txt"] == "ada log in deal b\n"
    for bundle, others in (evil, ["ada log", IDS[4]]), (ada, ["evil log", "bob log", "plan.py"]):
        text = "".join(bundle.values())
        assert [word for word in [*others, "in deal c", "main.go"] if word in text] == []
    assert "&lt;b&gt;main.go:3" in unpacked("broken")["index.html"]


@pytest.mark.parametrize(
    ("ruling", "games"),
    [(["annul", EVIL], "2 annulled games"), (["disqualify", "bob"], "1 game")],
)
def test_a_bundle_counts_the_faults_of_games_that_no_longer_count(
    cup, command, tmp_path, ruling, games
):
    command(ruling[0], cup, ruling[1], "--reason", "A ruling")
    command("site", cup, "--out", tmp_path / "site", "--private", tmp_path / "private")
    page = ZipFile(tmp_path / f"private/{file_stem(EVIL)}.zip").read("index.html").decode()
    faults = "2 faults" if ruling[0] == "annul" else "1 fault"
    assert re.findall(r"<li>([\w ]+: \d+ faults? .*?)</li>", page) == [
        f"Crash: {faults} in {games}",
        f"Illegal move: {faults} in {games}",
    ]
    assert "<p>None" not in page
    assert ("no fault in a game that counts" in page) == (ruling[0] == "annul")
    assert ("plan.py" in page) == (ruling[0] != "annul")  # an annulled deal is played again
    assert (
        "no longer count" not in ZipFile(tmp_path / "private/ada.zip").read("index.html").decode()
    )


def test_a_bundle_leaves_out_the_faults_of_an_earlier_version(cup, command, tmp_path):
    command("annul", cup, EVIL, "--reason", "A ruling")
    edit(cup, "UPDATE seats SET version = 'earlier' WHERE game LIKE '%-1'")
    command("site", cup, "--out", tmp_path / "site", "--private", tmp_path / "private")
    page = ZipFile(tmp_path / f"private/{file_stem(EVIL)}.zip").read("index.html").decode()
    assert "Crash" not in page


def test_a_replay_in_a_bundle_keeps_a_rivals_fault_private(cup, command, tmp_path):
    edit(
        cup, "INSERT INTO faults VALUES (?, 1, 5, 'crash', 'in ada.py', 0, 'ada said', '')", IDS[0]
    )
    command("site", cup, "--out", tmp_path / "site", "--private", tmp_path / "private")
    page = ZipFile(tmp_path / "private/ada.zip").read(f"games/{IDS[0]}.html").decode()
    words = ["ada.py", "ada said", "plan.py", "evil log"]
    assert [word in page for word in words] == [True, True, False, False]


def test_a_damaged_game_costs_only_its_replay(cup, command, tmp_path):
    edit(cup, "UPDATE replays SET packed = x'00' WHERE game = ?", IDS[0])
    told = command("site", cup, "--out", tmp_path / "site", "--private", tmp_path / "private").err
    assert f"Game {IDS[0]} has no replay on the site: its record is damaged" in told
    assert replays(tmp_path / "site") == set(IDS[1:4])


def test_a_league_with_no_games_yet_has_a_page(command, tmp_path):
    command(
        "site", store(tmp_path / "cup", LeagueSummary("Cup", 9, {}), []), "--out", tmp_path / "site"
    )
    assert "No game is finished yet" in (tmp_path / "site/index.html").read_text()


def test_a_filler_has_no_page_and_a_pin_sets_the_scale(command, tmp_path):
    cup = write_cup(tmp_path / "cup", unranked=("bob",), pin=("ada", 1500))
    command("site", cup, "--out", tmp_path / "site", "--private", tmp_path / "private")
    files = contents(tmp_path / "site")
    assert not any("bob.html" in text for text in files.values())
    assert not (tmp_path / "private/bob.zip").exists()
    assert re.search(r">1500\*?<.*>pinned<", files["index.html"])


def test_a_bots_page_has_the_figures_of_its_own_report(cup):
    with Results.open(cup) as results:
        games, summary = stored_games(results), results.summary()
        pages = list(Report(games, summary, Scope(), results).pages(ReplayAnalysis(results)))
        assert len(pages) == 3
        for page in pages:
            alone = Report(games, summary, Scope(bot=page.bot), results)
            for table in alone.table_names:
                assert page.table(table) == alone.table(table), table


def test_each_name_has_a_file_of_its_own():
    names = [
        "ada",
        "a b",
        "a-b",
        "a/b",
        "../a-b",
        "é",
        "e",
        "日本",
        "中国",
        "con",
        "x" * 99,
        "x" * 100,
    ]
    stems = list(map(file_stem, names))
    assert len({stem.lower() for stem in stems}) == len(names)
    assert all(re.fullmatch(r"[a-z0-9][a-z0-9.-]{0,60}", stem) for stem in stems)
    assert (stems[0], "con" in stems) == ("ada", False)
