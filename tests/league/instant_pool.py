"""A pool whose workers answer in mock time with a recorded game, and a league to play on it."""

from pathlib import Path
from unittest.mock import patch

import trio
import trio.testing

from arena.league.competition import Competition
from arena.league.spec import Entry, LeagueSpec
from arena.matches.map_settings import MapSettings
from arena.matches.match import BotId, Cause, Fault, Timing
from arena.workers.pool import Admission, Pool, Refusal
from powergrid import Map
from tests.site.cup import short_game

GAME_SECONDS, BUILD_SECONDS = 10, 25


def entry(name, version="v1"):
    """The name of its source is its version. The version 'broken' is refused, and 'hangs' hangs."""
    return Entry(name, Path("/bots", name, version))


def league(bots, **settings):
    maps = {"usa": MapSettings("usa", Map.load("usa"))}
    usual = LeagueSpec("Cup", tuple(map(entry, bots)), maps=maps, players=(2,), seed="1")
    return usual._replace(**settings)


class InstantPool(Pool):
    def __init__(self, workers=2, ranks=None):
        """`ranks` may give the result of each match."""
        super().__init__(None)
        self.ranks = ranks
        self.bots, self.begun, self.ended = set(), [], []
        for _ in range(workers):
            self.dispatcher.add(_Worker(self))

    async def admit(self, sources, proven=frozenset):
        await trio.sleep(BUILD_SECONDS)
        versions = {name: source.path.name for name, source in sources.items()}
        bots = {name: BotId(name, v) for name, v in versions.items() if v != "broken"}
        self.bots.update(bots.values())
        return Admission(bots, {name: Refusal("Broken.") for name in sources.keys() - bots.keys()})

    def release(self, bot):
        self.bots.remove(bot)


class _Worker:
    host, ready = None, True

    def __init__(self, pool):
        self._pool, self.idle = pool, {}

    async def do(self, job, on_void=None):
        await trio.lowlevel.checkpoint()
        (match,) = job.args
        assert {bot.version for bot in match.bots} <= {bot.version for bot in self._pool.bots}
        self._pool.begun.append(match)
        await trio.sleep(GAME_SECONDS)
        self._pool.ended.append(match)
        hung = [seat for seat, bot in enumerate(match.bots) if bot.version == "hangs"]
        faults = tuple(Fault(seat, 0, Cause.NO_START, "", True, "") for seat in hung)
        record = short_game("usa", len(match.bots))[1]
        timings = (Timing(0, 0, 0, 0),) * len(match.bots)
        if self._pool.ranks is not None:
            record = record._replace(result=record.result._replace(ranks=self._pool.ranks(match)))
        return record._replace(faults=faults, timings=timings)


def play(folder, spec, meanwhile=None, *, stop=False, until_done=True, workers=2, ranks=None):
    """Runs a league, with `meanwhile` beside it. Returns the pool, with the events that it saw."""
    pool = InstantPool(workers, ranks)
    pool.events = []

    async def beside(competition, scope):
        await trio.sleep(BUILD_SECONDS + 0.5)
        await meanwhile(competition, pool)
        if stop or not until_done:
            scope.cancel()

    async def main():
        with Competition.open(folder, spec, pool.events.append) as competition:
            async with trio.open_nursery() as nursery:
                if meanwhile:
                    nursery.start_soon(beside, competition, nursery.cancel_scope)
                await competition.run(pool, until_done=until_done)

    async def in_this_thread(function, **_):
        return function()

    with patch("trio.to_thread.run_sync", in_this_thread):  # Mock time would not wait for a thread.
        trio.run(main, clock=trio.testing.MockClock(autojump_threshold=0))
    return pool
