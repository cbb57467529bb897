"""Decides who goes on from a stage that has been played."""

from collections.abc import Callable, Iterator

from arena.league.plan import Plan
from arena.league.spec import LeagueSpec
from arena.store.cuts import add_cut
from arena.store.events import BotsPromoted, BotsTooLate, CutMade, LeagueEvent
from arena.store.writer import ResultsWriter


def make_cut(plan: Plan, writer: ResultsWriter, emit: Callable[[LeagueEvent], None]) -> bool:
    """Store the cut of the plan's open stage. Returns False if that stage has none to make."""
    number = plan.schedule.settings.stage
    if number + 1 >= len(plan.stages):
        return False
    # SciPy takes half a second to import, and only a league with stages needs it here.
    from arena.ratings import RatingFit
    from arena.standings.games import stored_games
    from arena.standings.stages import Stages

    with writer.transaction():
        games = stored_games(writer.results)
        if len(games.id) < plan.total:  # A ruling has only just taken some out.
            return False
        stages = Stages(games, plan.stages, lambda g: RatingFit(g.finishes, unranked=plan.unranked))
        ranking, after = stages.ranking(number), plan.stages[number + 1]
        add_cut(writer, plan.cut_key, ranking, plan.total - plan.schedule.total + 1)
        emit(CutMade(plan.stages[number].name, after.name, ranking[: after.top]))
    return True


def stage_news(field: LeagueSpec, plan: Plan) -> Iterator[LeagueEvent]:
    """What the organiser must be told of how the stored cuts bear on this field."""
    if number := plan.schedule.settings.stage:
        if late := [entry.name for entry in field.entries if entry.name not in plan.stages[0].bots]:
            yield BotsTooLate(late)
        if promoted := plan.stages[number].promoted:
            yield BotsPromoted(plan.stages[number].name, list(promoted))
