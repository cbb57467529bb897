"""The league's page, the bots' pages and the private reports, in each browser."""

import json
import threading
from csv import DictReader
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from zipfile import ZipFile

import pytest

from arena.matches.match import rank_forfeits_last
from arena.site.rendering import file_stem
from arena.store.reader import LeagueSummary
from benchmarks.staging import fixture, store
from tests.site.browsers import overflow
from tests.site.cup import CRASH, EVIL, IDS, LOG, NOTE, short_game

pytestmark = pytest.mark.slow


def column(page, table, number):
    return page.locator(f"{table} tbody tr > :nth-child({number})").all_text_contents()


def test_the_league_page_shows_the_standings_and_sorts_them(visit, published, command):
    report = json.loads(command("standings", published / "cup", "--format=json").out)
    bots, page = report["bots"], visit(published / "site/index.html")
    names = [row["bot"] for row in bots]
    assert column(page, ".standings", 2) == names
    ratings = [int(cell.rstrip("*")) for cell in column(page, ".standings", 3)]
    assert ratings == [round(row["elo"]) for row in bots]
    low, high = min(row["low"] for row in bots), max(row["high"] for row in bots)
    for row, line in zip(bots, page.locator(".standings .whisker line").all(), strict=True):
        ends = [float(line.get_attribute(end).rstrip("%")) / 100 for end in ("x1", "x2")]
        shares = [(row[end] - low) / (high - low) for end in ("low", "high")]
        assert ends == pytest.approx(shares, abs=0.001)
    scores = {(row["bot"], row["rival"]): row["score"] for row in report["head_to_head"]}
    assert page.locator(".heat td").all_text_contents() == [
        "" if bot == rival else str(round(100 * scores[bot, rival]))
        for bot in names
        for rival in names
    ]

    for order in [EVIL, "ada", "bob"], ["bob", "ada", EVIL]:
        page.click(".standings button:text-is('Bot')")
        assert column(page, ".standings", 2) == order
    page.click(".standings button:text-is('Games')")
    assert column(page, ".standings", 9) == ["6", "4", "4"]
    page.click(".standings button:text-is('Elo')")
    assert column(page, ".standings", 2) == names


def test_a_pair_leads_to_its_games_which_can_be_filtered(visit, published):
    page = visit(published / "site/index.html")
    names = column(page, ".standings", 2)
    page.locator(".heat td").nth(3 * names.index("ada") + names.index(EVIL)).click()
    assert page.inner_text("#pair").startswith(f"ada against {EVIL}: ahead in")
    page.click("#pair a")
    page.wait_for_load_state()

    def games():
        return [IDS.index(game) for game in column(page, "#games", 7)]

    assert (page.inner_text("h1"), games()) == ("ada", [0, 1, 4, 5])
    assert column(page, "#games", 1) == ["Watch", "Watch", "Held back", "Held back"]
    page.select_option("[name=players]", "3")
    assert games() == [4, 5]
    page.select_option("[name=map]", "germany")
    assert games() == []
    assert page.inner_text("#matches") == f"No game against {EVIL} matches these filters."
    page.select_option("[name=players]", "")
    page.reload()
    assert games() == [0, 1]


def test_head_to_head_is_one_tab_stop_and_the_keys_reach_every_cell(visit, published):
    page = visit(published / "site/index.html", width=360)
    names = column(page, ".standings", 2)

    def after(*keys):
        for key in keys:
            page.keyboard.press(key)
        return page.inner_text("#pair")

    page.focus("#head-to-head .scroll")
    assert after("Tab").startswith(f"{names[0]} against {names[1]}: ahead in")
    assert after("ArrowDown") == f"{names[1]} does not play against itself."
    assert after("End", "ArrowRight").startswith(f"{names[1]} against {names[2]}:")
    after("Home")
    assert page.inner_text(":focus") == names[1]
    assert after("ArrowRight", "ArrowDown").startswith(f"{names[2]} against {names[0]}:")
    after("Tab")
    assert page.inner_text(":focus") == "See the games"
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    page.wait_for_selector("#game-rows tr")
    assert (page.inner_text("h1"), page.input_value("[name=rival]")) == (names[2], names[0])


def listed(page):
    """The chosen rival and map, and the games on show."""
    chosen = [page.input_value(f"[name={name}]") for name in ("rival", "map")]
    return *chosen, [IDS.index(game) for game in column(page, "#games", 7)]


def go_back(page):
    """The call returns before the page is left, since leaving would destroy its context."""
    page.evaluate("setTimeout(() => history.back(), 100)")


def test_the_address_the_menus_and_the_list_always_agree(visit, published):
    page = visit(published / "site/bots/ada.html")
    page.click("nav a[href='#games']")
    page.select_option("[name=rival]", "bob")
    against_bob = ("bob", "", [2, 3, 4, 5])
    page.click("nav a[href='#conduct']")
    assert listed(page) == against_bob
    address = page.url

    page.click("#game-rows a")
    page.wait_for_selector(".owner")
    go_back(page)
    page.wait_for_selector("#game-rows tr")
    assert listed(page) == against_bob

    page.select_option("[name=map]", "germany")
    assert listed(page) == ("bob", "germany", [])
    go_back(page)
    page.wait_for_selector("#game-rows tr")
    assert listed(page) == against_bob
    go_back(page)
    page.wait_for_selector("#game-rows tr:nth-child(6)")
    assert listed(page) == ("", "", [0, 1, 2, 3, 4, 5])
    assert listed(visit(address)) == against_bob


@pytest.mark.parametrize("suffix", ["?rival=<b>gone#games", "#rival=<b>gone"])
def test_a_filter_on_a_rival_who_has_gone_says_so(visit, published, suffix):
    page = visit(published / "site/bots/ada.html", suffix)
    assert listed(page) == ("<b>gone", "", [])
    assert page.inner_text("#matches") == (
        "None of this bot's games that count has the rival <b>gone. "
        "Choose Any to remove that filter."
    )
    page.select_option("[name=rival]", "")
    assert listed(page) == ("", "", [0, 1, 2, 3, 4, 5])
    assert page.locator("[name=rival] option").all_text_contents() == ["Any", EVIL, "bob"]


def test_bots_that_all_forfeit_come_last(visit, command, tmp_path):
    setup, record = short_game("usa", 2)
    faults = (CRASH, CRASH._replace(seat=1, decision=CRASH.decision + 1))
    result = rank_forfeits_last(record.result, faults)
    record = record._replace(faults=faults, result=result, logs=("a log", "b log"))
    games = [(fixture(1, "a", "usa", setup, ["a", "b"]), record)]
    results = store(tmp_path / "cup", LeagueSummary("Cup", 1, {}), games)
    command("site", results, "--out", tmp_path / "site", "--private", tmp_path / "private")
    ZipFile(tmp_path / "private/a.zip").extractall(tmp_path)

    page = visit(tmp_path / "site/bots/a.html")
    assert column(page, "#games", 2) == ["last of 2"]
    assert page.inner_text("td.rivals").split() == ["b", "(forfeit)"]
    assert column(visit(tmp_path / f"site/games/{IDS[0]}.html"), "#result", 1) == ["last", "last"]
    assert column(visit(tmp_path / "index.html"), "#logs", 3) == ["last of 2"]


def test_outcomes_are_those_of_the_export(visit, published, command):
    export = DictReader(command("export", published / "cup").out.splitlines())
    rows = [row for row in export if row["bot"] == EVIL]
    page = visit(published / f"site/bots/{file_stem(EVIL)}.html")
    for outcome, holds in {
        "won": lambda row: row["rank"] == "1",
        "lost": lambda row: row["rank"] != "1",
        "last": lambda row: row["rank"] == row["players"],
        "fault": lambda row: row["faults"] != "0",
        "forfeit": lambda row: row["forfeit"] == "1",
    }.items():
        page.select_option("[name=outcome]", outcome)
        assert column(page, "#games", 7) == [row["game"] for row in rows if holds(row)], outcome
    worst = zip(column(page, "#worst", 3), column(page, "#worst", 5), strict=True)
    assert {place for place, faults in worst if "forfeit" in faults} == {"last of 2", "last of 3"}
    page.click("#conduct tr:has-text('crash') a")
    page.wait_for_load_state()
    assert page.input_value("#scrub") == str(CRASH.decision)


def test_markup_from_a_bot_stays_text_and_every_page_fits_a_phone(visit, published, tmp_path):
    ZipFile(published / f"private/{file_stem(EVIL)}.zip").extractall(tmp_path)
    for file, texts in {
        published / "site/index.html": ["Cup <i>&</i>"],
        published / f"site/bots/{file_stem(EVIL)}.html": [],
        published / "site/bots/ada.html": [],
        published / f"site/games/{IDS[0]}.html": [NOTE],
        tmp_path / "index.html": [LOG],
        tmp_path / f"games/{IDS[0]}.html": [NOTE, LOG],
    }.items():
        page = visit(file, width=360)
        shown = page.inner_text("body")
        assert [text for text in [EVIL, *texts] if text not in shown] == [], file
        assert page.locator("img, h1 i, pre *, .fault *, body script:not([type])").count() == 0
        assert overflow(page) == 0, file


def test_the_policy_stops_markup_that_got_into_a_page(visit, tab, published, tmp_path, command):
    file = tmp_path / "game.html"
    command("replay", published / "cup", IDS[0], "--html", file)
    file.write_text(file.read_text().replace("<main>", "<script>alert(1)</script><main>"))
    assert visit(file).locator(".city").count() > 0
    assert ["script-src" in trouble for trouble in tab[1]] == [True]
    tab[1].clear()


def test_the_site_works_from_a_folder_of_a_web_server(visit, published):
    handler = partial(SimpleHTTPRequestHandler, directory=published)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            page = visit(f"http://127.0.0.1:{server.server_port}/site/")
            page.locator(".standings a", has_text="onerror").click()
            page.click("#game-rows a")
            page.click("#result a:text-is('ada')")
            page.click(".crumbs a")
            page.wait_for_selector(".standings button")
        finally:
            server.shutdown()
