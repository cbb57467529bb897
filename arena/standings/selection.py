"""Picks the games and the bot that a reader asks for."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from arena.inputs.errors import InputError, quoted, suggest
from arena.inputs.text import clean_name
from arena.standings.games import Games
from arena.store.reader import LeagueSummary


class Scope(NamedTuple):
    """Which games to report on, and how."""

    map: str | None = None
    players: int | None = None
    prior: bool = True
    pin: tuple[str, float] | None = None
    """A pin to use instead of the league's. It is an error if this one's bot did not play."""
    bot: str | None = None
    """The bot whose page to show, with only its rows. The ratings are still the whole field's."""
    stage: str | None = None


def find_bot(name: str, played: Iterable[str], summary: LeagueSummary) -> str:
    """The name of the bot that is meant, whether it was typed in upper or lower case."""
    bots = {bot.casefold(): bot for bot in played}
    name = clean_name(name)
    if name.casefold() in bots:
        return bots[name.casefold()]
    if name in summary.not_admitted:
        raise InputError(f"{quoted(name)} was not admitted", summary.not_admitted[name])
    fix = suggest(name, bots.values(), "bots that played") if bots else "No game is finished yet."
    raise InputError(f"no bot called {quoted(name)} played in these games", fix)


def select(games: Games, scope: Scope, summary: LeagueSummary) -> Games:
    if scope.stage is not None:
        names = [stage.name.casefold() for stage in summary.stages]
        if (wanted := clean_name(scope.stage).casefold()) not in names:
            fix = suggest(wanted, names, "stages") if names else "This league has no stages."
            raise InputError(f"there is no stage {quoted(scope.stage)}", fix)
        games = games.select(np.equal(games.stage, names.index(wanted)))
    if scope.map is not None and len(games.id):
        maps = list(filter(None, games.maps_played()))
        if scope.map not in maps:
            fix = suggest(scope.map, maps, "maps played") if maps else "Add a 'map' column."
            raise InputError(f"no game was played on the map {quoted(scope.map)}", fix)
        games = games.select(games.on_map(scope.map))
    if scope.players is not None and len(games.id):
        if scope.players not in games.sizes():
            fix = f"The table sizes are {', '.join(map(str, games.sizes()))}."
            raise InputError(f"no game had {scope.players} players", fix)
        games = games.select(np.equal(games.finishes.size, scope.players))
    return games


def games_with(bots: Iterable[str], games: Games, summary: LeagueSummary) -> Games:
    """The games in which all these bots played. A name also covers its retired versions."""
    names = games.finishes.names
    plain = [name.rpartition("@")[0] or name if summary.placing else name for name in names]
    for typed in bots:
        bot = find_bot(typed, {*names, *plain}, summary)
        is_bot = np.array([bot in pair for pair in zip(names, plain, strict=True)])
        played = set(games.id.repeat(games.finishes.size)[is_bot[games.finishes.bot]])
        games = games.select(np.array([game in played for game in games.id], dtype=bool))
    return games
