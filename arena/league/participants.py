"""Who takes part in a league once its bots have been tried, and the schedule that follows."""

from collections.abc import Callable, Collection, Mapping

from arena.bots.find import source_name
from arena.bots.program import Program
from arena.inputs.errors import InputError
from arena.league.spec import Entry, LeagueSpec, largest_table
from arena.schedule import Format, History, Schedule, filler_names


def eligible(
    league: LeagueSpec, barred: Collection[str], notice: Callable[[str], None]
) -> list[Entry]:
    """The entries whose case-folded names are not barred, and the one that fills seats."""
    if out := [entry.name for entry in league.entries if entry.name.casefold() in barred]:
        notice(f"Left out as disqualified: {', '.join(out)}")
    return [entry for entry in (*league.entries, league.fill) if entry and entry.name not in out]


def narrowed(
    league: LeagueSpec, admitted: Collection[str], notice: Callable[[str], None]
) -> LeagueSpec:
    """The league without the other bots, or the table sizes that can then not be filled."""
    entries = tuple(entry for entry in league.entries if entry.name in admitted)
    gauntlet = tuple(name for name in league.gauntlet if name in admitted)
    mend = "Mend or reinstate those listed above, or add others."
    if league.fill is not None and league.fill.name not in admitted:
        raise InputError(
            "the bot under 'fill' was not admitted", "Mend it, or write 'fill: greedy'."
        )
    if not entries or (league.gauntlet and not gauntlet):
        raise InputError(f"no bot{' of the gauntlet' if entries else ''} was admitted", mend)
    most = largest_table(entries, gauntlet)
    players = tuple(count for count in league.players if count <= most or league.fill)
    if not players and _can_deal(league, most):
        players = (most,)
    if not players:
        cause = f"too few bots were admitted to fill a table of {league.players[0]}"
        raise InputError(cause, f"{mend} 'fill: greedy' would seat unranked copies.")
    if players != league.players:
        notice(f"Too few bots are left for tables of more than {players[-1]}.")
    return league._replace(entries=entries, gauntlet=gauntlet, players=players)


def _can_deal(league: LeagueSpec, players: int) -> bool:
    try:
        for map_settings in league.maps.values():
            map_settings.deal(players, map_seed=0, seed=0)
    except ValueError:
        return False
    return True


def fillers(league: LeagueSpec) -> tuple[str, ...]:
    """The names of the unranked copies that the league needs."""
    if league.fill is None:
        return ()
    empty = league.players[-1] - largest_table(league.entries, league.gauntlet)
    return filler_names(source_name(league.fill.source), empty)


def seated(league: LeagueSpec, programs: Mapping[str, Program]) -> dict[str, Program]:
    """Every program that has a seat, by name."""
    found = {entry.name: programs[entry.name] for entry in league.entries}
    if league.fill is not None:
        found |= {name: programs[league.fill.name]._replace(name=name) for name in fillers(league)}
    return found


def plan(
    league: LeagueSpec,
    programs: Mapping[str, Program] | None = None,
    history: History | None = None,
) -> Schedule:
    return Schedule(
        {entry.name: entry.owner for entry in league.entries},
        [Format(name, players) for name in league.maps for players in league.players],
        league.games,
        league.rotate,
        versions={name: program.version for name, program in (programs or {}).items()},
        challengers=league.gauntlet,
        fillers=fillers(league),
        history=history,
    )
