"""`arena play`."""

import secrets
from collections.abc import Mapping
from pathlib import Path

from arena.bots.find import find_bot_or_address, source_name
from arena.cli import session
from arena.cli.commands.choices import Isolation
from arena.inputs.errors import InputError
from arena.inputs.values import Value
from arena.league.files.maps import read_maps, read_round_limit
from arena.league.spec import LeagueSpec
from arena.matches.deals import single_match
from arena.matches.map_settings import MapSettings
from arena.matches.replay import Replay
from arena.referee.game import play_match
from arena.site.folder import check_page_file
from arena.terminal.console import console
from arena.terminal.narration import Narrator
from powergrid import PLAYER_COUNTS


def play(
    bots: list[str],
    seed: str | None,
    options: Mapping[str, tuple[str, str | None]],
    league_file: str | None,
    isolation: Isolation | None,
    html: Path | None,
) -> None:
    """`options` has, under each key of a league file, the option for it and that option's text."""
    sources, league = list(map(find_bot_or_address, bots)), session.optional_league(league_file)
    if len(bots) not in PLAYER_COUNTS:
        raise InputError(
            f"a game takes 2 to 6 bots, and you named {len(bots)}",
            "Add a rival, such as greedy." if len(bots) < 2 else "For more, use 'arena run'.",
        )
    if any(isinstance(source, str) and sources.count(source) > 1 for source in sources):
        raise InputError(
            "a listening bot can take only one seat", "Start another at its own address."
        )
    if html is not None:
        check_page_file(html)
    fields = {key: Value.option(option, text) for key, (option, text) in options.items() if text}
    map_settings, terms = (
        _map_settings(fields, len(bots), league),
        league.conditions,
    )
    sandbox = session.sandbox_for(isolation, [s for s in sources if isinstance(s, Path)], league)
    chosen = str(secrets.randbelow(1_000_000)) if seed is None else seed
    title = f"Game with --seed {chosen}"

    async def job() -> None:
        async with session.open_builder(sandbox, league) as builder:
            ready = {s: await session.prepare(builder, s) for s in dict.fromkeys(sources)}
            if len({program.name for program in ready.values()}) < len(ready):  # as after copying
                ready |= {
                    s: ready[s]._replace(name=source_name(s)) for s in ready if isinstance(s, Path)
                }
            match = single_match(
                chosen, map_settings, tuple(ready[source].id for source in sources), terms
            )
            names = [bot.name for bot in match.bots]
            narrator = Narrator(console(), console(stderr=True), title, names)
            async with session.open_referee(sandbox, terms.cores) as referee:
                referee.add_programs(ready.values())
                record = await play_match(match, referee, narrator)
        narrator.conclude(record.result, record.rounds)
        narrator.tell_timings(record.timings)
        if html is not None:
            from arena.cli.website import save_game

            replay = Replay(match.setup, record.moves, record.notes)
            save_game(html, title, names, replay, record.faults, private=True)

    session.run_job(job)


def _map_settings(fields: Mapping[str, Value], players: int, league: LeagueSpec) -> MapSettings:
    """One of the league's, as it sets it up, or else one from the options alone."""
    if league.file is not None:
        name = fields["maps"].text() if "maps" in fields else next(iter(league.maps))
        map_settings = league.maps.get(name)
        variants = (
            sorted(word.text() for word in fields["variants"].words())
            if "variants" in fields
            else None
        )
        fits = (
            map_settings
            and variants in (None, sorted(map_settings.variants))
            and players in league.players
        )
        if map_settings and fits and "regions" not in fields:
            return read_round_limit(fields, map_settings)
    map_settings, *others = read_maps(fields, [players], Path()).values()
    if others:
        raise fields["maps"].error("a game has one map", "For several, use 'arena run'.")
    return map_settings
