"""What `arena run --dry-run` prints."""

from collections.abc import Iterator
from pathlib import Path

from rich.console import Console

from arena.inputs.text import counted
from arena.league.participants import fillers
from arena.league.plan import Plan
from arena.league.spec import LeagueSpec
from arena.league.time_estimate import estimate, too_long
from arena.matches.conditions import size
from arena.presentation.league_events import describe, duration, over_budget, set_aside
from arena.schedule import Balance, Range, balance
from arena.terminal.console import paragraph, say, show_table


def show_plan(out: Console, plan: Plan, folder: Path, jobs: int) -> None:
    league, schedule, played = plan.league, plan.schedule, plan.played
    rows = [
        (form.map, form.players, f"{schedule.deals(form):,}", f"{games:,}")
        for form, games in schedule.games.items()
    ]
    bots = counted(len(league.entries), "bot")
    name, total = league.name, plan.summary({}).games
    if plan.stages:
        headers = ["Stage", "Bots", "Games", "Rated on", "State"]
        title = f"{name}: {counted(total, 'game')} in {counted(len(plan.stages), 'stage')}"
        show_table(out, title, headers, _stage_rows(plan), words=[0, 3, 4])
        out.print()
        name = f"The stage {plan.stages[schedule.settings.stage].name}"
    title = f"{name}: {counted(schedule.total, 'game')} between {bots}"
    show_table(out, title, ["Map", "Players", "Deals", "Games"], rows, words=[0])
    out.print()
    even = balance(schedule)
    title = "Balance" if even.exact else f"Balance after the first {even.walked:,} games"
    show_table(out, title, ["", "Least", "Most"], _balance_rows(even), words=[0])
    out.print()
    say(out, f"Results folder: {folder}")
    for games in plan.set_aside:
        paragraph(out, f"Warning: {set_aside(games)} would stop counting.", "yellow")
    if plan.set_aside:
        paragraph(out, "No game is deleted: if you undo the change, they count again.")
    if played:
        paragraph(out, f"Already played: {played:,}. Still to play: {total - played:,}.")
    if schedule.excess:
        paragraph(out, over_budget(schedule.excess), "yellow")
    least, most = map(
        duration, estimate(league, schedule, jobs, played - plan.total + schedule.total)
    )
    paragraph(
        out,
        f"Time, at {counted(jobs, 'game')} at a time: about {least} if bots answer at once, and up "
        f"to {most} if they use all of their clocks.",
    )
    if warning := too_long(league, schedule, jobs):
        paragraph(out, describe(warning) or "", "yellow")
    paragraph(out, "The plan assumes that every bot builds and starts.")
    out.print()
    paragraph(out, f"Deals are {'' if schedule.rotated else 'not '}rotated through the seats.")
    for line in _settings(league):
        paragraph(out, line)


def _stage_rows(plan: Plan) -> Iterator[tuple[object, ...]]:
    now, bots = plan.schedule.settings.stage, 0
    for number, stage in enumerate(plan.stages):
        bots = len(stage.bots) or min(bots, stage.top or bots)
        rated = "Pooled games" if number and stage.pooled else "Its own games"
        latest = "Played" if plan.played == plan.total else "Open"
        state = "Cut made" if number < now else latest if number == now else "To come"
        yield stage.name, bots, f"{stage.games:,}", rated, state


def _balance_rows(even: Balance) -> Iterator[tuple[str, str, str]]:
    ranges: dict[str, Range | None] = {
        "Games of a bot": even.games,
        "Games of a bot of the gauntlet": even.challenger_games,
        **{f"Times in each opening place of {n}": places for n, places in even.places.items()},
        "Deals that two bots share": even.meetings,
    }
    return ((what, f"{r.least:,}", f"{r.most:,}") for what, r in ranges.items() if r is not None)


def _settings(league: LeagueSpec) -> Iterator[str]:
    yield f"Bots: {', '.join(entry.name for entry in league.entries)}"
    if unranked := fillers(league):
        yield f"Unranked: {', '.join(unranked)}"
    for board in league.maps.values():
        regions = "any" if board.regions is None else ", ".join(board.regions)
        variants = ", ".join(board.variants) or "none"
        yield f"{board.id}: regions {regions}; variants {variants}; round limit {board.round_limit}"
    terms = league.conditions
    yield f"Clock: move {terms.move:g} s, bank {terms.bank:g} s, startup {terms.startup:g} s."
    yield (
        f"Limits: {counted(terms.cores, 'core')}, {size(terms.memory)}, "
        f"{terms.processes} processes, {size(terms.scratch)} of scratch."
    )
    yield f"Isolation: {terms.isolation}. Launch: {league.launch}."
