"""The chart of a rating over time."""

from arena.site.career import RatingPoint, career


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
