"""No replay is released while a real schedule has a game of its deal left."""

from random import Random

import pytest
import trio

from arena.bots.program import Program
from arena.matches.conditions import Conditions
from arena.matches.deals import fixtures
from arena.matches.map_settings import MapSettings
from arena.schedule import Format, Schedule
from arena.store.publishable import publishable_games
from arena.store.reader import LeagueSummary
from arena.store.writer import ResultsWriter, writing
from powergrid import Map
from tests.site.cup import short_game

MAPS_BY_ID = {"usa": MapSettings("usa", Map.load("usa"))}


def run(writer, versions, budget, rotate, conditions, random):
    """Schedules as a league does, and plays in any order. Checks after every game."""
    formats = [Format("usa", 2), Format("usa", 3)]
    owners, history = dict.fromkeys(versions), writer.results.history()
    schedule = Schedule(owners, formats, budget, rotate, versions=versions, history=history)
    programs = {bot: Program(bot, v, "", "grpc", None, None) for bot, v in versions.items()}
    games = list(fixtures(schedule, MAPS_BY_ID, programs, conditions, b"secret"))
    settings = {"history": schedule.history.to_json(), "file": "cup.yaml"}
    trio.run(writer.begin, LeagueSummary("Cup", schedule.total, {}), games, settings)
    left = [game for game in games if not writer.results.has(game.game)]
    random.shuffle(left)
    assert left
    while left:
        open_deals = {game.deal for game in left}
        safe = {game.game for game in games if game.deal not in open_deals}
        assert publishable_games(writer.results) <= safe
        game = left.pop()
        writer.add(game, short_game("usa", len(game.match.programs))[1])
    assert publishable_games(writer.results) == {game.game for game in games}


@pytest.mark.parametrize(
    ("budget", "rotate"), [(None, "auto"), (13, "never"), (17, "always"), (53, "auto")]
)
def test_only_finished_deals_are_released_through_a_leagues_changes(tmp_path, budget, rotate):
    random, first = Random(1), dict.fromkeys("abcd", "1")
    with writing(tmp_path) as database:
        database.execute("PRAGMA synchronous = OFF")
        writer = ResultsWriter(database, tmp_path)
        run(writer, first, budget, rotate, Conditions(), random)
        run(writer, first | {"a": "2"}, budget, rotate, Conditions(), random)
        # Another clock has the same deals played again.
        run(writer, first | {"a": "2"}, budget, rotate, Conditions(move=2), random)
