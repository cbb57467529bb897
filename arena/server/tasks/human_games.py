"""Plays the games that people have begun, and ends those that they have walked away from.

Each game has a worker process of its own, outside both pools, so nothing waits while a person
thinks. Its bots run on the cores of the uploads, and never on the ladder's.
"""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import NoReturn

import trio

from arena.bots.isolation import choose_sandbox
from arena.bots.program import Program
from arena.inputs.errors import InputError
from arena.league.disqualifications import barred_names
from arena.league.participants import eligible
from arena.matches.deals import SECRET_BYTES, single_match
from arena.matches.errors import HostError
from arena.matches.match import BotId
from arena.referee.live_game import Ending
from arena.server.error_log import log_error
from arena.server.served_league import ServedLeague
from arena.server.state import human_games
from arena.server.state.database import Database
from arena.server.state.human_games import HumanGame, StoredLiveGame
from arena.server.tasks.human_referee import referee_human_game
from arena.workers.local import LocalPool
from arena.workers.process import WorkerProcess

POLL_SECONDS = 0.3


async def host_human_games(served: ServedLeague, db: Database, pool: LocalPool) -> None:
    human_games.end_all(db, Ending.FAILURE)  # Any are from before this task failed.
    async with trio.open_nursery() as nursery:
        while True:
            human_games.end_overdue(db)
            while game := human_games.take(db):
                nursery.start_soon(_host, served, StoredLiveGame(db, game.id), game, pool)
            await trio.sleep(POLL_SECONDS)


async def _host(
    served: ServedLeague, live: StoredLiveGame, game: HumanGame, pool: LocalPool
) -> None:
    async def play() -> None:
        try:
            await _play(served, game, pool)
        except Exception as error:  # One game's failure must not end the others.
            log_error(served, f"Person's game {game.id}", error)
            live.end(Ending.NO_BOT if isinstance(error, InputError) else Ending.FAILURE)

    async with trio.open_nursery() as nursery:
        nursery.start_soon(play)
        while live.ending() is None:  # noqa: ASYNC110 - Another process may end it.
            await trio.sleep(POLL_SECONDS)
        nursery.cancel_scope.cancel()  # This also stops a build, or a bot that is thinking.


async def _play(served: ServedLeague, game: HumanGame, pool: LocalPool) -> None:
    league = served.spec
    async with _rivals(served, game, pool) as programs:
        bots = [program.id for program in programs]
        bots.insert(game.seat, BotId(game.names[game.seat], ""))
        seed = secrets.token_hex(SECRET_BYTES)  # No other game has this deal.
        match = single_match(seed, league.maps[game.map], tuple(bots), league.conditions)
        sharing = pool.workers[game.id % len(pool.workers)]
        worker = WorkerProcess(sharing.sandbox, sharing.cores, {bot.id: bot for bot in programs})
        try:
            await worker.do(partial(referee_human_game, served.folder, game, match), _never_again)
        finally:
            await worker.close()


def _never_again(error: HostError) -> NoReturn:
    """A worker would play a void game again, but the person has seen part of its deck."""
    raise error


@asynccontextmanager
async def _rivals(
    served: ServedLeague, game: HumanGame, pool: LocalPool
) -> AsyncIterator[list[Program]]:
    """The rivals' present versions. While the pool lists them, their builds are not deleted."""
    league, programs = served.present(), list[Program]()
    sources = {e.name: e.bot for e in eligible(league, barred_names(league.rulings, None))}
    try:
        for name in game.rivals:
            if name not in sources:
                raise InputError(f"{name} has left the league", "")
            if pool.workers[0].sandbox is None:  # This refuses a bot that needs the sandbox.
                choose_sandbox(league.conditions.isolation, [sources[name].path])
            program = await pool.builder.prepare(sources[name], f"{name}@game{game.id}")
            programs.append(pool.programs.setdefault(program.id, program))
        yield programs
    finally:
        for program in programs:
            pool.release(program.id)
