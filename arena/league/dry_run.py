"""What a run would play, worked out without building a bot or writing a result."""

import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from arena.bots.snapshot import snapshot
from arena.inputs.errors import InputError
from arena.inputs.paths import RESULTS_FILE
from arena.league.cuts import stage_news
from arena.league.disqualifications import barred_names
from arena.league.participants import eligible, warn_of_entries, without_others
from arena.league.plan import Plan
from arena.league.spec import LeagueSpec
from arena.matches.match import BotId
from arena.store.damage import refuse_damaged
from arena.store.errors import explaining
from arena.store.events import LeagueEvent, Notice
from arena.store.reader import Results


def dry_run(league: LeagueSpec, folder: Path, emit: Callable[[LeagueEvent], None]) -> Plan:
    """The plan of a run in which every bot is admitted, unless the last run refused it."""
    with explaining(file := folder / RESULTS_FILE, opening=True):
        is_new = not file.is_file()
    if is_new:
        warn_of_entries(league, barred := barred_names(league.rulings, None), emit)
        bots = {entry.name: BotId(entry.name, "") for entry in eligible(league, barred)}
        return _plan(without_others(league, bots, emit) if barred else league, bots, None, emit)
    with Results.open(folder) as results:
        refuse_damaged(results.database, file)  # as the run would
        warn_of_entries(league, barred := barred_names(league.rulings, results), emit)
        refused, entries, bots = results.summary().not_admitted, eligible(league, barred), {}
        if again := [entry.name for entry in entries if entry.name in refused]:
            emit(Notice(f"Taken to be refused again, as in the last run: {', '.join(again)}"))
        for entry in (entry for entry in entries if entry.name not in refused):
            with tempfile.TemporaryDirectory(prefix="arena-") as temporary, suppress(InputError):
                of_files = snapshot(entry.source, Path(temporary, "copy")).version
                bots[entry.name] = BotId(entry.name, entry.parameters.version(of_files))
        return _plan(without_others(league, bots, emit), bots, results, emit)


def _plan(
    field: LeagueSpec,
    bots: dict[str, BotId],
    results: Results | None,
    emit: Callable[[LeagueEvent], None],
) -> Plan:
    for event in stage_news(field, plan := Plan(field, bots, results)):
        emit(event)
    return plan
