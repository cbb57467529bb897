"""One bot's process, as the game's thread sees it: launched, called against a clock, and paused."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import trio

from arena.bots.confine.limits import HostError
from arena.bots.launcher import Launcher
from arena.bots.process import Process
from arena.bots.program import Program
from arena.protocol import ADDRESS_VARIABLE, Fields
from arena.protocol import bot_pb2 as pb
from arena.referee.clock import Lap, Stopwatch
from arena.referee.grpc_link import GrpcLink
from arena.referee.link import BotError, HungUpError, Link, SilenceError
from arena.referee.match import Cause, Conditions
from arena.referee.stdio_link import StdioLink

_END_SECONDS = 1.0


class Stage(NamedTuple):
    """What the bots of one game share."""

    launcher: Launcher
    nursery: trio.Nursery
    stopwatch: Stopwatch
    conditions: Conditions
    timed: bool


class Answer(NamedTuple):
    reply: pb.DecideResponse | BotError | None
    """None if the bot stayed silent."""
    seconds: float
    """What the bot took, without the host's part."""


class Contestant:
    """Every method but `close` blocks. `HostError` means that the game must not count."""

    def __init__(self, program: Program, stage: Stage, echo: Callable[[str], None] | None) -> None:
        self._program, self._stage, self._echo = program, stage, echo
        self._stdio = program.protocol == "stdio"
        self._link: Link = (
            StdioLink(patience=min(0.5, stage.conditions.move / 2))
            if self._stdio
            else GrpcLink(program.address or "")
        )
        self.process: Process | None = None
        self.timed = program.address is None and stage.timed
        self.startup = 0.0

    def start(self, request: Fields) -> None:
        """Launch the bot, and make the Start call. Raises `BotError`."""
        allowed = self._stage.conditions.startup if self.timed else math.inf
        data, connected = self._link.encode("Start", request), False
        if self._program.address is None:
            self._launch()

        def wait() -> None:
            trio.from_thread.check_cancelled()
            if self.process is None or self.process.status is not None:
                raise HungUpError(f"Nothing listens at {self._program.address}")
            if lap.left < 0:
                raise SilenceError
            time.sleep(0.003)

        failure: Exception | None = None
        with self._stage.stopwatch.lap(allowed, allowed, self._link.close) as lap:
            try:
                self._link.connect(wait)
                connected = True
                self._link.call("Start", data, lap.left)
            except (BotError, HungUpError, SilenceError) as error:
                failure = error
        self.startup = lap.own
        if isinstance(failure, BotError | HungUpError):
            blamed = self._blame(failure, starting=True)
            cause = blamed.cause if blamed.cause is Cause.OUT_OF_MEMORY else Cause.NO_START
            raise BotError(cause, blamed.detail, fatal=True)
        self._pause()
        self._excuse(lap, allowed, silent=failure is not None)
        if lap.own > allowed:
            task = "answer Start" if connected else f"listen on {ADDRESS_VARIABLE}"
            flush = ". It must write a line, {}, and flush stdout" if self._stdio else ""
            detail = f"The bot did not {task} within {allowed:g} s of its launch{flush}"
            raise self._explained(BotError(Cause.NO_START, detail, fatal=True))

    def decide(self, request: Fields, allowed: float) -> Answer:
        conditions, data = self._stage.conditions, self._link.encode("Decide", request)
        allowed = allowed if self.timed else math.inf
        outcome: bytes | Exception
        self._resume()
        # A bot that is late is still busy. Waiting for it spares its next move the delay.
        limit = allowed + conditions.grace
        with self._stage.stopwatch.lap(conditions.move, limit, self._link.close) as lap:
            try:
                outcome = self._link.call("Decide", data, lap.left)
            except (BotError, HungUpError, SilenceError) as error:
                outcome = error
        if lap.interrupted:  # whatever came at the last moment, the link is closed
            outcome = SilenceError()
        if isinstance(outcome, HungUpError) or (isinstance(outcome, BotError) and outcome.fatal):
            return Answer(self._blame(outcome, starting=False), lap.own)
        self._pause()
        self._excuse(lap, allowed, silent=isinstance(outcome, SilenceError))
        if not isinstance(outcome, bytes):
            return Answer(outcome if isinstance(outcome, BotError) else None, lap.own)
        try:
            return Answer(self._link.decode(outcome), lap.own)
        except BotError as error:
            return Answer(error, lap.own)

    def end(self, request: Fields) -> None:
        self._resume()
        with suppress(BotError, HungUpError, SilenceError):
            self._link.call("End", self._link.encode("End", request), _END_SECONDS)
        self._pause()

    def silence(self, detail: str) -> BotError:
        """The fault of a bot that never replied."""
        flush = ". A reply must end with a newline, and be flushed" if self._stdio else ""
        return self._explained(BotError(Cause.TIMEOUT, detail + flush, fatal=True))

    def last_output(self) -> str:
        if self.process is None:
            return ""
        trio.from_thread.run_sync(self.process.catch_up)
        return trio.from_thread.run_sync(self.process.output.take_recent)

    def log(self) -> str:
        if self.process is None:
            return ""
        trio.from_thread.run_sync(self.process.catch_up)
        return trio.from_thread.run_sync(self.process.output.log)

    def stop(self) -> None:
        """Kill the bot in mid-game, and see it gone before a rival's clock starts."""
        self._link.close()
        if self.process is not None:
            trio.from_thread.run_sync(self.process.kill)
            trio.from_thread.run(self.process.wait, math.inf)

    def close(self) -> None:
        self._link.close()

    def _launch(self) -> None:
        launcher, nursery, _, conditions, _ = self._stage
        stdio = self._link.stdio if isinstance(self._link, StdioLink) else None
        command = self._program.command(conditions.limits)
        process = trio.from_thread.run(nursery.start, launcher.run, command, self._echo, stdio)
        assert isinstance(process, Process)
        self.process = process
        if stdio is None:
            self._link = GrpcLink(process.socket)

    def _pause(self) -> None:
        if self.process is not None and self.timed:
            self.process.pause()

    def _resume(self) -> None:
        if self.process is not None and self.timed:
            self.process.resume()

    def _excuse(self, lap: Lap, allowed: float, *, silent: bool) -> None:
        if lap.is_hosts(allowed) or (silent and lap.own <= allowed):
            raise HostError(
                f"the host was overloaded or suspended for {(lap.wall - lap.own) * 1000:,.0f} of "
                f"the {lap.wall * 1000:,.0f} ms that {self._program.name} was waited for"
            )

    def _blame(self, error: BotError | HungUpError, *, starting: bool) -> BotError:
        """A failed call says less than the way in which the process ended."""
        blamed = (
            error if isinstance(error, BotError) else BotError(Cause.CRASH, str(error), fatal=True)
        )
        if self.process is None:
            return blamed
        trio.from_thread.run(self.process.wait, 1.0 if isinstance(error, HungUpError) else 0.01)
        if self.process.status is not None and blamed.cause is Cause.CRASH:
            detail = f"The bot {self.process.describe_exit()}"
            if starting:
                detail += " before it was ready"
            if self.process.status == 0 and self._stdio:
                detail += ". It must keep reading lines until stdin closes"
            elif self.process.status == 0 and starting:
                detail += (
                    ". It must keep serving gRPC (in Python, end with serve(YourBot)), unless "
                    "bot.yaml says 'protocol: stdio'"
                )
            blamed = BotError(Cause.CRASH, detail, fatal=True)
        return self._explained(blamed)

    def _explained(self, error: BotError) -> BotError:
        """The same fault, or the limit that lies behind it."""
        if self.process is None:
            return error
        conditions = self._stage.conditions
        trio.from_thread.run_sync(self.process.catch_up)
        complaint = error.detail if error.cause is Cause.CRASH or self.process.status else None
        if (failure := self.process.memory_failure(conditions.memory, complaint)) is not None:
            return BotError(Cause.OUT_OF_MEMORY, f"The bot {failure}", fatal=True)
        if self.process.counters().refused_processes:
            error.detail += (
                f". It had reached its limit of {conditions.processes} processes and threads"
            )
        return error
