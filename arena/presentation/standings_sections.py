"""The wording of the standings, and of what is published under them."""

from collections.abc import Iterator
from itertools import groupby

from arena.inputs.text import counted
from arena.presentation.sections import Bar, Section, bars, chance, elo, interval
from arena.schedule import is_filler
from arena.standings.report import Report
from arena.standings.rows import StageResult, Standing

PRIOR_ONLY = "* Its games against some bots all went one way, so that gap is only a guess."
_HEADERS = ("#", "Bot", "Elo", "95% interval", "", "Ranks", "Next", "Won")
_KEY = (
    "Ranks: the bot's plausible ranks. Next: the chance that it is truly stronger than "
    "the bot below. Won: its win rate."
)


def standings(report: Report) -> Iterator[Section]:
    """A table for each group of bots that can be compared. A bot's page shows its neighbours."""
    groups = [list(rows) for _, rows in groupby(report.field, lambda row: row.group)]
    if not groups:
        yield Section("", lines=[f"{report.title}. There is nothing to rate yet."])
    tables, marked = [], False
    for members in groups:
        title = report.title
        if len(groups) > 1:
            title += f" (group {members[0].group}, which never met the others)"
        names = [row.bot for row in members]
        pinned = report.pin[0] if report.pin and report.pinned_group == members[0].group else None
        drawn = zip(members, bars((row.low, row.elo, row.high) for row in members), strict=True)
        shown = list(drawn)
        if report.bot is not None:
            own = names.index(report.bot) if report.bot in names else None
            shown = [] if own is None else shown[max(0, own - 1) : own + 2]
            title = f"{report.bot} in {title}"
        if shown:
            marked |= any(row.prior_only for row, _ in shown)
            cells = [_cells(row, bar, pinned) for row, bar in shown]
            headers, words = (*_HEADERS, "Stage")[: len(cells[0])], [1, len(_HEADERS)]
            tables.append(Section(title, headers, cells, words))
    if tables:
        yield from tables[:-1]
        yield tables[-1]._replace(captions=[_KEY, *[PRIOR_ONLY] * marked, *_scale(report)])


def stages(report: Report) -> Iterator[Section]:
    if report.stages:
        went_on = [*(row.bots for row in report.stages[1:]), None]
        lines = list(map(_stage, report.stages, went_on))
        if any(row.pooled and row.played for row in report.stages[1:]):
            lines.append(
                "The leaders are rated partly on the games for which they were chosen, so their "
                "intervals are a little too narrow."
            )
        yield Section("Stages", lines=lines)


def _stage(row: StageResult, went_on: int | None) -> str:
    """A stage in words. `went_on` is the number of bots of the next stage, if there is one."""
    games = counted(row.games, "game")
    games = games if row.played == row.games else f"{row.played:,} of {games} played"
    sentences = [f"{row.stage}: {counted(row.bots, 'bot')}, {games}."]
    if row.promoted:
        sentences.append(f"Promoted in place of bots that left: {row.promoted}.")
    if went_on is None and row.last_in:
        sentences.append(f"{row.last_in} wins.")
        if row.best_went_on is not None:
            sure = chance(row.best_went_on)
            sentences.append(f"The chance that it is truly the strongest of them is {sure}.")
    elif row.first_out:
        sentences.append(f"{row.last_in} was the last to go on, and {row.first_out} the first out.")
        if row.right is not None:
            sentences.append(
                f"Of the {went_on} that went on, about {row.right:.1f} are truly among the best "
                f"{went_on}. The chance that the best bot went on is {chance(row.best_went_on)}."
            )
    return " ".join(sentences)


def records(report: Report) -> Iterator[Section]:
    if report.bots:
        headers = ["Bot", "Games", "Wins", "Mean place", "Faults", "Forfeits"]
        cells = [
            [r.bot, f"{r.games:,}", f"{r.wins:,}", f"{r.mean_place:.2f}"]
            + [f"{count:,}" for count in (r.faults, r.forfeits)]
            for r in report.bots
        ]
        yield Section("Games played", headers, cells)


def notes(report: Report) -> Iterator[Section]:
    if report.notes:
        yield Section("Notes", lines=report.notes)
    if report.warnings:
        yield Section("Warnings", lines=report.warnings)


def _cells(row: Standing, bar: Bar, pinned: str | None) -> list[str | Bar]:
    signed = pinned is None
    return [
        str(row.rank),
        row.bot,
        elo(row.elo, signed=signed) + ("*" if row.prior_only else " "),
        "pinned" if row.bot == pinned else interval(row.low, row.high, signed=signed),
        bar,
        "-".join(map(str, sorted({row.best_rank, row.worst_rank}))),
        chance(row.stronger_than_next),
        f"{row.win_rate:.0%}",
        *filter(None, [row.stage]),
    ]


def _scale(report: Report) -> Iterator[str]:
    if report.stages:
        yield "Bots are ranked by the last stage that they reached, and then by Elo."
    if fresh := [stage.stage for stage in report.stages[1:] if not stage.pooled]:
        yield f"Ratings start afresh in {' and '.join(fresh)}, so they do not compare across that."
    if report.pin:
        bot, rating = report.pin
        yield f"{bot} is pinned at {rating:g}, so each interval is for the gap to that bot."
        if any(row.group != report.pinned_group for row in report.field):
            yield "The pin does not apply to the other groups, which are each centred on 0."
    if report.provisional:
        yield f"Provisional, with under {report.placing} games: {', '.join(report.provisional)}."
    listed = [bot for bot in report.unranked if is_filler(bot) or not report.placing]
    if retired := len(report.unranked) - len(listed):
        yield f"Games against {counted(retired, 'retired version')} count for those who met them."
    if listed:
        left = " or left after a cut" if report.stages else ""
        names = ", ".join(listed)
        yield f"These bots filled empty seats{left}, and are not ranked: {names}."
