"""Prints the progress and the table of `arena import`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext

from rich.console import Console
from rich.progress import BarColumn, TaskProgressColumn, TextColumn
from rich.progress import Progress as Bar

from arena.authoring.class_import import Outcome, Progress
from arena.presentation.class_import import advice, details, summary
from arena.terminal.console import paragraph, show_table


@contextmanager
def import_progress(out: Console) -> Iterator[Progress]:
    """A bar on a terminal. Anywhere else, the lines about each build show the progress."""
    columns = BarColumn(bar_width=24), TaskProgressColumn(), TextColumn("{task.description}")
    bar = Bar(*columns, console=out, transient=True, refresh_per_second=2)
    task = bar.add_task("Unpacking", total=None)
    with bar if out.is_interactive else nullcontext():
        yield lambda what, done, steps: bar.update(
            task, description=what, completed=done, total=steps
        )


def show_import(
    out: Console, outcomes: Sequence[Outcome], *, dry_run: bool, has_roster: bool
) -> None:
    rows = [(o.name or o.hand_ins[0].label, o.status, details(o)) for o in outcomes]
    if not out.is_terminal:  # In a file, each team has one line, which grep can find.
        out.width = max(out.width, 140 + max(len(row[2]) for row in rows))
    show_table(out, summary(outcomes), ["Name", "Status", "Details"], rows, [0, 1, 2])
    lines = list(advice(outcomes, has_roster=has_roster))
    if dry_run:
        lines.append("This was a dry run: nothing was built, entered or recorded.")
    for line in lines:
        out.print()
        paragraph(out, line)
