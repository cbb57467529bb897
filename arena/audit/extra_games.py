"""Plays a suspect pair with and without each other, on new deals. Nothing is stored."""

import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from random import Random

from arena.audit.sources import Pair
from arena.league.spec import LeagueSpec
from arena.matches.deals import SECRET_BYTES, make_match
from arena.matches.match import BotId, Match
from arena.ratings import Outcome, Placing
from arena.workers.pool import Pool
from powergrid import Setup


def extra_tables(
    pair: Pair, others: Sequence[str], sizes: Sequence[int], games: int, draw: Random
) -> Iterator[list[str]]:
    """The bots of each game, by seat. A third have both of the pair, and the rest have one."""
    for number in range(games):
        own = (pair, pair[:1], pair[1:])[number % 3]
        table = [*own, *draw.sample(others, sizes[number // 3 % len(sizes)] - len(own))]
        yield draw.sample(table, len(table))


async def play_extra_games(
    pool: Pool,
    bots: Mapping[str, BotId],
    pair: Pair,
    setups: Sequence[Setup],
    league: LeagueSpec,
    games: int,
    on_game: Callable[[], None],
) -> list[Outcome]:
    """Play on the maps of `setups`, with the rest of `bots` in the other seats."""
    draw, outcomes = Random(secret := secrets.token_bytes(SECRET_BYTES)), []

    def matches() -> Iterator[Match]:
        others, sizes = [b for b in bots if b not in pair], [len(s.order) for s in setups]
        for number, table in enumerate(extra_tables(pair, others, sizes, games, draw)):
            like, name = setups[number // 3 % len(setups)], f"extra{number}"
            deal = partial(
                Setup.deal,
                like.map,
                len(table),
                draw.getrandbits(128),
                regions=like.regions,
                round_limit=like.round_limit,
                variants=like.variants,
            )
            seated = tuple(bots[bot] for bot in table)
            match = make_match(secret, name, deal, seated, league.conditions, name)
            yield match._replace(launch=league.launch)

    async def play(match: Match) -> None:
        ranks = (await pool.play(match, lambda _: match)).result.ranks
        names = (bot.name for bot in match.bots)
        outcomes.append(Outcome(match.deal, tuple(map(Placing, names, ranks))))
        on_game()

    await pool.for_each(matches(), play)
    return outcomes
