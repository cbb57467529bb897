"""The chart of rank and Elo over the snapshots."""

import json
import re
import shutil
from html import escape
from random import Random

import pytest

from arena.store.reader import LeagueSummary
from benchmarks.staging import fixture, store
from tests.site.browsers import overflow
from tests.site.conftest import run_here
from tests.site.cup import EVIL, short_game

TEAMS = [f"team-{number:02}" for number in range(58)] + ["Núñez and the power rangers", "W" * 100]


def write_season(folder, weeks=6, games=60):
    """Results with a snapshot of each week. One team joins in the second and misses the fourth."""
    random, (setup, record) = Random(1), short_game("usa", 4)
    strength = {team: random.gauss(0, 1) for team in TEAMS}
    for week in range(1, weeks + 1):
        strength = {team: value + random.gauss(0, 0.4) for team, value in strength.items()}
        field, played = TEAMS[week in (1, 4) :], []
        for number in range(1, games + 1):
            table = random.sample(field, 4)
            order = sorted(table, key=lambda team: random.gauss(-strength[team], 1))
            result = record.result._replace(ranks=tuple(order.index(team) + 1 for team in table))
            game = fixture(number, f"d{number}", "usa", setup, table)
            played.append((game, record._replace(result=result)))
        results = store(folder / str(week), LeagueSummary("Cup", games, {}), played)
        if week > 1:
            shutil.move(folder / f"{week - 1}/snapshots", results)
        run_here("snapshot", results, f"week {week}")
    return results


def chart(command, results):
    command("site", results, "--out", results.parent / "site", "--replays", 0)
    page = (results.parent / "site/index.html").read_text()
    return page.partition('id="history"')[2].partition('id="head-to-head"')[0]


def test_the_chart_has_names_as_text_and_nothing_private(command, cup):
    assert chart(command, cup) == ""
    command("snapshot", cup, "<b>one</b>")
    command("disqualify", cup, "bob", "--reason", "Copied")
    command("snapshot", cup, "two")
    drawn = chart(command, cup)
    assert escape(EVIL) in drawn
    assert escape("<b>one</b>") in drawn
    assert not re.search("<img|<b>|main.go|plan.py", drawn)
    assert re.findall(r"(\w+)</\w+><small>since disqualified", drawn) == ["bob", "bob"]
    assert drawn.count("<circle") == 2 * (3 + 2)
    own = (cup.parent / "site/bots/ada.html").read_text().partition('id="history"')[2]
    assert own.partition('id="games"')[0].count("<circle") == 2 * 2


@pytest.mark.slow
def test_sixty_bots_can_be_read_on_a_phone_without_scripts(browser, command, tmp_path):
    results = write_season(tmp_path)
    chart(command, results)
    page = browser.new_page(viewport={"width": 360, "height": 800})
    next(tmp_path.glob("site/assets/*.js")).unlink()
    page.goto((tmp_path / "site/index.html").as_uri())
    assert overflow(page) == 0
    frames = page.locator("#history .scroll")
    assert frames.evaluate_all("all => all.map(f => f.scrollWidth - f.clientWidth)") == [0, 0]
    kept = [json.loads(file.read_text()) for file in sorted(results.glob("snapshots/*.json"))]
    for frame, field, better in (frames.first, "rank", -1), (frames.last, "elo", 1):
        row = frame.locator("tr", has_text="team-00")
        own = [r[field] for k in kept for r in k["tables"]["bots"] if r["bot"] == "team-00"]
        assert list(map(int, row.locator("td:has(svg)").all_inner_texts())) == list(map(round, own))
        heights = [-dot.bounding_box()["y"] for dot in row.locator("circle").all()]
        in_order = [
            height for _, height in sorted(zip([better * x for x in own], heights, strict=True))
        ]
        assert in_order == sorted(heights)
        assert in_order[-1] > in_order[0]
    page.close()
