"""What `arena compare` shows: its progress on stderr, and its verdict."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.live import Live
from rich.text import Text

from arena.authoring.compare import Pair
from arena.inputs.text import counted, printable
from arena.matches.match import Fault
from arena.ratings.sequential import SequentialTest, Verdict, deal_score
from arena.terminal.console import console, data_stream, paragraph, say

_SECONDS_BETWEEN_LINES = 10
_GAUGE = 21


class Comparison:
    def __init__(self, new: str, old: str, test: SequentialTest, gain: float) -> None:
        self._names, self._test, self._gain = (new, old), test, gain
        self._faults = [0, 0]
        self._first_faults: dict[int, Fault] = {}
        self._out: Console | None = None
        self._live: Live | None = None
        self._last_line = -float("inf")

    @property
    def games(self) -> int:
        return 2 * self._test.deals

    @contextmanager
    def showing(self, out: Console) -> Iterator[None]:
        self._out = out
        if not out.is_interactive:
            yield
            return
        with Live(Text(self._status()), console=out, transient=True) as self._live:
            yield

    def take(self, pair: Pair) -> bool:
        """Count a deal. Returns whether more are needed."""
        self._test.add(deal_score(pair.ranks))
        for side, faults in enumerate((pair.new_faults, pair.old_faults)):
            self._faults[side] += len(faults)
            if faults:
                self._first_faults.setdefault(side, faults[0])
        if self._live is not None:
            self._live.update(Text(self._status()))
        elif self._out is not None and time.monotonic() - self._last_line > _SECONDS_BETWEEN_LINES:
            self._last_line = time.monotonic()
            say(self._out, self._status())
        return self._test.verdict is Verdict.INCONCLUSIVE

    def conclude(self, *, as_json: bool) -> None:
        test, (new, old) = self._test, self._names
        if as_json:
            figures = {name: round(value, 2) for name, value in test.difference._asdict().items()}
            faults = dict(zip(("new_faults", "old_faults"), self._faults, strict=True))
            data = {"new": new, "old": old, "verdict": test.verdict, **figures, "games": self.games}
            print(json.dumps(data | faults, indent=2), file=data_stream())
            return
        out = console()
        verdict = {
            Verdict.STRONGER: f"Stronger: {new} is stronger than {old}.",
            Verdict.NOT_STRONGER: f"Not stronger: {new} is not {self._gain:g} Elo ahead of {old}.",
            Verdict.INCONCLUSIVE: f"Inconclusive: more games are needed to tell {new} from {old}.",
        }[test.verdict]
        paragraph(out, verdict, "bold")
        elo, low, high = map(round, test.difference)
        interval = f"likely {low:+} to {high:+}"
        say(out, f"Difference: {elo:+} Elo ({interval}), from {counted(self.games, 'game')}.")
        for side, fault in sorted(self._first_faults.items()):
            count = counted(self._faults[side], "fault")
            first = f"{fault.cause}. {printable(fault.detail)}"
            paragraph(out, f"{self._names[side]} had {count}. The first: {first}.", "red")

    def _status(self) -> str:
        low, high = self._test.bounds
        at = round((min(high, max(low, self._test.llr)) - low) / (high - low) * (_GAUGE - 1))
        gauge = "-" * at + "#" + "-" * (_GAUGE - 1 - at)
        lead = round(self._test.difference.elo)
        figures = f"{lead:+} Elo, {counted(self.games, 'game')}"
        faults = "; faults: {} new, {} old".format(*self._faults) if any(self._faults) else ""
        return f"Evidence: not stronger [{gauge}] stronger  {figures}{faults}"
