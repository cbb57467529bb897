"""What a run would play, worked out without building a bot or writing a result."""

import tempfile
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from arena.bots.program import Program
from arena.bots.snapshot import snapshot
from arena.inputs.errors import InputError
from arena.inputs.paths import RESULTS_FILE
from arena.league.participants import eligible, narrowed, plan, seated
from arena.league.spec import Entry, LeagueSpec
from arena.matches.deals import fixtures, secret_from_seed
from arena.schedule import Schedule
from arena.store.damage import refuse_damaged
from arena.store.errors import explaining
from arena.store.reader import Results


class Forecast(NamedTuple):
    league: LeagueSpec
    """Without the bots that would be left out."""
    schedule: Schedule
    played: int


def forecast(league: LeagueSpec, out: Path, notice: Callable[[str], None]) -> Forecast:
    with explaining(file := out / RESULTS_FILE, opening=True):
        is_new = not file.is_file()
    if is_new:
        return Forecast(league, plan(league), 0)
    with Results.open(out) as results:
        refuse_damaged(results.database, file)  # as the run would
        refused = results.summary().not_admitted
        entries = eligible(league, results.disqualified(), notice)
        if again := [entry.name for entry in entries if entry.name in refused]:
            notice(f"Taken to be refused again, as in the last run: {', '.join(again)}")
        found = (_unbuilt(entry) for entry in entries if entry.name not in refused)
        programs = {program.name: program for program in found if program is not None}
        league = narrowed(league, programs, notice)
        programs = seated(league, programs)
        schedule = plan(league, programs, results.history())
        secret = results.secret() if league.seed is None else secret_from_seed(league.seed)
        scheduled = fixtures(schedule, league.maps, programs, league.conditions, secret)
        played = sum(results.has(fixture.game) for fixture in islice(scheduled, schedule.horizon))
    return Forecast(league, schedule, played)


def _unbuilt(entry: Entry) -> Program | None:
    with tempfile.TemporaryDirectory(prefix="arena-") as temporary:
        try:
            return Program.unbuilt(entry.name, snapshot(entry.source, Path(temporary, "c")).version)
        except InputError:
            return None
