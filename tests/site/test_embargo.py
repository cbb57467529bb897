"""No replay is released while a real schedule has a game of its deal left."""

from random import Random

import pytest
import trio

from arena.bots.program import Program
from arena.matches.conditions import Conditions
from arena.matches.deals import fixtures
from arena.matches.map_settings import Venue
from arena.schedule import Format, Schedule
from arena.store.publishable import released_games
from arena.store.reader import Season
from arena.store.writer import Recorder, writing
from powergrid import Map
from tests.site.cup import short_game

VENUES = {"usa": Venue("usa", Map.load("usa"))}


def run(recorder, versions, budget, rotate, conditions, random):
    """Schedules as a league does, and plays in any order. Checks after every game."""
    formats = [Format("usa", 2), Format("usa", 3)]
    owners, history = dict.fromkeys(versions), recorder.results.history()
    schedule = Schedule(owners, formats, budget, rotate, versions=versions, history=history)
    programs = {bot: Program(bot, v, "", "grpc", None, None) for bot, v in versions.items()}
    games = list(fixtures(schedule, VENUES, programs, conditions, b"secret"))
    settings = {"history": schedule.history.to_json(), "file": "cup.yaml"}
    trio.run(recorder.begin, Season("Cup", schedule.total, {}), games, settings)
    left = [game for game in games if not recorder.results.has(game.game)]
    random.shuffle(left)
    assert left
    while left:
        open_deals = {game.deal for game in left}
        safe = {game.game for game in games if game.deal not in open_deals}
        assert released_games(recorder.results) <= safe
        game = left.pop()
        recorder.add(game, short_game("usa", len(game.match.programs))[1])
    assert released_games(recorder.results) == {game.game for game in games}


@pytest.mark.parametrize(
    ("budget", "rotate"), [(None, "auto"), (13, "never"), (17, "always"), (53, "auto")]
)
def test_only_finished_deals_are_released_through_a_leagues_changes(tmp_path, budget, rotate):
    random, first = Random(1), dict.fromkeys("abcd", "1")
    with writing(tmp_path) as database:
        database.execute("PRAGMA synchronous = OFF")
        recorder = Recorder(database, tmp_path)
        run(recorder, first, budget, rotate, Conditions(), random)
        run(recorder, first | {"a": "2"}, budget, rotate, Conditions(), random)
        # Another clock has the same deals played again.
        run(recorder, first | {"a": "2"}, budget, rotate, Conditions(move=2), random)
