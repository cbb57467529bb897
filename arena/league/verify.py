"""Checks a stored game against the rules."""

from arena.league.deals import game_id
from arena.league.replay import ReplayError
from arena.league.results import Results, StoredGame
from arena.referee.match import forfeits, rank_forfeits_last
from powergrid import RULES_VERSION


def find_flaw(results: Results, game: str) -> str | None:
    """What is wrong with this game, or None if its moves give exactly its stored result."""
    try:
        return _compare(game, results.game(game))
    except ReplayError as error:
        return str(error)


def _compare(game: str, stored: StoredGame) -> str | None:
    if stored.rules_version != RULES_VERSION:
        return f"it was played under rules version {stored.rules_version}, not {RULES_VERSION}"
    setup = stored.replay.setup
    result, rounds = stored.replay.play()
    result = rank_forfeits_last(result, stored.faults)
    if [row.seat for row in stored.rows] != sorted(setup.order):
        return f"it has {len(setup.order)} players, but rows for {len(stored.rows)} seats"
    for row in stored.rows:
        expected = row._replace(
            players=len(setup.order),
            start=setup.order.index(row.seat) + 1,
            rank=result.ranks[row.seat],
            forfeit=int(row.seat in forfeits(stored.faults)),
            powered=result.powered[row.seat],
            money=result.money[row.seat],
            cities=result.cities[row.seat],
            rounds=rounds,
            at_round_limit=int(result.at_round_limit),
        )
        for column, found, right in zip(row._fields, row, expected, strict=True):
            if found != right:
                return f"seat {row.seat} is stored with {column} {found}; the moves give {right}"
    seated = [(row.bot, row.version) for row in stored.rows]
    first = stored.rows[0]
    if (
        game_id(first.deal, first.map, seated, stored.conditions, stored.rules_version)
        != game.partition("-")[0]
    ):
        return "its id does not follow from its deal, its map, its bots and its settings"
    return None
