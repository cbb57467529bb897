"""Who takes part in a league, once rulings and admission have left some bots out."""

from collections.abc import Callable, Collection, Mapping

from arena.bots.find import is_shipped, source_name
from arena.inputs.errors import InputError
from arena.league.spec import USUAL_TABLE, Entry, LeagueSpec, largest_table
from arena.matches.match import BotId
from arena.schedule import filler_names
from arena.store.events import BotsBarred, FilesPassedOver, LeagueEvent, SeedExposed, TablesShrunk
from powergrid import PLAYER_COUNTS


def eligible(league: LeagueSpec, barred: Collection[str]) -> list[Entry]:
    """The entries whose case-folded names are not barred, and the one that fills seats."""
    entries = [entry for entry in league.entries if entry.name.casefold() not in barred]
    return [*entries, league.fill] if league.fill else entries


def warn_of_entries(
    league: LeagueSpec, barred: Collection[str], emit: Callable[[LeagueEvent], None]
) -> None:
    if out := [entry.name for entry in league.entries if entry.name.casefold() in barred]:
        emit(BotsBarred(out))
    if league.passed_over:
        emit(FilesPassedOver(list(league.passed_over)))
    if league.seed is not None and not all(is_shipped(entry.source) for entry in league.entries):
        emit(SeedExposed())


def without_others(
    league: LeagueSpec, admitted: Collection[str], emit: Callable[[LeagueEvent], None]
) -> LeagueSpec:
    """The league with only these bots, and only the table sizes that they can fill.

    Raises `InputError` if they cannot play at all.
    """
    entries = tuple(entry for entry in league.entries if entry.name in admitted)
    gauntlet = tuple(name for name in league.gauntlet if name in admitted)
    fix = "Fix or reinstate those listed above, or add others."
    if league.fill is not None and league.fill.name not in admitted:
        raise InputError(
            "the bot under 'fill' was not admitted", "Fix it, or write 'fill: greedy'."
        )
    if not entries or (league.gauntlet and not gauntlet):
        raise InputError(f"no bot{' of the gauntlet' if entries else ''} was admitted", fix)
    wanted, most = league.players, largest_table(entries, gauntlet)
    if (
        league.players_follow_field
        and not league.fill
        and _can_deal(league, min(most, USUAL_TABLE))
    ):
        wanted = max(wanted, (min(most, USUAL_TABLE),))  # Bots have joined since it was read.
    players = tuple(count for count in wanted if count <= most or league.fill)
    if not players and _can_deal(league, most):
        players = (most,)
    if not players:
        cause = f"too few bots were admitted to fill a table of {wanted[0]}"
        raise InputError(cause, f"{fix} 'fill: greedy' would seat unranked copies.")
    if players != wanted:
        emit(TablesShrunk(players[-1]))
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


def seated(league: LeagueSpec, admitted: Mapping[str, BotId]) -> dict[str, BotId]:
    """Every bot that may have a seat, with as many unranked copies as any table needs, by name."""
    bots = {entry.name: admitted[entry.name] for entry in league.entries}
    if league.fill is not None:
        copies = filler_names(source_name(league.fill.source), max(PLAYER_COUNTS) - 1)
        bots |= {name: BotId(name, admitted[league.fill.name].version) for name in copies}
    return bots
