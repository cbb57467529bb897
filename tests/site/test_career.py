"""The chart of a rating over time."""

import re

from arena.site.bot_page import GameIndex, bot_page
from arena.site.career import RatingPoint, career
from arena.site.game_page import SiteLinks
from arena.site.history import history
from arena.standings.games import stored_games
from arena.standings.play_style import ReplayAnalysis
from arena.standings.report import Report
from arena.standings.selection import Scope
from arena.store.latest_games import latest_games
from arena.store.reader import Results


def played(version, *ratings):
    return [
        RatingPoint(version, games, games, elo, elo - 50, elo + 50)
        for games, elo in enumerate(ratings, 1)
    ]


def across(stretch):
    return [float(point.split(",")[0]) for point in stretch.line.split()]


def test_versions_fill_the_chart_with_no_gap_between_them():
    chart = career(played("a", 0) + played("b", 10, 20, 30) + played("a", 5))
    assert [*map(across, chart.stretches)] == [[0, 25], [25, 50, 75], [75, 100]]


def test_a_long_career_is_thinned_and_keeps_its_latest_rating():
    (stretch,) = (chart := career(played("a", *range(5000)))).stretches
    assert len(across(stretch)) <= 300
    assert chart.low < stretch.last.elo == 4999 < chart.high


def test_no_ratings_make_no_chart():
    assert career([]) is None


def test_a_page_written_before_the_first_rating_has_a_place_for_the_chart(cup):
    """An open page can only replace the parts that it already has."""
    with Results.open(cup) as results:
        report = Report(stored_games(results), results.summary(), Scope(), results, public=True)
        page = next(iter(report.pages(ReplayAnalysis(results, 1))))
        bot = page.bots[0].bot
        rows = list(results.rows(latest_games(results, bot, 1)))
        own, index = (
            [row for row in rows if row.bot == bot],
            GameIndex({rows[0].game: rows}, [], []),
        )
        links = SiteLinks("Cup", [bot], live="/ladder/")

        def live_parts(points):
            html = bot_page(page, own, index, links, history([], {}), career(points)).decode()
            return re.findall(r'id="(\w+)"[^>]* data-live', html)

        assert "career" in live_parts(played("a", 0))
        assert live_parts([]) == live_parts(played("a", 0))
