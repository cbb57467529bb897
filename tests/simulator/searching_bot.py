"""A bot on stdio that passes the simulator what it was sent. Its argument says what it tries."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path


def send(kind, request):
    simulator.stdin.write(json.dumps({kind: request}) + "\n")
    simulator.stdin.flush()


def call(kind, request):
    send(kind, request)
    return json.loads(simulator.stdout.readline())


def cpu_seconds():
    fields = Path(f"/proc/{simulator.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def suggest(view):
    reply = call("evaluate", {"view": view, "suggest": True, "playouts": 1})
    return reply["candidates"][0]["move"]


def ponder(view):
    """Leave the simulator at work, and print the CPU time that it got since the last decision."""
    if used:
        print("pondered", cpu_seconds() - used[-1], file=sys.stderr)
    else:
        send("evaluate", {"view": view, "suggest": True, "playouts": 10**9})
    began = cpu_seconds()
    while cpu_seconds() == began:
        time.sleep(0.005)
    used.append(cpu_seconds())


def overrun(view):
    call("evaluate", {"view": view, "suggest": True, "time_ms": 400})


def swell(view):
    """Send a request that is small here, and takes over 150 MB once the simulator has parsed it."""
    simulator.stdin.write('{"release": {"games": [')
    for _ in range(400):
        simulator.stdin.write(("[" * 50 + "]" * 50 + ",") * 100)
    simulator.stdin.write("1]}}\n")
    simulator.stdin.flush()
    json.loads(simulator.stdout.readline())


if __name__ == "__main__":
    pipe = subprocess.PIPE
    simulator = subprocess.Popen(["arena-simulator"], stdin=pipe, stdout=pipe, text=True)
    games, used = 0, []
    for line in sys.stdin:
        ((kind, request),) = json.loads(line).items()
        reply = {"reusable": True} if kind == "end" else {}
        if kind == "start":
            games += call("start", request)["version"]
            print("games", games, file=sys.stderr)
        elif kind == "decide":
            reply = {name: request[name] for name in ("game_id", "decision_id")}
            reply["move"] = globals()[sys.argv[1]](request["view"]) or request["default_move"]
        print(json.dumps(reply), flush=True)
