"""Prints one decision of a stored game, a bot's new replies to it, and a bot's log."""

import json
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from rich.console import Console
from rich.text import Text

from arena.authoring.debug import Decision, ListedFault
from arena.bots.parameters import NO_PARAMETERS, BotSource
from arena.bots.program import Program
from arena.host.output import excerpt
from arena.inputs.text import counted, printable
from arena.matches.match import Fault
from arena.presentation.advice import debug_command
from arena.referee.ask_again import Reply
from arena.referee.requests import requests_of
from arena.referee.seat import written
from arena.referee.transports.stdio import request_line
from arena.terminal.console import say
from arena.terminal.narration import Narrator
from powergrid import Game
from powergrid._json.options import encode_options


def show_faults(
    out: Console, path: Path, faults: Sequence[ListedFault], *, of_league: bool
) -> None:
    """Each fault, with the command that shows it. `of_league` is False for a private zip."""
    for game, bot, fault in faults:
        when = f"move {fault.decision}" if fault.decision else "the start"
        say(out, printable(f"{bot}, {when}: {fault.cause}. {fault.detail}."))
        command = debug_command(path, game, fault, bot if of_league else None)
        out.print(Text(f"  {printable(command)}", "cyan"), soft_wrap=True)  # It stays one line.
    if not faults:
        say(out, "There is no fault to show.")
    elif of_league:
        say(out, "\nThese are the faults of each bot's first game with each cause of fault.")
    else:
        say(out, "\nPut your bot's folder in place of BOT.")


def show_decision(out: Console, decision: Decision) -> None:
    title, stored, game, seat, number, *_ = decision
    names, view = [bot.name for bot in stored.bots], game.view(seat)
    narrator = Narrator(out, out, title, names)
    narrator.tell_table(view)
    if number:
        when = f"round {view.round}, Step {view.step}, {view.phase.name.lower()}"
        say(out, f"\nMove {number}, by {printable(names[seat])}: {when}", "bold")
        narrator.tell_position(view)
        say(out, f"  Its cities: {printable(', '.join(view.me.cities)) or 'none'}", "cyan")
        _show_options(out, game)
    faults = [fault for fault in stored.faults if fault.seat == seat]
    say(out, "\nIts reply" if number else f"\nThe start of {printable(names[seat])}", "bold")
    if fault := next((fault for fault in faults if fault.decision == number), None):
        _show_fault(out, fault)
    else:
        forfeited = any(fault.forfeit and fault.decision < number for fault in faults)
        by = "It had forfeited. Its stand-in played " if forfeited else ""
        say(out, f"  {by}{written(stored.replay.moves[number - 1])}")
    if not decision.launched:
        say(out, "\nThe cause lies in its earlier games. To list their faults, leave out GAME.")


def print_requests(decision: Decision) -> None:
    moves = decision.stored.replay.moves[: decision.number]
    for method, request in requests_of(decision.match, decision.seat, moves):
        print(request_line(method, request).decode())


def show_version_missing(out: Console, decision: Decision) -> None:
    name, version = decision.stored.bots[decision.seat]
    if decision.places is None:
        say(out, "\nTo put the same requests to your bot, add --with BOT.")
        return
    say(out, f"\nThe version of {name} that played this game, {version}, is no longer kept.")
    if decision.places.current is None:
        say(out, f"{name} is no longer where it was. To ask a bot again, add --with BOT.")


def show_asked(out: Console, decision: Decision, source: BotSource | str, program: Program) -> None:
    same = program.version == decision.stored.bots[decision.seat].version
    if isinstance(source, str):
        which, given = source, NO_PARAMETERS
    else:
        given, version = source.parameters, "the same" if same else "another"
        which = f"{given.around(str(source.path))}, {version} version"
    say(out, f"\nAsked again, with no clock: {which}", "bold")
    if decision.places and (played := decision.places.parameters) and played != given:
        command = shlex.quote(played.around("BOT"))
        say(out, f"  The bot that played had other arguments or variables: {command}", "yellow")


def show_replies(out: Console, decision: Decision, replies: Sequence[Reply]) -> None:
    stored, faulted = decision.stored, {fault.decision for fault in decision.stored.faults}
    changed = [
        number
        for number, outcome, _ in replies
        if 0 < number < decision.number and number not in faulted
        if outcome != stored.replay.moves[number - 1]
    ]
    if changed:
        say(out, f"  It differs at {counted(len(changed), 'earlier move')}, first at {changed[0]}.")
    if not replies:
        say(out, "  It starts. It was not asked for any move.")
        return
    (number, outcome, seconds), limit = replies[-1], stored.conditions.move
    if isinstance(outcome, Fault):
        if number != decision.number:
            say(out, f"  It got only as far as {f'move {number}' if number else 'its start'}:")
        _show_fault(out, outcome)
        return
    say(out, f"  {written(outcome)}")
    over = f", which is over the {limit * 1000:,.0f} ms for a move, so it would draw on the bank"
    took = f"  That is legal, and took {seconds * 1000:,.0f} ms{over if seconds > limit else ''}."
    say(out, took, "yellow" if seconds > limit else "green")


def show_log(out: Console, bot: str, log: str | None) -> None:
    state = {None: "had used up its room for logs.", "": "left no log."}.get(log, "printed:")
    say(out, f"{bot} {state}{excerpt(log or '', lines=sys.maxsize)}")


def _show_options(out: Console, game: Game) -> None:
    options = game.options()
    ((kind, fields),) = encode_options(options, game.view(0).rules).items()
    say(out, f"\nOptions: {kind}", "bold")
    for name, value in fields.items():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            lines = (f"    {json.dumps(item, ensure_ascii=False)}" for item in value)
            say(out, "\n".join([f"  {name}:", *lines]))
        else:
            say(out, f"  {name}: {json.dumps(value, ensure_ascii=False)}")
    say(out, f"  default_move: {written(options.default)}")


def _show_fault(out: Console, fault: Fault) -> None:
    if fault.reply:
        say(out, f"  {printable(fault.reply)}")
    say(out, f"  {fault.cause.capitalize()}: {printable(fault.detail)}.", "red")
    if fault.output.strip():
        say(out, f"  Its last output:{excerpt(fault.output, lines=40)}")
