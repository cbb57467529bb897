"""Plays one game between an author's bots, in which people may have seats too."""

import re
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from arena.authoring.session import FoundBot, Session
from arena.bots.find import is_submission
from arena.inputs.errors import InputError
from arena.inputs.paths import existing_path
from arena.inputs.text import clean_name
from arena.inputs.values import Value
from arena.league.files.history import find_entry
from arena.league.files.maps import read_maps, read_round_limit
from arena.league.spec import LeagueSpec
from arena.matches.deals import single_match
from arena.matches.map_settings import MapSettings
from arena.matches.match import BotId, Match
from arena.referee.referee import Referee
from powergrid import PLAYER_COUNTS

# With only digits after the colon, it is the address of a listening bot.
_PERSON = re.compile(r"human(?::(?![0-9]+$)(.*))?", re.IGNORECASE)


class Person(NamedTuple):
    name: str


def find_player(reference: str, session: Session) -> FoundBot | Person:
    """The person that `human` or `human:NAME` stands for, unless a bot is really called that."""
    if (person := _PERSON.fullmatch(reference)) is not None:
        path = existing_path(reference, Path())
        if not (path and is_submission(path)) and not find_entry(session.league, reference):
            return Person(clean_name(person[1] or "") or "human")
        session.notice(f"Taking the bot called {reference}. To play yourself, write human:NAME")
    return session.find_bot_or_address(reference, "human")


@asynccontextmanager
async def open_match(
    players: Sequence[FoundBot | Person], fields: Mapping[str, Value], seed: str, session: Session
) -> AsyncIterator[tuple[Match, Referee]]:
    """Build the bots and deal their game. Gives the match, and a referee that can seat its bots."""
    if len(players) not in PLAYER_COUNTS:
        fix = "Add a rival, such as greedy." if len(players) < 2 else "For more, use 'arena run'."
        raise InputError(f"a game takes 2 to 6 bots, and you named {len(players)}", fix)
    bots = [player for player in players if not isinstance(player, Person)]
    if any(isinstance(bot, str) and bots.count(bot) > 1 for bot in bots):
        fix = "Start another at its own address."
        raise InputError("a listening bot can take only one seat", fix)
    settings = _choose_map(fields, len(players), session.league)
    conditions = session.league.conditions
    async with session.launch(bots, conditions.cores) as (referee, programs):
        ids = (program.id for program in programs)
        seated = (BotId(p.name, "") if isinstance(p, Person) else next(ids) for p in players)
        yield single_match(seed, settings, tuple(seated), conditions), referee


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
