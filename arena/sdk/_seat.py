"""Starts a `Bot`, asks it for moves and reports its errors, whether served or in process."""

import os
import random
import sys
from collections.abc import Callable

from arena.protocol import NOTE_LENGTH
from arena.protocol.kinds import KINDS
from arena.sdk._bot import Bot
from powergrid import Board, Move, Options, Rules, View


def seat_bot(factory: Callable[[], Bot], seed: int, seat: int, board: Board, rules: Rules) -> Bot:
    """A new bot, started for one game."""
    random.seed(seed + (1 << 32))  # not the stream of `Bot.random`
    Bot.random = random.Random(seed)  # on the class, so that `__init__` has it too
    bot: object = factory()
    if not isinstance(bot, Bot):
        raise TypeError(f"A bot's factory must return an instance of Bot, not {bot!r}")
    bot.random = bot.random  # keep this one, even if another bot is seated in this process
    bot.start(seat, board, rules)
    return bot


def answer(bot: Bot, view: View, options: Options) -> tuple[Move, str]:
    """Ask the bot for its move, and return that with the bot's note."""
    bot.note = ""
    move: object = bot.decide(view, options)
    if not isinstance(move, Move):
        method = f"{type(bot).__name__}.{KINDS[type(options)]}"
        raise TypeError(f"{method} returned {move!r}, not a move such as options.default")
    return move, str(bot.note)[:NOTE_LENGTH].encode(errors="replace").decode() if bot.note else ""


def report(error: BaseException, home: str | os.PathLike[str]) -> str:
    """Print the traceback from the bot's own code on. Returns a summary that fits gRPC's limit."""
    import traceback  # Most bots never need it, and it would slow every start.

    folder = f"{home}{os.sep}"
    trace = traceback.TracebackException.from_exception(error)
    own = [place for place, frame in enumerate(trace.stack) if frame.filename.startswith(folder)]
    summary = f"{type(error).__name__}: {error}"[:300]
    if own:
        last = trace.stack[own[-1]]
        summary += f" ({last.filename.removeprefix(folder)}, line {last.lineno})"
        del trace.stack[: own[0]]
    print("".join(trace.format()).replace(folder, ""), end="", file=sys.stderr)
    return summary.encode(errors="replace").decode()
