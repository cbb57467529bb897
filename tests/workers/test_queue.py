"""Which game a worker gets next."""

from itertools import combinations, cycle, islice

import trio
import trio.testing

from arena.league.game_queue import WINDOW, Backlog
from arena.league.regulars import Regulars
from arena.matches.deals import ScheduledGame


def fixture(number, deal="d", bots=("a", "b")):
    return ScheduledGame(number, f"g{number}", deal, "usa", bots, None)


def backlog(games, most=None):
    made = Backlog(most)
    for number in range(1, games + 1):
        trio.run(made.add, fixture(number))
    return made


def offered(games, host):
    """The ticket that this host would get without waiting, if any."""

    async def ask():
        with trio.move_on_after(1):
            await games.wait(host)
            return games.take(host)

    return trio.run(ask, clock=trio.testing.MockClock(autojump_threshold=0))


def order_of_play(fixtures, regulars):
    games, played = Backlog(None), []

    async def work():
        while True:
            await games.wait(None)
            played.append(games.take(None, regulars).fixture)
            games.settle()

    async def main():
        async with trio.open_nursery() as nursery:
            nursery.start_soon(work)
            for game in fixtures:
                await games.add(game)
            await games.finish()
            nursery.cancel_scope.cancel()

    trio.run(main)
    return played


def launches(played):
    living, count = {}, 0
    for game in played:
        kept = {b: living[b] for b in game.bots if b in living and game.deal not in living[b]}
        count += len(game.bots) - len(kept)
        living = {bot: kept.get(bot, set()) | {game.deal} for bot in game.bots}
    return count


def test_a_game_goes_to_another_host_first_and_back_only_when_none_is_playing():
    games = backlog(3)
    first, _ = offered(games, "sick"), offered(games, "well")
    games.hand_back(first, "sick")
    assert offered(games, "sick").fixture.number == 3
    games.settle()
    assert offered(games, "sick") is None
    games.settle()
    again = offered(games, "sick")
    assert (again.fixture.number, again.failed_on) == (1, ("sick",))


def test_no_more_games_are_out_than_jobs_allows():
    games = backlog(5, most=2)
    assert [bool(offered(games, host)) for host in "abc"] == [True, True, False]
    games.settle()
    assert offered(games, "c").fixture.number == 3


def test_games_are_reordered_only_to_spare_launches_and_each_is_played_once():
    tables = islice(cycle(combinations("abcdef", 4)), 150)
    rotated = [(f"d{deal}", bots) for deal, bots in enumerate(tables) for _ in bots]
    fixtures = [fixture(number, *game) for number, game in enumerate(rotated)]
    assert order_of_play(fixtures, None) == fixtures
    played = order_of_play(fixtures, Regulars())
    assert sorted(played, key=lambda game: game.number) == fixtures
    assert launches(played) < launches(fixtures) / 5


def test_a_game_that_suits_nobody_is_not_put_off_for_ever():
    fixtures = [fixture(number, f"d{number}") for number in range(3 * WINDOW)]
    odd = fixtures[1] = fixture(1, "d1", ("x", "y"))
    assert WINDOW < order_of_play(fixtures, Regulars()).index(odd) <= 2 * WINDOW
