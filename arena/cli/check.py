"""`arena check`."""

import sys

from arena.authoring.check import check_named
from arena.cli.session import open_session, run_job
from arena.terminal.check import show_checklist, show_summary
from arena.terminal.console import console


def check(bots: list[str], league: str | None, isolation: str | None) -> None:
    session = open_session(league, isolation)
    reports = run_job(lambda: check_named(bots, session))
    if len(reports) == 1:
        show_checklist(console(), reports[0], session.league)
    else:
        show_summary(console(), reports)
    sys.exit(0 if all(report.passed for report in reports) else 1)
