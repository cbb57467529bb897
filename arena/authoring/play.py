"""Plays one game between an author's bots."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from arena.authoring.session import FoundBot, Session
from arena.inputs.errors import InputError
from arena.inputs.values import Value
from arena.league.files.maps import read_maps, read_round_limit
from arena.league.spec import LeagueSpec
from arena.matches.deals import single_match
from arena.matches.map_settings import MapSettings
from arena.matches.match import Match, MatchResult
from arena.referee.game import Observer, play_match
from powergrid import PLAYER_COUNTS

_O = TypeVar("_O", bound=Observer)


async def play_game(
    bots: Sequence[FoundBot],
    fields: Mapping[str, Value],
    seed: str,
    session: Session,
    observer_for: Callable[[list[str]], _O],
) -> tuple[Match, MatchResult, _O]:
    """Play a game, watched by the observer that `observer_for` makes from the bots' names."""
    if len(bots) not in PLAYER_COUNTS:
        fix = "Add a rival, such as greedy." if len(bots) < 2 else "For more, use 'arena run'."
        raise InputError(f"a game takes 2 to 6 bots, and you named {len(bots)}", fix)
    if any(isinstance(bot, str) and bots.count(bot) > 1 for bot in bots):
        fix = "Start another at its own address."
        raise InputError("a listening bot can take only one seat", fix)
    settings, conditions = _choose_map(fields, len(bots), session.league), session.league.conditions
    async with session.launch(bots, conditions.cores) as (referee, programs):
        match = single_match(seed, settings, tuple(bot.id for bot in programs), conditions)
        observer = observer_for([bot.name for bot in programs])
        return match, await play_match(match, referee, observer), observer


def _choose_map(fields: Mapping[str, Value], players: int, league: LeagueSpec) -> MapSettings:
    """The map as the league sets it up, if the options fit that, or else as they alone do."""
    if league.file is not None:
        name = fields["maps"].text() if "maps" in fields else next(iter(league.maps))
        own, words = league.maps.get(name), fields.get("variants")
        if own and players in league.players and "regions" not in fields:
            variants = [word.text() for word in words.words()] if words else own.variants
            if sorted(variants) == sorted(own.variants):
                return read_round_limit(fields, own)
    settings, *others = read_maps(fields, [players], Path()).values()
    if others:
        raise fields["maps"].error("a game has one map", "For several, use 'arena run'.")
    return settings
