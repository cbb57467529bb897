"""A trusted Python bot that plays inside the referee: timed, but neither confined nor paused."""

import ctypes
import io
import math
import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any

from arena.bots.program import Program
from arena.bots.python_loader import FILES_ADVICE, IN_PROCESS_ERRORS, LoadedScript, script_of
from arena.host.output import Output
from arena.host.python_environment import own_packages
from arena.matches.match import Cause
from arena.referee.clock import TimedCall
from arena.referee.players.breakpoints import explain_breakpoint
from arena.referee.players.interface import Answer, GameContext
from arena.referee.transports.interface import BotError
from arena.sdk import Bot, Clock
from arena.sdk._breakpoint import refuse
from arena.sdk._seat import answer, report
from powergrid import Options, Result, View
from powergrid.events import Event

_END_SECONDS = 1.0


class _OvertimeError(BaseException):
    """Interrupts a bot that has used up its time. The bot's `except Exception` cannot catch it."""


class _Printed(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, output: Output) -> None:
        self._output = output

    def write(self, text: str) -> int:
        self._output.add(text.encode(errors="backslashreplace"))
        return len(text)


class InProcessPlayer:
    """A `SeatPlayer` that calls a Python bot directly, in the game's thread."""

    def __init__(
        self, program: Program, context: GameContext, echo: Callable[[str], None] | None
    ) -> None:
        self._program, self._context, self._conditions = program, context, context.match.conditions
        self._output = Output(echo)
        self._printed = _Printed(self._output)
        self._arguments = [*script_of(program.line), *program.parameters.args]
        self._bot = Bot()
        self._lock = threading.Lock()
        self._bot_thread: int | None = None
        self.timed = context.match.timed
        self.startup = 0.0

    def start(self, view: View) -> None:
        allowed = self._conditions.startup if self.timed else math.inf
        seed = self._context.match.seeds[view.seat]
        outcome, call = self._call(lambda: _load(self._program).seat(view, seed), allowed, allowed)
        self.startup = call.own
        if isinstance(outcome, BotError):
            raise BotError(Cause.NO_START, outcome.detail, fatal=True)
        call.void_if_host_was_slow(self._program.name, allowed, silent=False)
        if outcome is None or call.own > allowed:
            raise BotError(
                Cause.NO_START, f"The bot did not start within {allowed:g} s", fatal=True
            )
        self._bot = outcome

    def decide(
        self, decision: int, view: View, options: Options, events: Sequence[Event], bank: float
    ) -> Answer:
        move, bot = self._conditions.move, self._bot
        allowed = move + bank if self.timed else math.inf
        bot.events, bot.clock = tuple(events), Clock(move, bank)
        outcome, call = self._call(
            partial(answer, bot, view, options), move, allowed + self._conditions.grace
        )
        if isinstance(outcome, BotError):
            return Answer(outcome, call.own)
        call.void_if_host_was_slow(self._program.name, allowed, silent=False)
        return (
            Answer(None, call.own) if outcome is None else Answer(outcome[0], call.own, outcome[1])
        )

    def end(self, result: Result) -> None:
        self._call(partial(self._bot.end, result), _END_SECONDS, _END_SECONDS)

    def silence(self, detail: str) -> BotError:
        return BotError(Cause.TIMEOUT, detail, fatal=True)

    def last_output(self) -> str:
        return self._output.take_recent()

    def log(self) -> str:
        return self._output.log()

    def peak_memory(self) -> None:
        """The bot's memory cannot be measured apart from the referee's."""

    def stop(self) -> None:
        """There is nothing to stop, as the bot runs only while it is called."""

    def close(self) -> None:
        self._interrupt()

    def _call(self, action: Callable[[], Any], free: float, limit: float) -> tuple[Any, TimedCall]:
        """Time `action`. The outcome is its value, a `BotError` on failure, or None if cut off."""
        outcome, stopwatch = None, self._context.stopwatch
        with self._own_surroundings(), stopwatch.time_call(free, limit, self._interrupt) as call:
            try:
                try:
                    self._bot_thread = threading.get_ident()
                    outcome = action()
                finally:
                    with self._lock:
                        self._bot_thread = None
            except _OvertimeError:
                self._bot_thread = None
            except BaseException as error:
                summary = report(error, self._program.folder)
                if isinstance(error, IN_PROCESS_ERRORS) and self.startup:
                    summary += f". {FILES_ADVICE}"
                detail = f"The bot failed with {summary}"
                detail = explain_breakpoint(self._program, detail, self._output.recent())
                outcome = BotError(Cause.CRASH, detail, fatal=True)
        self._output.echo_rest()
        return outcome, call

    @contextmanager
    def _own_surroundings(self) -> Iterator[None]:
        """Give the bot the streams, arguments and variables that its own process would have."""
        usual, env = (sys.stdin, sys.stdout, sys.stderr, sys.argv), self._program.parameters.env
        replaced = {name: os.environ[name] for name, _ in env if name in os.environ}
        sys.stdin, sys.argv = io.StringIO(), self._arguments  # The worker's stdin carries its jobs.
        sys.stdout = sys.stderr = self._printed
        hook, sys.breakpointhook = sys.breakpointhook, refuse
        if env:
            os.environ.update(env)
        try:
            yield
        finally:
            sys.stdin, sys.stdout, sys.stderr, sys.argv = usual
            sys.breakpointhook = hook
            if env:
                for name, _ in env:
                    os.environ.pop(name, None)
                os.environ.update(replaced)

    def _interrupt(self) -> None:
        """Raise `_OvertimeError` in the bot. A long call to C delays it until that call returns."""
        with self._lock:
            if self._bot_thread is not None:
                thread, error = ctypes.c_ulong(self._bot_thread), ctypes.py_object(_OvertimeError)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)


@lru_cache(maxsize=256)
def _load(program: Program) -> LoadedScript:
    packages = own_packages(program.python)
    return LoadedScript(program.folder, program.line, packages, program.parameters.args)
