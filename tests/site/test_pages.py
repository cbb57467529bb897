"""The league's page, the bots' pages and the private reports, in Chromium."""

import json
import threading
from csv import DictReader
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from zipfile import ZipFile

import pytest

from arena.site.rendering import file_stem
from tests.site.cup import CRASH, EVIL, IDS, LOG, NOTE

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
    assert (games(), page.inner_text("#matches")) == ([], "No game matches these filters.")
    page.select_option("[name=players]", "")
    page.reload()
    assert games() == [0, 1]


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
        assert page.evaluate("document.documentElement.scrollWidth") == 360, file


def test_the_policy_stops_markup_that_got_into_a_page(visit, tab, published, tmp_path, command):
    file = tmp_path / "game.html"
    command("replay", published / "cup", IDS[0], "--html", file)
    file.write_text(file.read_text().replace("<main>", "<script>alert(1)</script><main>"))
    assert visit(file).locator(".city").count() > 0
    assert ["Content Security Policy" in trouble for trouble in tab[1]] == [True]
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
