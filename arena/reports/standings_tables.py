"""Standings for a terminal."""

from collections.abc import Callable, Sequence

from rich.console import Console

from arena.league.results import FaultCount, Season
from arena.reports.standings import Finish, Games, Standing, standings
from arena.reports.terminal import say, show_table

_BREAKDOWN_COLUMNS = 5  # as many as fit in 80 characters
_PRIOR_ONLY = "* Its games against some bots all went one way, so that gap is only a guess."
_APART = "? Never met the others in these games, even through a third bot."


def main_table(rows: Sequence[Standing]) -> tuple[list[str], list[list[str]]]:
    """The headers and cells of the standings."""
    headers = ["#", "Bot", "Elo", "95% interval", "Games", "Win rate", "Mean place", "Faults"]
    cells = [
        [
            str(row.rank),
            row.bot,
            _elo(row.elo) + ("*" if row.prior_only else " "),
            f"{_elo(row.low)} to {_elo(row.high)}",
            f"{row.games:,}",
            f"{row.win_rate:.0%}",
            f"{row.mean_place:.2f}",
            f"{row.faults:,}",
        ]
        for row in rows
    ]
    return headers, cells


def split_groups(rows: Sequence[Standing], title: str) -> list[tuple[str, list[Standing]]]:
    """Each group of bots that can be compared, under its title."""
    groups = sorted({row.group for row in rows})
    return [
        (
            f"{title} (group {group}, which never met the others)" if len(groups) > 1 else title,
            [row for row in rows if row.group == group],
        )
        for group in groups
    ]


def footnotes(rows: Sequence[Standing]) -> list[str]:
    return [_PRIOR_ONLY] if any(row.prior_only for row in rows) else []


def show_standings(out: Console, title: str, games: Games, rows: Sequence[Standing]) -> None:
    """The standings, then by player count and by map where the games have more than one."""
    if not rows:
        say(out, f"{title}. There is nothing to rate yet.")
        return
    for heading, members in split_groups(rows, title):
        show_table(out, heading, *main_table(members), words=[1])
        out.print()
    notes = footnotes(rows)
    if all(len(game) <= 6 for game in games):
        notes += _breakdown(out, "player count", lambda game: f"{len(game)} players", games, rows)
    notes += _breakdown(out, "map", lambda game: game[0].map or "unknown", games, rows)
    for note in dict.fromkeys(notes):
        say(out, note, "dim")


def show_trouble(out: Console, season: Season, faults: Sequence[FaultCount], folder: str) -> None:
    """Each bot's faults by cause, and the bots that were not admitted."""
    if faults:
        cells = [(f.bot, f.cause, f"{f.times:,}", f.game, f.detail) for f in faults]
        out.print()
        show_table(out, "Faults", ["Bot", "Cause", "Times", "First in", "Detail"], cells, [0, 1, 4])
        say(
            out,
            f"To see one, with the bot's last output: arena replay {folder} {faults[0].game}",
            "dim",
        )
    if season.not_admitted:
        out.print()
        say(out, "Not admitted", "bold")
        for bot, reason in season.not_admitted.items():
            say(out, f"{bot}: {reason}")


def _breakdown(
    out: Console,
    subject: str,
    key: Callable[[list[Finish]], str],
    games: Games,
    overall: Sequence[Standing],
) -> list[str]:
    """Rate each part of the games by itself. Returns the footnotes that this needs."""
    parts: dict[str, Games] = {}
    for game in games:
        parts.setdefault(key(game), []).append(game)
    if len(parts) < 2:
        return []
    columns = [(part, {row.bot: row for row in standings(parts[part])}) for part in sorted(parts)]
    bots = [row.bot for row in overall]
    for first in range(0, len(columns), _BREAKDOWN_COLUMNS):
        shown = dict(columns[first : first + _BREAKDOWN_COLUMNS])
        cells = [[bot, *(_cell(part.get(bot)) for part in shown.values())] for bot in bots]
        show_table(out, f"Elo and win rate by {subject}", ["Bot", *shown], cells, words=[0])
        out.print()
    rows = [row for _, part in columns for row in part.values()]
    return footnotes(rows) + ([_APART] if any(row.group > 1 for row in rows) else [])


def _cell(row: Standing | None) -> str:
    if row is None:
        return "-"
    mark = "?" if row.group > 1 else "*" if row.prior_only else " "
    return f"{_elo(row.elo)}{mark}{row.win_rate:>5.0%}"


def _elo(elo: float) -> str:
    return f"{round(elo):+}" if round(elo) else "0"
