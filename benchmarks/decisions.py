"""The CPU time of one decision, over each transport, against the bare transport.

Four idle bots play whole games through the referee. The time is that of every thread of the referee
and the bots, for the engine, the clocks, the pauses, Start and End too, but not for a launch.
An idle bot answers as `greedy` would, which takes it 3 µs, so that positions are of real size.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from shutil import copytree
from statistics import median

import trio

from arena.bots.builder import BotBuilder
from arena.host.confine.cores import claim_cores, pinned
from arena.host.confine.sandbox import Sandbox
from arena.inputs.shipped import shipped_bots
from arena.matches.conditions import BuildLimits, Conditions, Launch
from arena.matches.match import Match
from arena.protocol import Fields
from arena.protocol import bot_pb2 as pb
from arena.referee.game import play_match
from arena.referee.referee import Referee
from arena.referee.requests import requests_of
from benchmarks.staging import played
from benchmarks.watching import descendants
from powergrid import Setup
from powergrid._json.moves import encode_move

import grpc  # isort: skip - after arena.protocol, which configures it

SEATS = 4
GAMES = 3
REPEATS = 3
ROUNDS = 7

BARE_CALL, BARE_LINE = "A bare grpcio call", "A bare pipe, with JSON"

BARE_GRPC = """
import sys, grpc
from concurrent.futures import ThreadPoolExecutor
method = grpc.unary_unary_rpc_method_handler(lambda request, context: request[:30])
service = grpc.method_handlers_generic_handler("s", {"m": method})
server = grpc.server(ThreadPoolExecutor(1), [service])
server.add_insecure_port(sys.argv[1])
server.start()
print(flush=True)
server.wait_for_termination()
"""
BARE_PIPE = """
import sys
for line in sys.stdin.buffer:
    sys.stdout.buffer.write(b"{}\\n")
    sys.stdout.buffer.flush()
"""
# With no rules code, it reads the moves of a recorded game from a file.
IDLE_STDIO = """
import json, sys
moves = json.load(open("moves.json"))
for line in sys.stdin.buffer:
    request, reply = json.loads(line).get("decide"), {"reusable": True}
    if request:
        game, decision = request["game_id"], request["decision_id"]
        reply = {"game_id": game, "decision_id": decision, "move": moves[game][decision - 1]}
    sys.stdout.buffer.write(json.dumps(reply).encode() + b"\\n")
    sys.stdout.buffer.flush()
"""
SETUPS = [Setup.deal("germany", SEATS, seed) for seed in range(GAMES * REPEATS + 1)]


def cpu_seconds() -> float:
    """Of this process and all its living descendants."""
    total = 0
    for pid in (os.getpid(), *descendants(os.getpid())):
        for thread in Path(f"/proc/{pid}/task").glob("*"):
            with suppress(OSError):
                total += int((thread / "schedstat").read_text().split()[0])
    return total / 1e9


def microseconds_each(action: Callable[[Fields], object], requests: list[Fields]) -> float:
    runs = []
    for _ in range(REPEATS + 1):
        before = cpu_seconds()
        for request in requests:
            action(request)
        runs.append((cpu_seconds() - before) / len(requests) * 1e6)
    return median(runs[1:])


def real_requests() -> list[Fields]:
    requests = []
    for setup in SETUPS[:GAMES]:
        match, moves = Match("g" * 14, setup, (), (0,) * SEATS, Conditions()), played(setup).moves
        for seat in range(SEATS):
            requests += [r for method, r in requests_of(match, seat, moves) if method == "Decide"]
    return requests


@contextmanager
def running(script: str, *arguments: str) -> Iterator[subprocess.Popen[bytes]]:
    command = [sys.executable, "-c", script, *arguments]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            yield process
        finally:
            process.kill()


def bare_grpc(requests: list[Fields], folder: Path) -> float:
    with ExitStack() as stack:
        calls: list[grpc.UnaryUnaryMultiCallable[bytes, bytes]] = []
        for seat in range(SEATS):
            address = f"unix:{folder}/{seat}.sock"
            server = stack.enter_context(running(BARE_GRPC, address))
            assert server.stdout is not None
            server.stdout.readline()
            calls.append(stack.enter_context(grpc.insecure_channel(address)).unary_unary("/s/m"))
        turns = count()
        ready = [{"data": pb.DecideRequest(**r).SerializeToString()} for r in requests]
        return microseconds_each(lambda r: calls[next(turns) % SEATS](r["data"], timeout=9), ready)


def bare_pipe(requests: list[Fields]) -> float:
    """With the standard library's encoding and decoding of each request."""
    with ExitStack() as stack:
        bots, turns = [stack.enter_context(running(BARE_PIPE)) for _ in range(SEATS)], count()

        def call(request: Fields) -> None:
            bot = bots[next(turns) % SEATS]
            assert bot.stdin is not None and bot.stdout is not None
            line = json.dumps({"decide": request}, separators=(",", ":")).encode()
            json.loads(line)
            bot.stdin.write(line + b"\n")
            bot.stdin.flush()
            bot.stdout.readline()

        return microseconds_each(call, requests)


async def refereed(bot: Path, sandbox: Sandbox | None, launch: Launch) -> float:
    async with BotBuilder.open(sandbox, BuildLimits()) as builder:
        program = await builder.prepare(bot)
        bots = (program.id,) * SEATS
        with claim_cores(1, 1) as (cores,):
            async with Referee.open(sandbox, cores) as referee:
                referee.add_programs([program])

                async def decisions(game: int) -> int:
                    match = Match(str(game), SETUPS[game], bots, (0,) * SEATS, Conditions())
                    record = await play_match(match._replace(launch=launch), referee)
                    assert not record.faults, record.faults
                    return sum(timing.decisions for timing in record.timings)

                await decisions(0)  # which launches the bots
                runs = []
                for first in range(1, len(SETUPS), GAMES):
                    before = cpu_seconds()
                    made = sum([await decisions(game) for game in range(first, first + GAMES)])
                    runs.append((cpu_seconds() - before) / made * 1e6)
    return median(runs)


def idle_bots(folder: Path) -> tuple[Path, Path]:
    """One for gRPC and one for stdio. Both are submissions, so both go in the sandbox."""
    stdio = folder / "stdio"
    stdio.mkdir()
    (stdio / "bot.yaml").write_text("run: python bot.py\nprotocol: stdio\n")
    (stdio / "bot.py").write_text(IDLE_STDIO)
    moves = {game: list(map(encode_move, played(setup).moves)) for game, setup in enumerate(SETUPS)}
    (stdio / "moves.json").write_text(json.dumps(moves))
    return Path(copytree(shipped_bots()["greedy"], folder / "grpc")), stdio


def one_round(requests: list[Fields], folder: Path, bots: tuple[Path, Path]) -> dict[str, float]:
    """Each figure once. A bare call comes just before the decisions that are set against it."""
    (over_grpc, over_stdio), sandbox = bots, Sandbox.plan()
    with claim_cores(1, 1) as (core,), pinned(core):  # as a game is
        costs = {BARE_CALL: bare_grpc(requests, folder)}
    costs["gRPC, in the sandbox"] = trio.run(refereed, over_grpc, sandbox, Launch.REUSE)
    costs["gRPC"] = trio.run(refereed, over_grpc, None, Launch.REUSE)
    costs["In process"] = trio.run(refereed, over_grpc, None, Launch.IN_PROCESS)
    with claim_cores(1, 1) as (core,), pinned(core):
        costs[BARE_LINE] = bare_pipe(requests)
    costs["stdio, in the sandbox"] = trio.run(refereed, over_stdio, sandbox, Launch.REUSE)
    return costs


def main() -> None:
    requests = real_requests()
    with tempfile.TemporaryDirectory() as name:
        bots = idle_bots(Path(name))
        rounds = [one_round(requests, Path(name), bots) for _ in range(ROUNDS)]
    print("| A decision | µs | Against the bare call (range) |\n| --- | ---: | --- |")
    bare = BARE_CALL
    for label in rounds[0]:
        bare = BARE_LINE if label == BARE_LINE else bare
        ratios = [costs[label] / costs[bare] for costs in rounds]
        against = f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
        cost = median(costs[label] for costs in rounds)
        print(f"| {label} | {cost:,.0f} | {'' if label == bare else against} |")


if __name__ == "__main__":
    main()
