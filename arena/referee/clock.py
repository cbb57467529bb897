"""Times a bot, less the time that the host took from it. docs/sandbox.md gives the reasoning.

There are two kinds of evidence, and a bot can make neither. The game's CPU pressure grows only
while none of the game has a core. A late heartbeat shows a suspended host only for the time in
which the referee was neither running nor waiting for a core.
"""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Self

import trio

from arena.host.confine.cgroups import stalled
from arena.matches.errors import HostError

PATIENCE = 4
"""A call is given up after this many times its limit, whoever took the time."""

_NOISE = 0.005


class TimedCall:
    """One call, timed from now to the end of its `with`. Times are in seconds."""

    def __init__(
        self, watch: "Stopwatch", free: float, limit: float, interrupt: Callable[[], None]
    ) -> None:
        self._watch, self.free, self.limit, self.interrupt = watch, free, limit, interrupt
        self.stalled_before, self.began = watch.stalled(), time.monotonic()
        self.wall = 0.0
        self.own = 0.0
        """What is left of `wall` without the host's part."""
        self.interrupted = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._watch.finish(self)

    @property
    def left(self) -> float:
        """Until the call is given up."""
        return self.began + self.limit * PATIENCE - time.monotonic()

    def void_if_host_was_slow(self, bot: str, allowed: float, *, silent: bool) -> None:
        """Raises `HostError` if the call was late or given up, and that was the host's doing."""
        nearly_all = allowed < self.wall and self.own * PATIENCE <= self.wall + _NOISE
        if self.own <= allowed and (silent or nearly_all):
            raise HostError(
                f"the host was overloaded or suspended for {(self.wall - self.own) * 1000:,.0f} of "
                f"the {self.wall * 1000:,.0f} ms that {bot} was waited for (a quieter host or a "
                "longer clock would help)"
            )


class Stopwatch:
    """Run `keep_watch` in trio, and time calls from the game's thread."""

    def __init__(self, pressure: int | None, move: float) -> None:
        self._pressure = pressure
        self._interval = min(0.1, max(0.005, move / 5))
        self._call_now: TimedCall | None = None
        self._advanced = True
        self._gaps: deque[tuple[float, float]] = deque(maxlen=1000)  # each one's end and length
        self._waits: dict[int | None, float] = {}
        self._cpu, self._last_beat = time.process_time(), math.inf
        self._beat()

    def time_call(self, free: float, limit: float, interrupt: Callable[[], None]) -> TimedCall:
        """`interrupt` is called, in trio, once the bot itself has used `limit`.

        The host's part is looked into only for a call that takes longer than `free`.
        """
        self._call_now = call = TimedCall(self, free, limit, interrupt)
        return call

    def finish(self, call: TimedCall) -> None:
        self._call_now, self._advanced = None, True
        call.wall, lost = time.monotonic() - call.began, 0.0
        if call.wall > call.free:
            lost = self.stalled() - call.stalled_before
            trio.from_thread.run_sync(self._beat)
            lost += self._suspended(call)
        call.own = max(call.own, call.wall - lost)

    def has_advanced(self) -> bool:
        """Whether a call is being timed, or one has ended since this was last asked."""
        advanced, self._advanced = self._advanced, False
        return advanced or self._call_now is not None

    async def keep_watch(self) -> None:
        while True:
            await trio.sleep(self._interval)
            now, call = self._beat(), self._call_now
            if call is not None and now - call.began > call.limit:
                lost = self.stalled() - call.stalled_before + self._suspended(call)
                if now - call.began - lost > call.limit and call is self._call_now:
                    call.own, call.interrupted = now - call.began - lost, True
                    call.interrupt()

    def stalled(self) -> float:
        return 0.0 if self._pressure is None else stalled(self._pressure)

    def _suspended(self, call: TimedCall) -> float:
        gaps = tuple(self._gaps)
        return sum(min(length, end - call.began) for end, length in gaps if end > call.began)

    def _beat(self) -> float:
        now, cpu, waits = time.monotonic(), time.process_time(), dict(_run_queue_waits())
        busy = cpu - self._cpu + sum(wait - self._waits.get(t, 0) for t, wait in waits.items())
        gap = now - self._last_beat - self._interval - busy
        if gap > _NOISE:
            self._gaps.append((now, gap))
        self._last_beat, self._cpu, self._waits = now, cpu, waits
        return now


def _run_queue_waits() -> Iterator[tuple[int | None, float]]:
    """For each thread that could hold up the heartbeat, how long it has waited for a core."""
    for thread in threading.enumerate():
        with suppress(OSError, IndexError):
            figures = Path(f"/proc/self/task/{thread.native_id}/schedstat").read_bytes()
            yield thread.native_id, int(figures.split()[1]) / 1e9
