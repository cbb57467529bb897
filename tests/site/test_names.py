"""Every bot's name can be read in full, on every page, at every width."""

from random import Random
from zipfile import ZipFile

import pytest

from arena.site.rendering import file_stem
from arena.store.reader import LeagueSummary
from benchmarks.staging import fixture, store
from tests.site.browsers import overflow
from tests.site.conftest import run_here
from tests.site.cup import short_game

pytestmark = pytest.mark.slow

LONGEST = "W" * 100  # the most characters allowed, all wide, with nowhere to break a line
TEAMS = [f"cs4701-fall-2025-power-grid-team-{number:02}" for number in range(1, 60)]
WIDTHS = [1280, 700, 360]

# The text nodes with a name that is cut off by a box or by the window. Each table is
# scrolled to its right end first. The options of a menu are drawn by the browser, not the page.
UNREADABLE = """(names) => {
  for (const frame of document.querySelectorAll(".scroll")) frame.scrollLeft = frame.scrollWidth;
  const pattern = new RegExp(names.join("|")), found = new Set(), unreadable = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const match = pattern.exec(node.data), parent = node.parentElement;
    if (!match || parent.closest("script, option, svg") || !parent.checkVisibility()) continue;
    found.add(parent.closest("[id]")?.id ?? "header");
    const range = new Range();
    range.setStart(node, match.index);
    range.setEnd(node, match.index + match[0].length);
    const text = range.getBoundingClientRect();
    const fits = (box) => box.left - 1 <= text.left && text.right <= box.right + 1;
    let readable = fits({ left: 0, right: innerWidth });
    for (let outer = parent; outer; outer = outer.parentElement) {
      const box = outer.getBoundingClientRect(), { overflowX, overflowY } = getComputedStyle(outer);
      // The names above a table's columns scroll with their figures.
      if (outer.matches("thead th")) {
        readable = fits(box) && parent.scrollWidth <= parent.clientWidth;
        break;
      }
      if (overflowX !== "visible" && !fits(box)) readable = false;
      if (overflowY === "hidden" && text.bottom > box.bottom + 1) readable = false;
    }
    if (!readable) unreadable.push(`#${parent.closest("[id]")?.id}: ${node.data}`);
  }
  return { unreadable: unreadable.slice(0, 5), found: [...found] };
}"""

# The share of each table's frame that its column of names leaves for the figures.
ROOM_FOR_FIGURES = """() => [...document.querySelectorAll(".scroll:has(.label)")]
  .filter((frame) => frame.scrollWidth > frame.clientWidth)
  .map((frame) => 1 - frame.querySelector(".label").offsetWidth / frame.clientWidth)"""


def write_league(folder, bots):
    """Each bot plays at a table of six on one map, and at a table of three on another."""
    games, random = [], Random(1)
    for map_id, players in ("usa", 6), ("germany", 3):
        setup, record = short_game(map_id, players)
        for start in range(0, len(bots), players):
            table, number = bots[start : start + players], len(games) + 1
            games.append((fixture(number, f"d{number}", map_id, setup, table), record))
        bots = random.sample(bots, len(bots))
    results = store(folder / "cup", LeagueSummary("Cup", len(games), {}), games)
    run_here("site", results, "--out", folder / "site", "--private", folder / "private")
    return games[0][0].id


@pytest.fixture(scope="session")
def leagues(tmp_path_factory):
    """The folders of a league of 6 and one of 60, and the id of the first game of each."""
    folders = {size: tmp_path_factory.mktemp("names") for size in (6, 60)}
    games = {write_league(folder, [LONGEST, *TEAMS][:size]) for size, folder in folders.items()}
    return folders, games.pop()


def check(page, places):
    """`places` are the ids of the parts of the page that must have a name in them."""
    seen = page.evaluate(UNREADABLE, [LONGEST, *TEAMS])
    assert seen["unreadable"] == []
    assert set(places) <= set(seen["found"])
    assert min(page.evaluate(ROOM_FOR_FIGURES), default=1) > 0.5
    assert overflow(page) == 0


@pytest.mark.parametrize("size", [6, 60])
def test_the_league_page_shows_whole_names(visit, leagues, size):
    page = visit(leagues[0][size] / "site/index.html")
    page.locator(".heat td[data-n]").first.click()
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 800})
        check(page, ["standings", "head-to-head", "pair", "breakdowns", "bots"])


def test_a_bots_page_and_its_bundle_show_whole_names(visit, leagues, tmp_path):
    folder = leagues[0][60]
    ZipFile(folder / f"private/{file_stem(LONGEST)}.zip").extractall(tmp_path)
    page = visit(folder / f"site/bots/{TEAMS[0]}.html")
    page.select_option("[name=rival]", LONGEST)
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 800})
        check(page, ["header", "matches", "game-rows", "rivals"])
    check(visit(tmp_path / "index.html", width=360), ["header", "rivals"])


@pytest.mark.parametrize("width", [1280, 360])
def test_a_replay_shows_whole_names_and_its_panels_stay_still(visit, leagues, width):
    page = visit(leagues[0][6] / f"site/games/{leagues[1]}.html", "#move=2", width)
    check(page, ["players", "auction", "moves", "charts", "result", "now"])
    if width == 1280:
        fuel, bar = (page.locator(part).bounding_box() for part in ("#fuel", "#transport"))
        assert fuel["y"] + fuel["height"] <= bar["y"]
    heights = """() => Array.from({ length: 12 }, () => {
      document.getElementById("forward").click();
      return [...document.querySelectorAll(".line, #auction")].map((box) => box.offsetHeight);
    }).map(String)"""
    assert len(set(page.evaluate(heights))) == 1
