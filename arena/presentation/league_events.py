"""The events of a league, in plain words."""

from arena.inputs.text import counted
from arena.store import events
from arena.store.events import LeagueEvent


def describe(event: LeagueEvent) -> str | None:
    """What an organiser is told of an event, or None if it is routine."""
    match event:
        case events.Notice(text):
            return text
        case events.FilesPassedOver(files):
            names = ", ".join(files)
            return (
                f"Warning: a bot is a folder, a zip or a tar.gz, so these are not entered: {names}"
            )
        case events.SeedExposed():
            return "Warning: a bot that guesses the league's seed can work out the deck."
        case events.BotsBarred(bots):
            return f"Left out as disqualified: {', '.join(bots)}"
        case events.AdmissionStarted(bots):
            return f"Building and starting {counted(len(bots), 'bot')}"
        case events.BotAdmitted(bot, version, late=True):
            return f"{bot} joins the league, as version {version}."
        case events.BotRefused(bot, reason):
            return f"{bot} is not admitted: {reason}"
        case events.BotWithdrawn(bot):
            return f"{bot} is withdrawn."
        case events.BotUnresponsive(bot, reason):
            return (
                f"{bot} forfeits its remaining games. {reason}. If that was not its own fault, "
                "'arena annul' has those games played again."
            )
        case events.TablesShrunk(players):
            return f"There are too few bots for tables of more than {players}."
        case events.GamesSetAside():
            return f"Kept but not counted: {set_aside(event)}."
        case events.Scheduled(over_budget=games) if games:
            return over_budget(games)
        case events.ScheduleTooLong(games, seconds, budget):
            return (
                f"Warning: a full round robin of {games:,} games takes {duration(seconds)} if bots "
                f"use a tenth of their time. Write 'games: {budget}' for a balanced sample that "
                "then takes one night."
            )
        case events.CutMade(stage, next_stage, bots):
            return f"The stage {stage} is over. These go on to {next_stage}: {', '.join(bots)}"
        case events.CutPostponed(stage, deadline):
            return f"Only the stage {stage} is played until the deadline, {deadline}."
        case events.BotsPromoted(stage, bots):
            return f"Promoted to {stage}, in place of bots that have left: {', '.join(bots)}"
        case events.BotsTooLate(bots):
            return (
                f"Warning: the first cut was made without these, so they get no games: "
                f"{', '.join(bots)}. To play the first stage with them, change its 'games'."
            )
        case events.Stalled():
            return "No further game can be played with the bots that are left."
        case events.GameVoided(_, number, reason, given_up):
            fate = "is left unplayed" if given_up else "will be played again"
            return f"Game {number:,} {fate}: {reason}"
        case events.RulingMade():
            return ruling_made(event)
    return None


def ruling_made(ruling: events.RulingMade) -> str:
    bot, count = ruling.bot, counted(len(ruling.games), "game")
    if ruling.kind == "disqualify":
        effect = f" That takes {count} out of the standings." if ruling.games else ""
        return f"{bot} is disqualified.{effect}"
    if ruling.kind == "reinstate":
        return f"{bot} is reinstated."
    games = f"{count} with a fault by {bot}" if bot else f"game {ruling.games[0].partition('-')[0]}"
    return f"Annulled {games}." if ruling.kind == "annul" else f"Restored {games}."


def set_aside(event: events.GamesSetAside) -> str:
    names = ", ".join(event.names)
    cause = {
        "conditions": f"other settings of {names}",
        "left": f"{names} (no longer in the league)",
        "version": f"other versions of {names}",
        "other": "tables that are no longer scheduled, or maps or rules that have changed",
    }[event.cause]
    return f"{counted(event.games, 'stored game')} with {cause}"


def over_budget(games: int) -> str:
    return (
        f"The league goes {counted(games, 'game')} over its budget: played games are "
        "kept, each map and table size gets its share, and bots that are behind catch up."
    )


def duration(seconds: float) -> str:
    for unit, length in (("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{max(2, seconds):.0f} seconds"
