"""Which game a worker gets next."""

from itertools import combinations, cycle, islice
from types import SimpleNamespace

import trio
import trio.testing

from arena.workers.dispatcher import WINDOW, Dispatcher


def worker(host=None):
    return SimpleNamespace(host=host, idle={}, ready=True)


class Games:
    """Numbered games that hold their workers until the test ends them."""

    def __init__(self, nursery, hosts, most=None):
        self._nursery, self._dispatcher, self._ends = nursery, Dispatcher(most), {}
        self.hosts = {}
        for host in hosts:
            self._dispatcher.add(worker(host))

    async def add(self, number, failed_on=()):
        async def play():
            async with self._dispatcher.worker(("a", "b"), "d", failed_on) as taken:
                self.hosts[number], self._ends[number] = taken.host, trio.Event()
                await self._ends[number].wait()
                del self.hosts[number]

        self._nursery.start_soon(play)
        await trio.testing.wait_all_tasks_blocked()

    async def end(self, number):
        self._ends[number].set()
        await trio.testing.wait_all_tasks_blocked()


def with_games(test, hosts, most=None):
    async def main():
        async with trio.open_nursery() as nursery:
            await test(Games(nursery, hosts, most))
            nursery.cancel_scope.cancel()

    trio.run(main)


def order_of_play(games, *, reuse):
    """Each game is its number, its deal and its bots. One worker plays them all."""
    dispatcher, played = Dispatcher(), []
    dispatcher.add(worker())

    async def play(game, task_status):
        _, deal, bots = game
        task_status.started()
        async with dispatcher.worker(bots, deal) as taken:
            await trio.sleep(1)
            played.append(game)
            taken.idle = after(taken.idle, game) if reuse else {}

    async def main():
        async with trio.open_nursery() as nursery:
            for game in games:
                await dispatcher.wait_for_room()
                await nursery.start(play, game)

    trio.run(main, clock=trio.testing.MockClock(autojump_threshold=0))
    return played


def after(idle, game):
    _, deal, bots = game
    return {bot: {deal} | (idle[bot] if deal not in idle.get(bot, deal) else set()) for bot in bots}


def launches(played):
    idle, count = {}, 0
    for game in played:
        idle = after(idle, game)
        count += sum(len(deals) == 1 for deals in idle.values())
    return count


def test_a_game_goes_to_another_host_first_and_back_only_when_none_is_playing():
    async def test(games):
        await games.add(2)
        await games.add(1, failed_on=("sick",))
        await games.add(3)
        assert games.hosts == {2: "well", 3: "sick"}
        await games.end(3)
        assert games.hosts == {2: "well"}
        await games.end(2)
        assert games.hosts == {1: "well"}
        await games.add(4, failed_on=("sick", "well"))
        assert games.hosts == {1: "well"}
        await games.end(1)
        assert list(games.hosts) == [4]

    with_games(test, ["well", "sick"])


def test_no_more_games_are_out_than_jobs_allows():
    async def test(games):
        for number in range(1, 6):
            await games.add(number)
        assert list(games.hosts) == [1, 2]
        await games.end(1)
        assert list(games.hosts) == [2, 3]

    with_games(test, "abc", most=2)


def test_games_are_reordered_only_to_spare_launches_and_each_is_played_once():
    tables = islice(cycle(combinations("abcdef", 4)), 150)
    rotated = [(f"d{deal}", bots) for deal, bots in enumerate(tables) for _ in bots]
    games = [(number, *game) for number, game in enumerate(rotated)]
    assert order_of_play(games, reuse=False) == games
    played = order_of_play(games, reuse=True)
    assert sorted(played) == games
    assert launches(played) < launches(games) / 5


def test_a_game_that_suits_nobody_is_not_put_off_for_ever():
    games = [(number, f"d{number}", ("a", "b")) for number in range(3 * WINDOW)]
    odd = games[1] = (1, "d1", ("x", "y"))
    assert WINDOW < order_of_play(games, reuse=True).index(odd) <= 2 * WINDOW + 1
