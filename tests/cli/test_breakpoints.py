"""A Python bot that stops at a breakpoint is told how to debug, and that way works."""

import os
import pty
import re
import shlex
import subprocess
import sys

import pytest

from tests.harness import ENVIRONMENT, arena, eventually, write_bot

pytestmark = pytest.mark.slow

STOPS = """
stopped = False
def decide(self, view, options):
    if not self.stopped:
        self.stopped, answer = True, 42
        %s
    return options.default
"""
THE_WAY = "run 'ARENA_ADDRESS=unix:/tmp/mybot.sock python bot.py'"
SHORT = "greedy", "--round-limit", 1, "--seed", 1


def write(folder, protocol="grpc", stop="breakpoint()"):
    return write_bot(folder / "mine", STOPS % stop, f"run: python bot.py\nprotocol: {protocol}")


@pytest.mark.parametrize("protocol", ["grpc", "stdio"])
def test_play_explains_it_and_the_way_that_it_gives_works(tmp_path, protocol):
    bot, socket = write(tmp_path, protocol), tmp_path / "s"
    told = arena("play", bot, *SHORT).stdout
    assert "stopped at a breakpoint (bot.py, line 10)" in told
    start, play = re.search(
        r"run '(.*?)'\. Then.*?: 'arena (.*?)'", told.replace("/tmp/mybot.sock", str(socket))
    ).groups()
    variables = {**ENVIRONMENT, "PATH": os.path.dirname(sys.executable)}  # noqa: PTH120
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        ["/bin/sh", "-c", start.replace("python", "exec python")], cwd=bot, env=variables, **streams
    ) as started:
        try:
            started.stdin.write("p answer + 1\ncontinue\n")
            started.stdin.flush()
            eventually(socket.exists)
            assert "breakpoint" not in arena(*shlex.split(play), "--round-limit", 1).stdout
        finally:
            started.kill()
        assert "(Pdb) 43" in started.stdout.read()


def test_a_breakpoint_before_serve_cannot_read_the_referees_requests(tmp_path):
    bot = write_bot(tmp_path / "mine", "breakpoint()", "run: python bot.py\nprotocol: stdio")
    assert THE_WAY in arena("play", bot, *SHORT).stdout


@pytest.mark.parametrize("stop", ["breakpoint()", "import pdb; pdb.set_trace()"])
def test_compare_in_process_and_debug_explain_it(tmp_path, stop):
    options = "--games", 2, "--players", 2, "--launch", "in-process"
    shown = arena("compare", write(tmp_path, stop=stop), "greedy", *options).stdout
    assert THE_WAY in shown
    again = arena(*shlex.split(re.search(r"\n  arena (.*)", shown)[1])).stdout
    assert THE_WAY in again.partition("Asked again")[2]


def test_a_stdio_bot_without_the_sdk_is_told_its_own_way(tmp_path):
    bot = write(tmp_path, "stdio")
    (bot / "bot.py").write_text("input()\nbreakpoint()\n")
    assert "'arena debug --requests'" in arena("play", bot, *SHORT).stdout


def test_a_breakpoint_works_with_saved_requests(tmp_path):
    bot, saved = write(tmp_path, "stdio"), tmp_path / "requests.jsonl"
    shown = arena("compare", bot, "greedy", "--games", 2, "--players", 2).stdout
    folder = shlex.split(re.search(r"\n  arena (.*)", shown)[1])[1]
    saved.write_text(arena("debug", folder, "--requests").stdout)
    keyboard, terminal = pty.openpty()
    try:
        os.write(keyboard, b"p answer + 1\ncontinue\n")
        with saved.open() as requests:
            command = [sys.executable, "bot.py"]
            subprocess.run(
                command, cwd=bot, stdin=requests, stderr=terminal, timeout=60, check=True
            )
        assert b"\n43\r\n(Pdb)" in os.read(keyboard, 10_000)
    finally:
        os.close(keyboard)
        os.close(terminal)
