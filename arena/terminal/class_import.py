"""Prints the progress and the table of `arena import`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext

from rich.console import Console
from rich.progress import BarColumn, TaskProgressColumn, TextColumn
from rich.progress import Progress as Bar

from arena.authoring.class_import import Outcome, Progress, Status
from arena.authoring.matching import ANSWER, identity
from arena.inputs.errors import quoted
from arena.inputs.text import counted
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
    rows = [(o.name or o.hand_ins[0].label, o.status, " ".join(_details(o))) for o in outcomes]
    if not out.is_terminal:  # In a file, each team has one line, which grep can find.
        out.width = max(out.width, 140 + max(len(row[2]) for row in rows))
    show_table(out, _summary(outcomes), ["Name", "Status", "Details"], rows, [0, 1, 2])
    lines = list(_advice(outcomes, has_roster=has_roster))
    if dry_run:
        lines.append("This was a dry run: nothing was built, entered or recorded.")
    for line in lines:
        out.print()
        paragraph(out, line)


def _summary(outcomes: Sequence[Outcome]) -> str:
    counts = Counter(outcome.status for outcome in outcomes)
    return ", ".join(
        counted(number, status) if status is Status.QUESTION else f"{number} {status}"
        for status, number in counts.items()
    )


def _details(outcome: Outcome) -> Iterator[str]:
    row = outcome.row
    if outcome.status is Status.QUESTION:
        yield _question(outcome)
    elif outcome.status is Status.WITHDRAWN:
        yield "These files were withdrawn. 'arena activate' enters them again."
    elif outcome.status is Status.UNCHANGED and row is None:
        yield "Nothing in this download."
    elif outcome.status is Status.REFUSED and not outcome.hand_ins:
        yield "Nothing in this download. Its last submission was refused:"
    if row and row.reason:
        yield f"{row.reason.rstrip('.')}."
    if outcome.active and row and row.version != outcome.active:
        verb = "would be replaced" if outcome.status is Status.TO_CHECK else "stays"
        yield f"Version {outcome.active} {verb}."
    if row and outcome.status in (Status.ENTERED, Status.TO_CHECK):
        yield from [f"Commit {row.commit[:10]}."] if row.commit else []
        yield from [f"In place of {row.earlier}."] if row.earlier else []
        yield from ["The deadline is overridden."] if row.late else []
    if outcome.status is not Status.UNCHANGED:
        yield from outcome.assumed
    if any(hand_in.site and hand_in.site.late for hand_in in outcome.hand_ins):
        yield "Canvas marks it as late."
    if outcome.unused:
        others = " and ".join(hand_in.label for hand_in in outcome.unused)
        yield f"A team has one bot, so what {others} also handed in is not used."
    if outcome.same_files:
        yield f"The very same files as {', '.join(outcome.same_files)}."


def _question(outcome: Outcome) -> str:
    keys = " or ".join(quoted(identity(hand_in.shown)) for hand_in in outcome.hand_ins)
    if outcome.match is None:
        if len({identity(hand_in.shown) for hand_in in outcome.hand_ins}) == 1:
            places = " and ".join(str(hand_in.shown) for hand_in in outcome.hand_ins)
            return f"There are different bots in {places}. Import only one of them."
        return f"These submissions differ. Which counts: {keys}?"
    teams = " or ".join(outcome.match.choices)
    if outcome.match.doubt == "ambiguous":
        return f"Is submission {keys} from {teams}?"
    if outcome.match.doubt == "nameless":
        return f"Submission {keys} has no name but a number. Whose is it?"
    return f"Not on the roster. Whose is submission {keys}?" + (teams and f" Perhaps {teams}.")


def _advice(outcomes: Sequence[Outcome], *, has_roster: bool) -> Iterator[str]:
    if any(outcome.status is Status.QUESTION for outcome in outcomes):
        start = "To answer a question," if has_roster else "To answer, give the league a roster,"
        yield (
            f"{start} write the submission's number or name in that person's row of the roster, "
            f"in a column called '{ANSWER}', and import again."
        )
    refused = [o.row for o in outcomes if o.status is Status.REFUSED and o.row]
    if any((row.reason or "").startswith("the deadline") for row in refused):
        yield (
            "If the download was handed in on time, give the deadline as --before. "
            "To accept what arrived after the deadline, add --late. That is recorded."
        )
    if any(row.checked for row in refused):
        yield (
            "'arena check' on a refused bot says what to change. A bot that failed is checked "
            "again only when its files change, or with --recheck."
        )
