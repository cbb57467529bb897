"""A run's progress on stderr: a live bar on a terminal, and plain lines anywhere else."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import timedelta

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from arena.inputs.text import counted
from arena.presentation.league_events import describe
from arena.store.events import GameFinished, LeagueEvent, Scheduled
from arena.terminal.console import say

_SECONDS_BETWEEN_LINES = 60


class RunProgress:
    def __init__(self, out: Console, bar: Progress) -> None:
        self._out, self._bar = out, bar
        self._task = bar.add_task("", visible=False)
        self._played = self._played_before = self._total = self._faults = 0
        self._began = self._last_line = time.monotonic()

    @staticmethod
    @contextmanager
    def open(out: Console) -> Iterator["RunProgress"]:
        columns = BarColumn(bar_width=24), TextColumn("{task.description}", markup=False)
        bar = Progress(*columns, console=out, transient=True, refresh_per_second=2)
        # Even a disabled bar prints an empty line when it stops.
        with bar if out.is_interactive else nullcontext():
            yield RunProgress(out, bar)

    def show(self, event: LeagueEvent) -> None:
        if (text := describe(event)) is not None:
            say(self._out, text)
        if isinstance(event, Scheduled):
            self._begin(event.played, event.games)
        elif isinstance(event, GameFinished):
            self._advance(event.faults)

    def _begin(self, played: int, total: int) -> None:
        self._played = self._played_before = played
        self._total, self._faults = total, 0
        self._began = self._last_line = time.monotonic()
        if played == total:
            self._bar.update(self._task, visible=False)
            say(self._out, f"All {counted(total, 'game')} are already played")
            return
        earlier = f"; already played: {played:,}" if played else ""
        say(self._out, f"Playing {counted(total - played, 'game')}{earlier}")
        self._bar.update(
            self._task,
            total=total,
            completed=played,
            visible=True,
            description=f"{played:,}/{total:,} games",
        )

    def _advance(self, faults: int) -> None:
        self._played += 1
        self._faults += faults
        now = time.monotonic()
        status = self._status(now - self._began)
        self._bar.update(self._task, completed=self._played, description=status)
        new_tenth = self._played * 10 // self._total > (self._played - 1) * 10 // self._total
        due = new_tenth or now - self._last_line > _SECONDS_BETWEEN_LINES
        if self._played == self._total or (due and not self._out.is_interactive):
            self._last_line = now
            say(self._out, status)

    def _status(self, seconds: float) -> str:
        left = seconds / (self._played - self._played_before) * (self._total - self._played)
        timing = f"{_clock(left)} left" if left else f"in {_clock(seconds)}"
        faults = counted(self._faults, "new fault" if self._played_before else "fault")
        return f"{self._played:,}/{self._total:,} games, {faults}, {timing}"


def _clock(seconds: float) -> str:
    return str(timedelta(seconds=round(seconds)))
