"""Makes a league into a ladder, and finds which of a ladder's stored deals still count."""

from collections.abc import Collection, Container, Mapping, Sequence

from arena.league.spec import LeagueSpec
from arena.matches.deals import Deal
from arena.matches.match import BotId
from arena.schedule import LadderPairing, Revision, Table, retired_name


def as_ladder(league: LeagueSpec) -> LeagueSpec:
    """The league's ladder. It has a secret of its own, so it shares no deal with the finals."""
    games = league.server.ladder_games
    return league._replace(pairing=LadderPairing, games=games, stages=(), gauntlet=(), seed=None)


def ladder_history(
    history: Sequence[Revision],
    deals: Sequence[Deal],
    *,
    bots: Mapping[str, BotId],
    barred: Collection[str],
    settings: Mapping[str, str],
    stored: Container[str],
    annulled: Container[str],
) -> tuple[list[Revision], list[Deal]]:
    """The history with only the tables that count, and each retired version under its own name.

    A played game counts unless it has a disqualified bot, or other `settings` than its map has
    now. An annulled game is not played again, since its replay has been shown.
    """
    retired = [
        {
            bot: retired_name(bot, version)
            for bot, version in revision.settings.versions.items()
            if bot not in bots or bots[bot].version != version
        }
        for revision in history
    ]
    names = {bot for revision in history for bot in revision.settings.versions}
    out = {bot for bot in names if bot.casefold() in barred}
    tables: list[list[Table]] = [[] for _ in history]
    renamed = list(deals)
    for index, deal in enumerate(deals):
        table, gone, (game,) = deal.table, retired[deal.revision], deal.games
        seated = tuple([gone.get(bot, bot) for bot in table.bots])
        playable = seated == table.bots and game not in annulled
        same_settings = settings.get(table.map) == deal.settings
        if (game in stored or playable) and same_settings and out.isdisjoint(table.bots):
            table = Table(table.map, seated, table.cycle, table.games)
            renamed[index] = Deal(deal.key, deal.revision, table, *deal[3:])
            tables[deal.revision].append(table)
    return [old._replace(tables=own) for old, own in zip(history, tables, strict=True)], renamed
