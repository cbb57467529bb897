"""No replay is released while a real schedule has a game of its deal left."""

from pathlib import Path
from random import Random

import pytest

from arena.league.plan import Plan
from arena.league.spec import Entry, LeagueSpec
from arena.matches.conditions import Conditions
from arena.matches.map_settings import MapSettings
from arena.matches.match import BotId
from arena.store.publishable import publishable_games
from arena.store.reader import LeagueSummary
from arena.store.rulings import Ruling, make_ruling
from arena.store.writer import ResultsWriter
from powergrid import Map
from tests.site.cup import short_game

LEAGUE = LeagueSpec("Cup", maps={"usa": MapSettings("usa", Map.load("usa"))}, players=(2, 3))


def run(writer, league, versions, random):
    """Plans as a league does, and plays in any order. Checks after every game."""
    league = league._replace(entries=tuple(Entry(bot, Path()) for bot in versions))
    plan = Plan(league, {bot: BotId(bot, v) for bot, v in versions.items()}, writer.results)
    writer.set_league(LeagueSummary("Cup", plan.schedule.total, {}), "", plan.secret, ())
    plan.renumber(writer)
    games = [*plan.stored_games(), *plan.new_games(plan.schedule.undrawn())]
    left = [game for game in games if not writer.results.has(game.id)]
    random.shuffle(left)
    assert left
    while left:
        open_deals = {game.deal for game in left}
        safe = {row.game for row in writer.results.rows() if row.deal not in open_deals}
        assert publishable_games(writer.results) == safe
        plan.hand_out(game := left.pop(), writer)
        writer.add_game(game, short_game("usa", len(game.bots))[1])
    assert len(publishable_games(writer.results)) == plan.schedule.total


SCHEDULES = [(None, "auto"), (13, "never"), (17, "always"), (53, "auto")]


@pytest.mark.parametrize(("budget", "rotate"), SCHEDULES)
def test_only_finished_deals_are_released_through_a_leagues_changes(tmp_path, budget, rotate):
    random, first = Random(1), dict.fromkeys("abcd", "1")
    league = LEAGUE._replace(games=budget, rotate=rotate)
    with ResultsWriter.open(tmp_path) as writer, writer.transaction():
        run(writer, league, first, random)
        run(writer, league, first | {"a": "2"}, random)
        # Another clock has the same deals played again.
        run(writer, league._replace(conditions=Conditions(move=2)), first | {"a": "2"}, random)


@pytest.mark.parametrize(("budget", "rotate"), SCHEDULES)
def test_a_ruling_takes_down_no_replay_of_another_deal(tmp_path, budget, rotate):
    with ResultsWriter.open(tmp_path) as writer, writer.transaction():
        league, results = LEAGUE._replace(games=budget, rotate=rotate), writer.results
        run(writer, league, dict.fromkeys("abcde", "1"), Random(1))
        before = publishable_games(results)
        out = make_ruling(writer, Ruling("disqualify", "Why", "a")).games
        assert publishable_games(results) == before - set(out) != before
        rows = list(results.rows())
        make_ruling(writer, Ruling("annul", "Why", game=rows[0].game))
        assert publishable_games(results) == {row.game for row in rows if row.deal != rows[0].deal}
