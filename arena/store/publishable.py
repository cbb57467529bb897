"""Which games may be shown to bot authors. A replay gives away the deck of its whole deal."""

from itertools import groupby

from arena.store.reader import Results


def publishable_games(results: Results) -> set[str]:
    """The games that count, and whose deals are known to have no game left to play.

    A schedule numbers each deal's games in one run, and has at most one for each seat. So a deal
    is over if it has a game for each seat, or if no number is missing in its run or beside it.
    A game that is annulled, left unplayed or not reached yet leaves its number missing.
    """
    games = results.numbered_deals()
    settled = {0, *(number for number, *_ in games), results.summary().games + 1}
    released: set[str] = set()
    for (_, players), run in groupby(games, lambda game: game[2:]):
        ids = {number: game for number, game, *_ in run}
        if len(ids) == players or settled.issuperset(range(min(ids) - 1, max(ids) + 2)):
            released.update(ids.values())
    return released
