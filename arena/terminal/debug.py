"""What `arena debug` prints: one decision of a stored game, and a bot's new replies."""

import json
from collections.abc import Sequence

from rich.console import Console

from arena.host.output import excerpt
from arena.inputs.text import counted, printable
from arena.matches.match import Fault
from arena.protocol.options import encode_options
from arena.referee.ask_again import Reply
from arena.referee.seat import written
from arena.store.reader import StoredGame
from arena.terminal.console import say
from arena.terminal.narration import Narrator
from powergrid import Game


def show_decision(
    out: Console, title: str, stored: StoredGame, game: Game, seat: int, decision: int
) -> None:
    """`game` stands just before that decision. Decision 0 is the seat's start."""
    names, view = [row.bot for row in stored.rows], game.view(seat)
    narrator = Narrator(out, out, title, names)
    narrator.tell_table(view)
    if decision:
        when = f"round {view.round}, Step {view.step}, {view.phase.name.lower()}"
        say(out, f"\nMove {decision}, by {printable(names[seat])}: {when}", "bold")
        narrator.tell_position(view)
        say(out, f"  Its cities: {printable(', '.join(view.me.cities)) or 'none'}", "cyan")
        _show_options(out, game)
    fault = next((f for f in stored.faults if (f.seat, f.decision) == (seat, decision)), None)
    say(out, "\nIts reply" if decision else f"\nThe start of {printable(names[seat])}", "bold")
    if fault is not None:
        _show_fault(out, fault)
    elif any(f.seat == seat and f.forfeit and f.decision < decision for f in stored.faults):
        say(
            out,
            f"  It had forfeited. Its stand-in played {written(stored.replay.moves[decision - 1])}",
        )
    else:
        say(out, f"  {written(stored.replay.moves[decision - 1])}")


def show_replies(out: Console, replies: Sequence[Reply], stored: StoredGame, decision: int) -> None:
    faulted = {fault.decision for fault in stored.faults}
    earlier = [reply for reply in replies if reply.decision < decision]
    changed = [
        reply.decision
        for reply in earlier
        if reply.decision and reply.decision not in faulted
        if reply.outcome != stored.replay.moves[reply.decision - 1]
    ]
    if changed:
        say(out, f"  It differs at {counted(len(changed), 'earlier move')}, first at {changed[0]}.")
    if not replies:
        say(out, "  It starts. It was not asked for any move.")
        return
    last = replies[-1]
    if isinstance(last.outcome, Fault):
        if last.decision != decision:
            where = f"move {last.decision}" if last.decision else "its start"
            say(
                out,
                f"  It got only as far as {where}:",
            )
        _show_fault(out, last.outcome)
        return
    say(out, f"  {written(last.outcome)}")
    limit = stored.conditions.move
    slow = (
        f", which is over the {limit * 1000:,.0f} ms that are free" if last.seconds > limit else ""
    )
    took = f"  That is legal, and took {last.seconds * 1000:,.0f} ms{slow}."
    say(out, took, "yellow" if slow else "green")


def _show_options(out: Console, game: Game) -> None:
    options = game.options()
    ((kind, fields),) = encode_options(options, game.view(0).rules).items()
    say(out, f"\nOptions: {kind}", "bold")
    for name, value in fields.items():
        listed = isinstance(value, list) and value and isinstance(value[0], dict)
        lines = [json.dumps(item, ensure_ascii=False) for item in (value if listed else [value])]
        say(
            out,
            f"  {name}:"
            + ("".join(f"\n    {line}" for line in lines) if listed else f" {lines[0]}"),
        )
    say(out, f"  default_move: {written(options.default)}")


def _show_fault(out: Console, fault: Fault) -> None:
    if fault.reply:
        say(out, f"  {printable(fault.reply)}")
    say(out, f"  {fault.cause.capitalize()}: {printable(fault.detail)}.", "red")
    if fault.output.strip():
        say(out, f"  Its last output:{excerpt(fault.output, lines=40)}")
