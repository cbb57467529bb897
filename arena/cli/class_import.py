"""`arena import`."""

import sys
from functools import partial

from arena.authoring.class_import import Options, import_class
from arena.authoring.submit import own_league
from arena.cli.session import open_session, run_job
from arena.inputs.times import read_time
from arena.inputs.values import Value
from arena.league.disqualifications import record_earlier_rulings
from arena.terminal.class_import import import_progress, show_import
from arena.terminal.console import console, say


def import_(
    league: str, sources: list[str], before: str | None, *, dry_run: bool, late: bool, recheck: bool
) -> None:
    file, errors = own_league(league), console(stderr=True)
    if not dry_run:
        record_earlier_rulings(file)
    session = open_session(league, None)
    session = session._replace(notice=partial(say, errors, style="dim"), warn=partial(say, errors))
    time = None if before is None else read_time(Value.option("--before", before))
    options = Options(time, dry_run, late, recheck)
    with import_progress(errors) as progress:
        outcomes = run_job(partial(import_class, file, sources, options, session, progress))
    show_import(console(), outcomes, dry_run=dry_run, has_roster=bool(session.league.roster))
    sys.exit(0 if all(outcome.is_in for outcome in outcomes) else 1)
