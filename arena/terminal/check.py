"""What `arena check` prints: one bot's checklist, or a table of many."""

import re
import shlex
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from rich.console import Console

from arena.authoring.check import Checkup
from arena.authoring.check_games import SHORT_ROUNDS, Finding, Trial
from arena.bots.find import is_shipped
from arena.host.output import excerpt, main_error
from arena.inputs.text import counted, printable
from arena.matches.conditions import Conditions, size
from arena.matches.match import Cause, Fault
from arena.presentation.advice import advice
from arena.protocol.kinds import KINDS
from arena.terminal.console import paragraph, say, show_table
from powergrid import EDITIONS, PLAYER_COUNTS

_MAX_FAILURES = 5
_REUSED = (
    "This league reuses processes, and that command does not. If it shows no fault, something is "
    "left over from an earlier game: clear it at the start, or set 'reusable' to false."
)


class _Item(NamedTuple):
    mark: str
    what: str
    detail: str = ""


def show_checklist(out: Console, checkup: Checkup, terms: Conditions, league: Path | None) -> None:
    title = checkup.name + (f", version {checkup.version}" if checkup.version else "")
    items = [item for item in _items(checkup, terms) if item.mark != "-" or not checkup.finished]
    show_table(out, title, ["", "Check", "Found"], items, [0, 1, 2])
    if checkup.refusal is not None:
        say(out, f"\n{checkup.refusal}", "red")
    failures = _failures(checkup)
    for finding, fault in failures[:_MAX_FAILURES]:
        _explain(out, checkup, finding, fault, league)
    out.print()
    if checkup.findings and not checkup.finished:
        say(out, "The check stopped early, because the bot cannot finish a game.")
    say(out, *(("Passed.", "green") if checkup.passed else ("Failed.", "red")))


def show_summary(out: Console, checkups: Sequence[Checkup]) -> None:
    rows = [
        (
            checkup.name,
            "FAIL" if not checkup.passed else "warn" if _failures(checkup) else "ok",
            _time(max((f.startup for f in checkup.findings), default=None)),
            _time(max((f.slowest for f in checkup.findings), default=None)),
            _memory(checkup) or "-",
            _problem(checkup),
        )
        for checkup in checkups
    ]
    failed = [checkup for checkup in checkups if not checkup.passed]
    title = f"{counted(len(checkups), 'bot')}: {len(checkups) - len(failed)} passed"
    headers = ["Bot", "", "Start", "Slowest", "Memory", "First problem"]
    show_table(out, f"{title}, {len(failed)} failed", headers, rows, [0, 1, 5])
    if failed:
        say(
            out,
            f"\nFor what to change, check one alone: arena check {_reference(failed[0])}",
            "dim",
        )


def _items(checkup: Checkup, terms: Conditions) -> Iterator[_Item]:
    yield _Item("FAIL" if checkup.refusal else "ok", "bot.yaml and build")
    games = [finding for finding in checkup.findings if not finding.probe]
    if not games:
        return
    startup = f"{_time(max(f.startup for f in games))} of {terms.startup:g} s"
    failed = [fault for finding in games for fault in finding.faults if fault.decision == 0]
    yield _Item(
        _mark(games, failed.__contains__), "Start-up", failed[0].cause if failed else startup
    )
    if not any(finding.kinds for finding in games):
        return
    for kind in KINDS.values():
        asked = [finding for finding in checkup.findings if kind in finding.kinds]
        faults = [fault for finding in asked if (fault := finding.kinds[kind])]
        found = str(faults[0].cause) if faults else "" if asked else "not tried"
        yield _Item(_mark(asked, faults.__contains__), f"Decision: {kind}", found)
    for edition in EDITIONS:
        yield _games(f"Edition: {edition}", [f for f in games if f.trial.venue.edition == edition])
    for players in PLAYER_COUNTS:
        yield _games(f"{players} players", [f for f in games if f.trial.players == players])
    if whole := [f for f in games if f.trial.venue.round_limit > SHORT_ROUNDS and not f.faults]:
        most = max(finding.powered for finding in whole)
        found = (
            f"at most {counted(most, 'city', 'cities')}" if most else "none: see the default moves"
        )
        yield _Item("ok" if most else "warn", "Cities powered in a round", found)
    slowest = max(finding.slowest for finding in checkup.findings)
    bank = min(finding.bank_left or 0 for finding in games)
    yield _Item(
        _mark(checkup.findings, lambda fault: fault.cause is Cause.TIMEOUT),
        "Slowest move",
        f"{_time(slowest)} of {terms.move:g} s; {bank:.1f} s of the {terms.bank:g} s bank left",
    )
    yield _Item(
        _mark(checkup.findings, lambda fault: fault.cause is Cause.OUT_OF_MEMORY),
        "Peak memory",
        f"{peak} of {size(terms.memory)}" if (peak := _memory(checkup)) else "not measured",
    )


def _games(what: str, findings: Sequence[Finding]) -> _Item:
    faulted = sum(bool(finding.faults) for finding in findings)
    found = counted(len(findings), "game") + (f", {faulted} with faults" if faulted else "")
    return _Item(_mark(findings, lambda _: True), what, found if findings else "not tried")


def _mark(findings: Sequence[Finding], counts: Callable[[Fault], bool]) -> str:
    binding = [finding.trial.binding for finding in findings if any(map(counts, finding.faults))]
    return "FAIL" if any(binding) else "warn" if binding else "ok" if findings else "-"


def _failures(checkup: Checkup) -> list[tuple[Finding, Fault]]:
    """The first of each mistake: faults that begin alike, but for their figures, are one."""
    first: dict[tuple[str, Cause], tuple[Finding, Fault]] = {}
    for finding in checkup.findings:
        for fault in finding.faults:
            kind = _kind(finding, fault)
            if kind or fault.decision == 0:
                first.setdefault(
                    (re.sub(r"\d", "", fault.detail)[:40], fault.cause), (finding, fault)
                )
    return list(first.values())


def _explain(
    out: Console, checkup: Checkup, finding: Finding, fault: Fault, league: Path | None
) -> None:
    trial = finding.trial
    when = f"move {fault.decision} ({_kind(finding, fault)})" if fault.decision else "start-up"
    aside = "" if trial.binding else ", which this league does not play"
    out.print()
    heading = (
        f"{fault.cause.capitalize()} at {when}, on {trial.venue.id} with {trial.players} players"
    )
    paragraph(out, heading + aside, "bold red" if trial.binding else "bold yellow")
    say(out, f"{printable(fault.detail)}.{excerpt(fault.output)}")
    if fault.reply:
        say(out, f"Its reply: {printable(fault.reply)}")
    paragraph(out, f"What to change: {advice(fault)}")
    if finding.probe:
        paragraph(out, "Its own games did not lead here, so it took over another's for this move.")
    else:
        say(out, f"To see it again: {_command(checkup, trial, league)}", "dim")
        if trial.launch.reuses and finding is not checkup.findings[0]:
            paragraph(out, _REUSED, "dim")


def _command(checkup: Checkup, trial: Trial, league: Path | None) -> str:
    bots = [_reference(checkup) if n == trial.seat else "greedy" for n in range(trial.players)]
    options = ["--map", trial.venue.id, "--seed", trial.seed]
    options += ["--round-limit", str(trial.venue.round_limit)]
    options += [word for variant in trial.venue.variants for word in ("--variant", variant)]
    options += ["--league", str(league)] if league else []
    return f"arena play {' '.join(bots)} {shlex.join(options)}"


def _reference(checkup: Checkup) -> str:
    return shlex.quote(checkup.source.name if is_shipped(checkup.source) else str(checkup.source))


def _problem(checkup: Checkup) -> str:
    """What failed first. An exit status says little, so the main error that was printed follows."""
    text = printed = ""
    if checkup.refusal is not None:
        text, *lines = checkup.refusal.split("\n")
        text = text.removeprefix(str(checkup.source)).lstrip("/: ")
        printed = "\n".join(line.removeprefix("  | ") for line in lines)
    elif failures := _failures(checkup):
        fault = failures[0][1]
        text, printed = f"{fault.cause}: {fault.detail}", fault.output
    text = text.partition(". ")[0][:120]
    error = main_error(printed) if "exited with status" in text else ""
    return f"{text}: {error[:160]}" if error else text


def _kind(finding: Finding, fault: Fault) -> str:
    return next((kind for kind, first in finding.kinds.items() if first == fault), "")


def _memory(checkup: Checkup) -> str | None:
    peak = max((finding.memory or 0 for finding in checkup.findings), default=0)
    return f"{peak >> 20} MB" if peak else None


def _time(seconds: float | None) -> str:
    return "-" if seconds is None else f"{seconds * 1000:,.0f} ms"
