"""A ladder, played in mock time."""

from collections import Counter

import pytest
import trio

from arena.league.ladder import as_ladder
from arena.league.server_settings import ServerSettings
from arena.schedule import Format, LadderPairing, Table, retired_name
from arena.schedule.ladder import PLACING_GAMES, PRIORITY_GAMES
from arena.schedule.settings import ScheduleSettings
from arena.standings.games import stored_games
from arena.standings.report import Report
from arena.standings.selection import Scope
from arena.store.publishable import publishable_games
from arena.store.reader import Results
from arena.store.rulings import Ruling
from tests.league.instant_pool import BUILD_SECONDS, GAME_SECONDS, entry, league, play


def ladder(bots, games=6, **settings):
    return as_ladder(league(bots, server=ServerSettings(ladder_games=games), **settings))


def report(folder):
    with Results.open(folder) as results:
        return Report(stored_games(results), results.summary(), Scope(), results)


def games_by_bot(folder):
    return {row.bot: row.games for row in report(folder).field}


def names(match):
    return [bot.name for bot in match.bots]


def test_a_ladder_rests_when_every_bot_has_its_games(tmp_path):
    pool = play(tmp_path, ladder("abcde"))
    games = games_by_bot(tmp_path)
    assert (min(games.values()), len(games)) == (6, 5)
    assert len({match.deal for match in pool.ended}) == len(pool.ended) <= 20
    with Results.open(tmp_path) as results:
        assert len(publishable_games(results)) == len(pool.ended)
    assert play(tmp_path, ladder("abcde")).begun == []


def test_a_stopped_ladder_keeps_its_games_and_plays_the_rest(tmp_path):
    async def wait(*_):
        await trio.sleep(3 * GAME_SECONDS)

    first = play(tmp_path, ladder("abcde"), wait, stop=True)
    assert sum(games_by_bot(tmp_path).values()) == 2 * len(first.ended) == 12
    second = play(tmp_path, ladder("abcde"))
    assert sum(games_by_bot(tmp_path).values()) == 2 * len(first.ended + second.ended)
    assert min(games_by_bot(tmp_path).values()) == 6


def test_a_newcomer_has_every_game_until_it_is_placed(tmp_path):
    async def enter(competition, pool):
        await trio.sleep(80 * GAME_SECONDS)
        assert min(Counter(n for m in pool.ended for n in names(m)).values()) > PLACING_GAMES
        competition.enter(entry("new"))
        await trio.sleep(BUILD_SECONDS + 100 * GAME_SECONDS)

    pool = play(tmp_path, ladder("abc", games=400), enter, stop=True)
    has_it = ["new" in names(match) for match in pool.begun]
    first = has_it.index(True)
    assert all(has_it[first : first + PLACING_GAMES])
    assert sum(has_it[-40:]) < 30  # It has caught up with the others, and has its share of half.


def test_a_rating_is_provisional_until_its_version_is_placed(tmp_path):
    async def wait(*_):
        await trio.sleep(GAME_SECONDS)

    play(tmp_path, ladder("ab"), wait, stop=True)
    assert sorted(report(tmp_path).provisional) == ["a", "b"]
    play(tmp_path, ladder("ab"))
    assert report(tmp_path).provisional == []


def test_games_against_a_retired_version_still_count_for_its_rivals(tmp_path):
    play(tmp_path, first := ladder("ab"))
    play(tmp_path, first._replace(entries=(entry("a", "v2"), entry("b"))))
    assert games_by_bot(tmp_path) == {"a": 6, "b": 12}
    assert report(tmp_path).unranked == ["a@v1"]

    assert play(tmp_path, first).begun == []  # The earlier version gets its own games back.
    assert games_by_bot(tmp_path) == {"a": 6, "b": 12}
    assert report(tmp_path).unranked == ["a@v2"]


def test_a_disqualified_bot_takes_the_games_of_all_its_versions_with_it(tmp_path):
    async def disqualify(competition, _):
        competition.rule(Ruling("disqualify", "It cheats", "a"))

    play(tmp_path, first := ladder("abc"))
    play(tmp_path, first._replace(entries=(entry("a", "v2"), *first.entries[1:])), disqualify)
    assert games_by_bot(tmp_path) == {"b": 6, "c": 6}
    assert report(tmp_path).unranked == []


def test_an_annulled_game_is_replaced_by_one_on_a_new_deal(tmp_path):
    before = play(tmp_path, ladder("ab")).ended

    async def annul(competition, _):
        competition.rule(Ruling("annul", "A power cut", game=before[0].id))
        await trio.sleep(2 * GAME_SECONDS)

    (added,) = play(tmp_path, ladder("ab"), annul, until_done=False).ended
    assert added.deal not in {match.deal for match in before}
    assert games_by_bot(tmp_path) == {"a": 6, "b": 6}


def test_a_ladder_waits_for_its_second_bot(tmp_path):
    async def enter(competition, _):
        assert competition.activity == "stalled"
        competition.enter(entry("b"))
        await trio.sleep(BUILD_SECONDS + 4 * GAME_SECONDS)
        assert competition.activity == "done"

    play(tmp_path, ladder("a"), enter, until_done=False)
    assert games_by_bot(tmp_path) == {"a": 6, "b": 6}


def test_a_pause_holds_back_the_next_games(tmp_path):
    async def pause(_, pool):
        pool.dispatcher.pause(True)
        await trio.sleep(10 * GAME_SECONDS)
        assert len(pool.begun) == len(pool.ended) == 2
        pool.dispatcher.pause(False)

    assert len(play(tmp_path, ladder("ab"), pause).ended) == 6


@pytest.mark.parametrize("between", [5, 50])
def test_uploading_often_gets_a_team_no_more_than_its_share(between):
    """The others still need games, and one team uploads after every few games."""
    bots, tables = [f"bot{n}" for n in range(20)], []
    settings = ScheduleSettings(dict.fromkeys(bots), {}, (Format("usa", 4),), 230, "", (), ())
    tables += [Table("usa", tuple(bots[n % 5 * 4 :][:4]), n, 1) for n in range(5 * PLACING_GAMES)]
    for upload in range(500 // between):
        old = retired_name("bot0", f"v{upload}")
        tables = [t._replace(bots=tuple(old if b == "bot0" else b for b in t.bots)) for t in tables]
        tables += list(LadderPairing(settings, upload, tables).missing())[:between]
    seats = Counter(bot.partition("@")[0] for table in tables[-500:] for bot in table.bots)
    usual = 500 * 4 / len(bots)
    assert seats["bot0"] <= PRIORITY_GAMES - PLACING_GAMES + usual
    assert min(seats.values()) >= 0.8 * usual
