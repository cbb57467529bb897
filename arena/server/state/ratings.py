"""Each bot's rating on the ladder over time."""

import time
from collections.abc import Iterable, Mapping

from arena.server.state.database import Database, transaction
from arena.site.career import RatingPoint
from arena.standings.rows import Standing

STEP_GAMES = 10
"""A version keeps one point for every so many games, which is its latest rating among them."""


def add(db: Database, standings: Iterable[Standing], versions: Mapping[str, str]) -> None:
    query = """INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET time = iif(games = excluded.games, time, excluded.time),
            games = excluded.games, elo = excluded.elo, low = excluded.low, high = excluded.high"""
    now = time.time()
    with transaction(db):
        for row in standings:
            key = row.bot, versions[row.bot], row.games // STEP_GAMES
            db.execute(query, (*key, now, row.games, row.elo, row.low, row.high))


def of_bot(db: Database, bot: str) -> list[RatingPoint]:
    query = f"SELECT {', '.join(RatingPoint._fields)} FROM ratings WHERE bot = ? ORDER BY time"
    return list(map(RatingPoint._make, db.execute(query, (bot,))))
