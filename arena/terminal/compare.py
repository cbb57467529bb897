"""Prints the progress of `arena compare`, and its verdict."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.live import Live
from rich.text import Text

from arena.authoring.compare import Comparison
from arena.inputs.text import counted, printable
from arena.ratings.sequential import Verdict
from arena.terminal.console import data_stream, paragraph, say

_SECONDS_BETWEEN_LINES = 10
_GAUGE_WIDTH = 21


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


def show_verdict(out: Console, comparison: Comparison, *, as_json: bool) -> None:
    test, (new, old), faults = comparison.test, comparison.names, comparison.faults
    if as_json:
        figures = {name: round(value, 2) for name, value in test.difference._asdict().items()}
        counts = {"games": comparison.games, "new_faults": faults[0], "old_faults": faults[1]}
        data = {"new": new, "old": old, "verdict": test.verdict, **figures, **counts}
        print(json.dumps(data, indent=2), file=data_stream())
        return
    verdict = {
        Verdict.STRONGER: f"Stronger: {new} is stronger than {old}.",
        Verdict.NOT_STRONGER: f"Not stronger: {new} is not {comparison.gain:g} Elo ahead of {old}.",
        Verdict.INCONCLUSIVE: f"Inconclusive: more games are needed to tell {new} from {old}.",
    }[test.verdict]
    paragraph(out, verdict, "bold")
    (elo, low, high), games = map(round, test.difference), counted(comparison.games, "game")
    say(out, f"Difference: {elo:+} Elo (likely {low:+} to {high:+}), from {games}.")
    for side, fault in sorted(comparison.first_faults.items()):
        count, first = counted(faults[side], "fault"), f"{fault.cause}. {printable(fault.detail)}"
        paragraph(out, f"{comparison.names[side]} had {count}. The first: {first}.", "red")


def _status(comparison: Comparison) -> str:
    test, faults = comparison.test, comparison.faults
    low, high = test.bounds
    at = round((min(high, max(low, test.llr)) - low) / (high - low) * (_GAUGE_WIDTH - 1))
    gauge = "-" * at + "#" + "-" * (_GAUGE_WIDTH - 1 - at)
    figures = f"{round(test.difference.elo):+} Elo, {counted(comparison.games, 'game')}"
    faulted = f"; faults: {faults[0]} new, {faults[1]} old" if faults else ""
    return f"Evidence: not stronger [{gauge}] stronger  {figures}{faulted}"
