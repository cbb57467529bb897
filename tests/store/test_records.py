"""What the store keeps of bots' output, and says of the host."""

import os
from functools import partial

import pytest

from arena.host.confine.cores import CAN_PIN, claim_cores, default_jobs, pinned
from arena.matches.conditions import Conditions, Enforcement
from arena.matches.deals import ScheduledGame, single_match
from arena.matches.map_settings import MapSettings
from arena.matches.match import BotId, Cause, Fault, MatchResult, Timing
from arena.standings.notes import league_notes
from arena.store.writer import ResultsWriter
from powergrid import Map, Result

BARE = Enforcement(False, "none", "none", "signal", cores=False, overload=False)
CLOCK = "The clock was 1 s a move, with 10 s in the bank, 20 s to start and 2 s of grace."


def add(writer, number, logs=("", ""), faults=(), enforcement=BARE):
    seated = tuple(BotId(name, "") for name in "ab")
    match = single_match("1", MapSettings("usa", Map.load("usa")), seated, Conditions())
    fixture = ScheduledGame(
        number, f"g{number}", "d", "usa", (), partial(match._replace, id=f"g{number}")
    )
    result, timing = Result((1, 2), (0, 0), (0, 0), (0, 0), False), Timing(0, 0, 0, 0)
    writer.add_game(
        fixture, MatchResult((), 1, result, faults, (timing, timing), logs, enforcement)
    )


def test_a_bots_logs_stop_at_its_share_even_across_runs_and_a_rivals_go_on(tmp_path, monkeypatch):
    monkeypatch.setattr("arena.store.writer.LOG_BYTES_A_BOT", 3000)
    for number in range(1, 5):
        with ResultsWriter.open(tmp_path) as writer, writer.transaction():
            add(writer, number, (os.urandom(1000).hex(), "fine"))
            logs = writer.results.logs(f"g{number}")
        assert (logs[0] is not None, logs[1]) == (number <= 2, "fine")


def test_timeouts_on_a_host_with_no_evidence_of_overload_are_noted(tmp_path):
    late = (Fault(0, 1, Cause.TIMEOUT, "late", False, ""),)
    with ResultsWriter.open(tmp_path) as writer, writer.transaction():
        add(writer, 1, faults=late, enforcement=BARE._replace(overload=True))
        assert league_notes(writer.results) == (CLOCK,)
        add(writer, 2, faults=late)
        assert league_notes(writer.results) == (
            "The host gave no evidence of overload, so timeouts stand (1).",
            CLOCK,
        )


@pytest.mark.skipif(not CAN_PIN or len(os.sched_getaffinity(0)) < 2, reason="needs two cores")
def test_games_get_different_cores_and_no_more_jobs_than_the_process_may_use():
    with claim_cores(2, 1) as (first, second):
        assert first.isdisjoint(second)
    with pinned(first):
        assert default_jobs(1) == 1
