"""One game against `greedy`, with real processes and real gRPC."""

import re
import shlex
import shutil

import pytest

from arena.inputs.shipped import shipped_bots
from arena.matches.match import Cause, Fault, rank_forfeits_last
from arena.protocol import bot_pb2 as pb
from powergrid import TRANSFORMER, Game, Offer, Place, Result, Setup
from powergrid._json.events import decode_events
from tests.harness import eventually, first_decision, is_running, think, write_bot
from tests.referee.games import PATIENT, SETUP, play, raw_bot


def test_an_illegal_move_is_a_strike_and_the_default_is_played(tmp_path):
    record = play(write_bot(tmp_path / "bot", first_decision("return Offer(5, 51)")))
    detail, reply = "You bid 51; you have 50", '{"offer": {"plant": 5, "bid": 51}}'
    assert record.faults == (Fault(0, 1, Cause.ILLEGAL, detail, False, "last words\n", reply),)
    assert record.moves[0] == Offer(3, 3)
    assert record.timings[0].decisions > 1


@pytest.mark.parametrize("strikes", [1, 3])
def test_the_last_strike_is_a_forfeit_and_greedy_takes_over(tmp_path, strikes):
    bot = write_bot(tmp_path / "bot", "def decide(self, view, options): return Bid(-1)")
    record = play(bot, PATIENT._replace(strikes=strikes))
    assert [fault.forfeit for fault in record.faults] == [False] * (strikes - 1) + [True]
    assert record.timings[0].decisions == strikes
    assert record.result.ranks == (2, 1)
    assert record.result.cities[0] > 0


@pytest.mark.parametrize(
    ("action", "detail"),
    [
        ("os._exit(7)", "The bot exited with status 7"),
        ("os.kill(os.getpid(), signal.SIGKILL)", "signal 9|status 137"),
        ("{}['coal']", r"KeyError: 'coal' \(bot.py, line 11\)"),
        ("sys.exit(3)", "SystemExit: 3"),
        ("return None", "TestBot.offer returned None"),
        ("raise ValueError('x' * 100_000)", "ValueError: xxx"),
    ],
)
def test_a_crash_is_a_forfeit(tmp_path, action, detail):
    (fault,) = play(write_bot(tmp_path / "bot", first_decision(action))).faults
    assert (fault.decision, fault.cause, fault.forfeit) == (1, Cause.CRASH, True)
    assert re.search(detail, fault.detail)
    assert "last words" in fault.output or "xxx" in fault.output


@pytest.mark.slow
def test_a_late_reply_is_thrown_away_and_the_next_is_not_late(tmp_path):
    bot = write_bot(tmp_path / "bot", first_decision(think(1.3) + "return Offer(6, 40)"))
    record = play(bot, PATIENT._replace(move=0.8, bank=0.2))
    (fault,) = record.faults
    assert (fault.cause, fault.forfeit) == (Cause.TIMEOUT, False)
    over = re.fullmatch(
        r"The reply came (\d+) ms over the limit of 800 ms a move and 200 ms in the bank",
        fault.detail,
    )
    assert int(over[1]) >= 300
    assert record.moves[0] == Offer(3, 3)


def test_overruns_draw_on_the_bank_and_spare_time_is_not_saved(tmp_path):
    body = """
        asked = 0
        def decide(self, view, options):
            self.asked += 1
            print(self.clock.bank)
            end = time.process_time() + (0.6 if self.asked == 2 else 0)
            while time.process_time() < end: pass
            return options.default
    """
    record = play(write_bot(tmp_path / "bot", body), PATIENT._replace(move=0.3, bank=20))
    banks = [float(line) for line in record.logs[0].split()]
    assert record.faults == ()
    assert banks[0] == 20
    assert record.timings[0].slowest >= 0.6
    assert banks[2] <= banks[1] - 0.3
    assert banks == sorted(banks, reverse=True)


@pytest.mark.slow
@pytest.mark.parametrize("action", ["time.sleep(600)", "signal.raise_signal(signal.SIGSTOP)"])
def test_silence_is_a_forfeit(tmp_path, action):
    bot = write_bot(tmp_path / "bot", first_decision(action))
    (fault,) = play(bot, PATIENT._replace(move=0.8, grace=0.1)).faults
    assert (fault.cause, fault.forfeit) == (Cause.TIMEOUT, True)
    assert "no reply 100 ms over the limit" in fault.detail


@pytest.mark.slow
def test_a_slow_start_is_not_charged_to_the_moves(tmp_path):
    bot = write_bot(tmp_path / "bot", "def start(self, *table): time.sleep(1.2)")
    assert play(bot, PATIENT._replace(move=0.8)).faults == ()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("run", "body", "detail"),
    [
        ("echo oh no; exit 4", "pass", "exited with status 4 before it was ready"),
        ("python -c pass", "pass", "end with serve(YourBot)"),
        ("sleep 600", "pass", "did not listen on ARENA_ADDRESS within 3 s"),
        ("python bot.py", "def start(self, *table): time.sleep(600)", "did not answer Start"),
        ("python bot.py", "def __init__(self): 1 / 0", "ZeroDivisionError"),
    ],
)
def test_a_bot_that_does_not_start_forfeits(tmp_path, run, body, detail):
    record = play(write_bot(tmp_path / "bot", body, f"run: {run}"), PATIENT._replace(startup=3))
    (fault,) = record.faults
    assert (fault.decision, fault.cause, fault.forfeit) == (0, Cause.NO_START, True)
    assert detail in fault.detail
    assert ("oh no" in fault.output) == ("oh no" in run)


@pytest.mark.parametrize(
    ("mischief", "cause", "detail"),
    [
        ("garbage", Cause.MALFORMED, "no DecideResponse"),
        ("no-move", Cause.MALFORMED, "no kind of move is set"),
        ("stale", Cause.MALFORMED, "decision_id 1; it has 'game-1' and 0"),
        ("other-game", Cause.MALFORMED, "it has 'other' and 1"),
        ("huge", Cause.OVERSIZED, "had 100000000 bytes; the limit is 65536"),
        ("false-deadline", Cause.CRASH, "DEADLINE_EXCEEDED: not really"),
    ],
)
def test_a_bad_reply_has_its_own_cause(tmp_path, mischief, cause, detail):
    (fault,) = play(raw_bot(tmp_path, mischief)).faults
    assert (fault.cause, fault.forfeit) == (cause, cause is Cause.CRASH)
    assert detail in fault.detail


def test_requests_tell_the_whole_game_and_nothing_of_the_rivals(tmp_path):
    printed = []
    record = play(raw_bot(tmp_path, "none"), printed=printed)
    calls = [line.split() for line in printed]
    assert [method for method, _ in calls] == [
        "Start",
        *["Decide"] * record.timings[0].decisions,
        "End",
    ]
    start, *decisions, end = (bytes.fromhex(data) for _, data in calls)
    assert pb.StartRequest.FromString(start).seed == 11
    assert tuple(pb.EndRequest.FromString(end).result.ranks) == record.result.ranks
    assert not any(b"greedy" in data for data in (start, *decisions, end))
    game, played = Game(SETUP), 0
    for request in map(pb.DecideRequest.FromString, decisions):
        since = [
            e for move in record.moves[played : request.decision_id - 1] for e in game.apply(move)
        ]
        played = request.decision_id - 1
        assert list(decode_events(request.events)) == since
        assert (game.seat, game.options().forced) == (0, False)


def test_a_flood_of_output_neither_blocks_the_bot_nor_is_kept(tmp_path):
    flood = "print('x' * 20_000_000); print('the end'); return Pass()"
    record = play(write_bot(tmp_path / "bot", first_decision(flood)))
    (fault,) = record.faults
    assert re.fullmatch(
        r"last words\nx+\n\[19,967,252 bytes left out]\nx+\nthe end\n", record.logs[0]
    )
    assert (fault.cause, len(fault.output), fault.output[-8:]) == (Cause.ILLEGAL, 4096, "the end\n")


@pytest.mark.slow
def test_without_the_sandbox_a_bot_and_its_children_end_with_the_game(tmp_path):
    pids = shlex.quote(str(tmp_path / "pids"))
    run = f"run: sleep 600 & echo $! $$ > {pids}; exec python bot.py"
    play(
        write_bot(tmp_path / "bot", "def end(self, result): time.sleep(600)", run), sandboxed=False
    )
    started = [int(pid) for pid in (tmp_path / "pids").read_text().split()]
    assert len(started) == 2
    eventually(lambda: not any(map(is_running, started)))


def test_a_forked_bot_plays_as_one_started_from_its_run_line(tmp_path):
    bot = shipped_bots()["random"]
    assert play(bot).moves == play(shutil.copytree(bot, tmp_path / "copy")).moves


@pytest.mark.parametrize(
    ("ranks", "out", "expected"),
    [((1, 2, 3), [0], (3, 1, 2)), ((1, 2, 2, 4), [0, 3], (3, 1, 1, 3)), ((2, 1), [0, 1], (1, 1))],
)
def test_forfeits_tie_below_all_who_finished(ranks, out, expected):
    faults = [Fault(seat, 1, Cause.CRASH, "", True, "") for seat in out]
    assert rank_forfeits_last(Result(ranks, (), (), (), False), faults).ranks == expected


def test_a_python_bots_generators_are_seeded_from_its_first_line(tmp_path):
    body = """
        def __init__(self):
            import random
            print(self.random.random(), random.random())
        def offer(self, view, options): 1 / 0
    """
    bot = write_bot(tmp_path / "bot", body)
    first, second = (play(bot).faults[0].output for _ in range(2))
    assert first == second
    assert first.splitlines()[2] == '  File "bot.py", line 9, in offer'


def test_a_bot_that_knows_no_rules_plays_against_the_trust_by_default_moves(tmp_path):
    record = play(raw_bot(tmp_path, "none"), setup=Setup.deal("europe", 2, 1, round_limit=3))
    assert record.faults == ()
    assert [type(move) for move in record.moves[:7]] == [*[Place] * 6, Offer]


def early_transformer():
    setup = Setup.deal("usa", 2, 1, round_limit=4, variants=["transformer"])
    rest = [card for card in setup.deck[1:] if card != TRANSFORMER][: len(setup.deck) - 2]
    return setup._replace(deck=(13, *rest[:4], TRANSFORMER, *rest[4:]))


def test_a_bot_that_knows_no_rules_is_asked_about_the_transformer_and_passes(tmp_path):
    printed = []
    assert play(raw_bot(tmp_path, "none"), setup=early_transformer(), printed=printed).faults == ()
    calls = [line.split() for line in printed[1:-1]]
    requests = [pb.DecideRequest.FromString(bytes.fromhex(data)) for _, data in calls]
    assert any(request.options.HasField("bid_transformer") for request in requests)


def test_the_sdk_can_win_and_attach_the_transformer(tmp_path):
    body = """
        def offer(self, view, options):
            lots = options.lots
            return Offer(lots[0].plant, lots[0].min_bid) if view.round < 3 else Pass()
        def bid_transformer(self, view, options): return Bid(options.max_bid)
        def attach(self, view, options): return Attach(options.plants[0])
        def decide(self, view, options):
            extra = [p.powers - view.rules.plant(p.number).powers for p in view.me.plants]
            print(extra)
            return super().decide(view, options)
    """
    record = play(write_bot(tmp_path / "bot", body), setup=early_transformer())
    assert (record.faults, record.logs[0].splitlines()[-1]) == ((), "[1, 0]")
