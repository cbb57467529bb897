"""The bots and the maps that can be chosen for an unrated game."""

from collections.abc import Collection

from arena.inputs.errors import quoted
from arena.league.disqualifications import barred_names
from arena.server.refusals import RefusedError, conflict
from arena.server.web.visits import Visit
from powergrid import PLAYER_COUNTS


def playing_bots(visit: Visit) -> list[str]:
    league = visit.served.present()
    barred = barred_names(league.rulings, None)
    return sorted(
        (e.name for e in league.entries if e.name.casefold() not in barred), key=str.lower
    )


def refuse_table(visit: Visit, bots: Collection[str], players: int, map_id: str) -> None:
    """Raise `RefusedError` unless these bots can be in a game of this size on this map."""
    if absent := sorted({*bots} - {*playing_bots(visit)}):
        raise conflict(f"{quoted(absent[0])} has no bot in the league", "Only bots can play.")
    if players not in PLAYER_COUNTS:
        raise RefusedError("a game needs 1 to 5 rivals", "Choose that many.")
    try:
        visit.served.spec.maps[map_id].deal(players, map_seed=0, seed=0)
    except (KeyError, ValueError):
        cause = f"the league has no map {quoted(map_id)} for {players} players"
        raise RefusedError(cause, "Choose another map, or other rivals.") from None
