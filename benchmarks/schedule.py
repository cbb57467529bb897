"""How even schedules are, what a change of the league costs, and how fast they are drawn."""

import resource
import time
from collections import deque
from collections.abc import Iterable
from itertools import islice

from arena.schedule import Format, Range, Revision, Schedule, balance

FOUR = [Format("germany", 4)]
MIXED = [Format(name, players) for name in ("germany", "usa") for players in (2, 3, 4)]


def field(bots: int, *, each: int = 1) -> dict[str, str | None]:
    """Each owner has `each` bots."""
    return {f"bot {n}": f"owner {n // each}" for n in range(bots)}


def span(ranges: Iterable[Range | None]) -> str:
    return ", ".join(f"{r.least}-{r.most}" for r in ranges if r)


def played_out(schedule: Schedule) -> list[Revision]:
    return [Revision(schedule.settings, schedule.pairing.name, list(schedule), finished=True)]


def report_balance(name: str, schedule: Schedule, deals: int = 100_000) -> None:
    figures = balance(schedule, deals)
    print(
        f"{name:44}{figures.walked:7}{schedule.total - schedule.kept:9}{schedule.excess:7}"
        f"{span([figures.games]):>9}{span([figures.meetings]):>10}  {span(figures.places.values())}"
    )


def report_speed(name: str, bots: int, formats: list[Format], budget: int, rotate: str) -> None:
    began = time.process_time()
    tables = iter(Schedule(field(bots), formats, budget, rotate))
    next(tables)
    first = time.process_time() - began
    peaks = []
    for deals in (10_000, 90_000):
        deque(islice(tables, deals), maxlen=0)
        peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)  # KiB on Linux
    rate = 100_000 / (time.process_time() - began)
    print(f"{name:44}{first:7.2f} s{rate:9,.0f} deals/s  peak {peaks[0]} MB, then {peaks[1]} MB")


def main() -> None:
    print("Ten million games: CPU time to the first; memory after 10,000 and 100,000 deals")
    report_speed("60 bots, 4 seats, round robins", 60, FOUR, 10**7, "auto")
    report_speed("200 bots, 4 seats, a sample, not rotated", 200, FOUR, 10**7, "never")
    report_speed("500 bots, 2 maps, 2-4 seats, rotated", 500, MIXED, 10**7, "auto")

    print(
        f"\n{'League':44}{'Games':>7}{'To play':>9}{'Excess':>7}{'A bot':>9}{'A pair':>10}  A place"
    )
    sixty = Schedule(field(60), FOUR, 1200, "auto")
    report_balance("60 bots, 4 seats", sixty)
    report_balance("  stopped half-way", sixty, deals=600)
    played = played_out(sixty)
    for name, bots, versions in [
        ("  then one added", 61, {}),
        ("  then one withdrawn", 59, {}),
        ("  then one resubmitted", 60, {"bot 0": "second"}),
    ]:
        changed = Schedule(field(bots), FOUR, 1200, "auto", versions=versions, history=played)
        report_balance(name, changed)
    report_balance("59 bots, 4 seats", Schedule(field(59), FOUR, 1200, "auto"))
    report_balance("60 bots of 30 owners, 4 seats", Schedule(field(60, each=2), FOUR, 1200, "auto"))
    report_balance("60 bots, 2 maps, 2-4 seats", Schedule(field(60), MIXED, 1200, "auto"))
    report_balance("60 bots, start of a round robin", Schedule(field(60), FOUR, None, "auto"), 1200)


if __name__ == "__main__":
    main()
