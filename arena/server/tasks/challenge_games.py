"""Plays the challenges, one at a time. Their results folder is never rated."""

import secrets
from dataclasses import replace

import trio

from arena.inputs.errors import InputError
from arena.league.disqualifications import barred_names
from arena.league.participants import eligible
from arena.league.plan import relative_path
from arena.matches.deals import SECRET_BYTES, Dealer
from arena.matches.errors import HostError
from arena.matches.match import BotId
from arena.schedule import Table
from arena.server.error_log import log_error
from arena.server.served_league import Part, ServedLeague
from arena.server.state import challenges, status
from arena.server.state.challenges import Challenge
from arena.server.state.database import Database
from arena.store.reader import LeagueSummary
from arena.store.writer import ResultsWriter
from arena.workers.pool import Pool

POLL_SECONDS = 0.5


async def play_challenges(served: ServedLeague, db: Database, pool: Pool) -> None:
    with ResultsWriter.open(served.results(Part.CHALLENGES)) as writer:
        while True:
            await trio.sleep(POLL_SECONDS)
            for challenge in () if status.read(db).paused else challenges.queue(db)[:1]:
                game = failure = None
                try:
                    game = await _play(served, challenge, pool, writer)
                except InputError as error:
                    failure = error.cause
                except HostError as error:
                    log_error(served, f"Challenge {challenge.id}", error)
                    failure = "the server failed to play it"
                challenges.conclude(db, challenge, game, failure)


async def _play(
    served: ServedLeague, challenge: Challenge, pool: Pool, writer: ResultsWriter
) -> str:
    """Play and store a challenge's game with each bot's present version, and return its id."""
    league, results = served.present(), writer.results
    sources = {e.name: e.bot for e in eligible(league, barred_names(league.rulings, None))}
    if gone := [bot for bot in challenge.bots if bot not in sources]:
        raise InputError(f"{gone[0]} has left the league", "")
    if challenge.map not in league.maps:
        raise InputError(f"the league no longer has the map {challenge.map}", "")
    # Under names of their own, the bots stay when the ladder lets go of the same versions.
    labels = {bot: f"{bot}@challenge" for bot in challenge.bots}
    admitted, _ = await pool.admit({labels[bot]: sources[bot] for bot in labels})
    try:
        if refused := [bot for bot in labels if labels[bot] not in admitted]:
            raise InputError(f"{refused[0]} did not build or start", "")
        bots = {bot: BotId(bot, admitted[label].version) for bot, label in labels.items()}
        secret = results.secret() or secrets.token_bytes(SECRET_BYTES)
        order = tuple(secrets.SystemRandom().sample(challenge.bots, len(bots)))
        table = Table(challenge.map, order, secrets.randbits(48), 1)
        (game,) = Dealer(secret, league.maps, bots, league.conditions).games(table, challenge.id)
        seated = tuple(admitted[labels[bot.name]] for bot in game.bots)
        match = game.match._replace(bots=seated)
        played = await pool.play(replace(game, bots=seated), lambda _: match, urgent=True)
    finally:
        for bot in admitted.values():
            pool.release(bot)
    with writer.transaction():
        summary = LeagueSummary(f"{league.name}: challenges", challenge.id, {})
        writer.set_league(summary, relative_path(league.file, results.folder), secret, ())
        writer.add_game(game, played)
    return game.id
