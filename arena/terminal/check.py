"""What `arena check` prints: one bot's checklist, or a table of many."""

import re
import shlex
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from rich.console import Console

from arena.authoring.check import CheckReport
from arena.authoring.check_games import SHORT_ROUNDS, CheckGame, CheckResult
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


def show_checklist(
    out: Console, report: CheckReport, terms: Conditions, league: Path | None
) -> None:
    title = report.name + (f", version {report.version}" if report.version else "")
    items = [item for item in _items(report, terms) if item.mark != "-" or not report.finished]
    show_table(out, title, ["", "Check", "Found"], items, [0, 1, 2])
    if report.refusal is not None:
        say(out, f"\n{report.refusal}", "red")
    failures = _failures(report)
    for result, fault in failures[:_MAX_FAILURES]:
        _explain(out, report, result, fault, league)
    out.print()
    if report.results and not report.finished:
        say(out, "The check stopped early, because the bot cannot finish a game.")
    say(out, *(("Passed.", "green") if report.passed else ("Failed.", "red")))


def show_summary(out: Console, reports: Sequence[CheckReport]) -> None:
    rows = [
        (
            report.name,
            "FAIL" if not report.passed else "warn" if _failures(report) else "ok",
            _time(max((f.startup for f in report.results), default=None)),
            _time(max((f.slowest for f in report.results), default=None)),
            _memory(report) or "-",
            _problem(report),
        )
        for report in reports
    ]
    failed = [report for report in reports if not report.passed]
    title = f"{counted(len(reports), 'bot')}: {len(reports) - len(failed)} passed"
    headers = ["Bot", "", "Start", "Slowest", "Memory", "First problem"]
    show_table(out, f"{title}, {len(failed)} failed", headers, rows, [0, 1, 5])
    if failed:
        say(
            out,
            f"\nFor what to change, check one alone: arena check {_reference(failed[0])}",
            "dim",
        )


def _items(report: CheckReport, terms: Conditions) -> Iterator[_Item]:
    yield _Item("FAIL" if report.refusal else "ok", "bot.yaml and build")
    games = [result for result in report.results if not result.probe]
    if not games:
        return
    startup = f"{_time(max(f.startup for f in games))} of {terms.startup:g} s"
    failed = [fault for result in games for fault in result.faults if fault.decision == 0]
    yield _Item(
        _mark(games, failed.__contains__), "Start-up", failed[0].cause if failed else startup
    )
    if not any(result.kinds for result in games):
        return
    for kind in KINDS.values():
        asked = [result for result in report.results if kind in result.kinds]
        faults = [fault for result in asked if (fault := result.kinds[kind])]
        found = str(faults[0].cause) if faults else "" if asked else "not tried"
        yield _Item(_mark(asked, faults.__contains__), f"Decision: {kind}", found)
    for edition in EDITIONS:
        yield _games(
            f"Edition: {edition}",
            [f for f in games if f.check_game.map_settings.edition == edition],
        )
    for players in PLAYER_COUNTS:
        yield _games(f"{players} players", [f for f in games if f.check_game.players == players])
    if whole := [
        f for f in games if f.check_game.map_settings.round_limit > SHORT_ROUNDS and not f.faults
    ]:
        most = max(result.powered for result in whole)
        found = (
            f"at most {counted(most, 'city', 'cities')}" if most else "none: see the default moves"
        )
        yield _Item("ok" if most else "warn", "Cities powered in a round", found)
    slowest = max(result.slowest for result in report.results)
    bank = min(result.bank_left or 0 for result in games)
    yield _Item(
        _mark(report.results, lambda fault: fault.cause is Cause.TIMEOUT),
        "Slowest move",
        f"{_time(slowest)} of {terms.move:g} s; {bank:.1f} s of the {terms.bank:g} s bank left",
    )
    yield _Item(
        _mark(report.results, lambda fault: fault.cause is Cause.OUT_OF_MEMORY),
        "Peak memory",
        f"{peak} of {size(terms.memory)}" if (peak := _memory(report)) else "not measured",
    )


def _games(what: str, results: Sequence[CheckResult]) -> _Item:
    faulted = sum(bool(result.faults) for result in results)
    found = counted(len(results), "game") + (f", {faulted} with faults" if faulted else "")
    return _Item(_mark(results, lambda _: True), what, found if results else "not tried")


def _mark(results: Sequence[CheckResult], counts: Callable[[Fault], bool]) -> str:
    binding = [result.check_game.binding for result in results if any(map(counts, result.faults))]
    return "FAIL" if any(binding) else "warn" if binding else "ok" if results else "-"


def _failures(report: CheckReport) -> list[tuple[CheckResult, Fault]]:
    """The first of each mistake: faults that begin alike, but for their figures, are one."""
    first: dict[tuple[str, Cause], tuple[CheckResult, Fault]] = {}
    for result in report.results:
        for fault in result.faults:
            kind = _kind(result, fault)
            if kind or fault.decision == 0:
                first.setdefault(
                    (re.sub(r"\d", "", fault.detail)[:40], fault.cause), (result, fault)
                )
    return list(first.values())


def _explain(
    out: Console, report: CheckReport, result: CheckResult, fault: Fault, league: Path | None
) -> None:
    check_game = result.check_game
    when = f"move {fault.decision} ({_kind(result, fault)})" if fault.decision else "start-up"
    aside = "" if check_game.binding else ", which this league does not play"
    out.print()
    where = f"on {check_game.map_settings.id} with {check_game.players} players"
    heading = f"{fault.cause.capitalize()} at {when}, {where}"
    paragraph(out, heading + aside, "bold red" if check_game.binding else "bold yellow")
    say(out, f"{printable(fault.detail)}.{excerpt(fault.output)}")
    if fault.reply:
        say(out, f"Its reply: {printable(fault.reply)}")
    paragraph(out, f"What to change: {advice(fault)}")
    if result.probe:
        paragraph(out, "Its own games did not lead here, so it took over another's for this move.")
    else:
        say(out, f"To see it again: {_command(report, check_game, league)}", "dim")
        if check_game.launch.reuses and result is not report.results[0]:
            paragraph(out, _REUSED, "dim")


def _command(report: CheckReport, check_game: CheckGame, league: Path | None) -> str:
    bots = [
        _reference(report) if n == check_game.seat else "greedy" for n in range(check_game.players)
    ]
    options = ["--map", check_game.map_settings.id, "--seed", check_game.seed]
    options += ["--round-limit", str(check_game.map_settings.round_limit)]
    options += [
        word for variant in check_game.map_settings.variants for word in ("--variant", variant)
    ]
    options += ["--league", str(league)] if league else []
    return f"arena play {' '.join(bots)} {shlex.join(options)}"


def _reference(report: CheckReport) -> str:
    return shlex.quote(report.source.name if is_shipped(report.source) else str(report.source))


def _problem(report: CheckReport) -> str:
    """What failed first. An exit status says little, so the main error that was printed follows."""
    text = printed = ""
    if report.refusal is not None:
        text, *lines = report.refusal.split("\n")
        text = text.removeprefix(str(report.source)).lstrip("/: ")
        printed = "\n".join(line.removeprefix("  | ") for line in lines)
    elif failures := _failures(report):
        fault = failures[0][1]
        text, printed = f"{fault.cause}: {fault.detail}", fault.output
    text = text.partition(". ")[0][:120]
    error = main_error(printed) if "exited with status" in text else ""
    return f"{text}: {error[:160]}" if error else text


def _kind(result: CheckResult, fault: Fault) -> str:
    return next((kind for kind, first in result.kinds.items() if first == fault), "")


def _memory(report: CheckReport) -> str | None:
    peak = max((result.memory or 0 for result in report.results), default=0)
    return f"{peak >> 20} MB" if peak else None


def _time(seconds: float | None) -> str:
    return "-" if seconds is None else f"{seconds * 1000:,.0f} ms"
