"""Prints the progress of `arena compare`, its verdict and its faults."""

import json
import shlex
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console
from rich.live import Live
from rich.text import Text

from arena.authoring.compare import Comparison
from arena.authoring.compare_faults import BotFaults
from arena.host.output import excerpt
from arena.inputs.text import counted, printable
from arena.presentation.verdict import leader, verdict_sentence
from arena.terminal.console import data_stream, paragraph, say

_SECONDS_BETWEEN_LINES = 10
_GAUGE_WIDTH = 21
_WHY_IT_LOSES = (
    "To see why a bot loses, play it in a league with 'arena run', and then read "
    "'arena standings DIR --bot NAME'. docs/losses.md has a league file to copy."
)
_REUSED = (
    "That command starts the bot afresh. If it shows no fault, something may be left over from an "
    "earlier game: try '--launch fresh'."
)


@contextmanager
def showing_progress(out: Console, comparison: Comparison) -> Iterator[Callable[[], None]]:
    """A function that shows the evidence so far: in place on a terminal, or else now and then."""
    last_line = -float("inf")

    def print_line() -> None:
        nonlocal last_line
        if time.monotonic() - last_line > _SECONDS_BETWEEN_LINES:
            last_line = time.monotonic()
            say(out, _status(comparison))

    if out.is_interactive:
        with Live(Text(_status(comparison)), console=out, transient=True) as live:
            yield lambda: live.update(Text(_status(comparison)))
    else:
        yield print_line


def show_verdict(out: Console, comparison: Comparison) -> None:
    test, (new, old, *_) = comparison.test, comparison.references
    sentence = verdict_sentence(test.latest_verdict, test.difference, comparison.gain, new, old)
    paragraph(out, sentence, "bold")
    (elo, low, high), games = map(round, test.difference), counted(comparison.games, "game")
    say(out, f"Difference: {elo:+} Elo (likely {low:+} to {high:+}), from {games}.")


def show_next_step(out: Console, comparison: Comparison) -> None:
    """If the new bot is behind, say where to find out why."""
    if leader(comparison.test.difference) == "old":
        paragraph(out, _WHY_IT_LOSES, "dim")


def show_json(comparison: Comparison, commands: Mapping[int, str | None]) -> None:
    """`commands` has the `debug_command` of each side that faulted."""
    test, (new, old, *_) = comparison.test, comparison.references
    data = {
        "new": new,
        "old": old,
        "verdict": test.latest_verdict,
        **{name: round(value, 2) for name, value in test.difference._asdict().items()},
        "games": comparison.games,
        "new_faults": comparison.count_faults(0),
        "old_faults": comparison.count_faults(1),
        "leader": leader(test.difference),
        "new_version": comparison.bots[0].version,
        "old_version": comparison.bots[1].version,
        "faults": [
            {
                "bot": faults.reference,
                "side": ("new", "old", "opponent")[min(side, 2)],
                "count": faults.count,
                "cause": faults.first.cause,
                "detail": faults.first.detail,
                "debug": commands[side],
            }
            for side, faults in sorted(comparison.faults.items())
        ],
    }
    print(json.dumps(data, indent=2), file=data_stream())


def show_faults(
    out: Console, comparison: Comparison, commands: Mapping[int, str | None], *, reused: bool
) -> None:
    """Each side's first fault, with what the bot printed and the command that shows it again."""
    for side, faults in sorted(comparison.faults.items()):
        fault, count = faults.first, counted(faults.count, "fault")
        whose = f"The opponent {faults.reference}" if side > 1 else faults.reference
        out.print()
        first = f"{fault.cause}. {printable(fault.detail)}.{excerpt(fault.output, lines=40)}"
        say(out, f"{printable(whose)} had {count}. The first: {first}", "red")
        if fault.reply:
            say(out, f"Its reply: {printable(fault.reply)}")
        if (command := commands[side]) is not None:
            say(out, "To see the position, and put it to the bot again:")
            out.print(Text(f"  {printable(command)}", "cyan"), soft_wrap=True)  # It stays one line.
            if len(faults.games) > 1:
                kept = f"{len(faults.games)} games with faults are kept"
                say(out, f"{kept}. To list them, give 'arena debug' only the folder.", "dim")
            if reused:
                paragraph(out, _REUSED, "dim")


def debug_command(folder: Path, faults: BotFaults, options: Sequence[str]) -> str:
    """The command that puts a bot's first fault, saved in `folder`, to that bot again."""
    game = next(iter(faults.games))
    return shlex.join(["arena", "debug", str(folder), game, "--with", faults.reference, *options])


def _status(comparison: Comparison) -> str:
    test, (new, old) = comparison.test, map(comparison.count_faults, (0, 1))
    low, high = test.bounds
    at = round((min(high, max(low, test.llr)) - low) / (high - low) * (_GAUGE_WIDTH - 1))
    gauge = "-" * at + "#" + "-" * (_GAUGE_WIDTH - 1 - at)
    figures = f"{round(test.difference.elo):+} Elo, {counted(comparison.games, 'game')}"
    faulted = f"; faults: {new} new, {old} old" if new or old else ""
    return f"Evidence: not stronger [{gauge}] stronger  {figures}{faulted}"
