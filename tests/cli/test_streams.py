"""A command whose output cannot be written says so, and never with a traceback."""

import os
import shlex
import subprocess
from pathlib import Path

import pytest

from tests.harness import ARENA, ENVIRONMENT, ROOT

pytestmark = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")

STORED = str(ROOT / "tests/stored/format-1")
# These print through Typer, print(), the csv module and Rich.
COMMANDS = [["--help"], ["--version"], ["export", STORED], ["replay", STORED, "1"]]


def redirected(arguments, redirection, **streams):
    line = f"exec {shlex.join([*ARENA, *arguments])} {redirection}"
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    done = subprocess.run(line, shell=True, env=ENVIRONMENT, text=True, **streams)
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize("arguments", COMMANDS, ids=lambda words: words[0])
def test_a_full_disk(arguments):
    assert redirected(arguments, ">/dev/full") == (
        1,
        "",
        "Error: cannot write the output (No space left on device). "
        "Make room, or send it elsewhere.\n",
    )


@pytest.mark.parametrize("arguments", COMMANDS[1::2], ids=lambda words: words[0])
def test_a_closed_pipe_ends_a_command_in_silence(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe:
        assert redirected(arguments, "", stdout=pipe) == (1, None, "")


def test_a_closed_output():
    status, _, told = redirected(["--version"], ">&-")
    assert (status, told.startswith("Error: cannot write the output")) == (1, True)


@pytest.mark.parametrize(
    ("arguments", "redirection", "status"),
    [
        (["--no-such-option"], "2>/dev/full", 2),
        (["export", "nowhere"], "2>/dev/full", 2),
        (["--no-such-option"], "2>&-", 2),
        (["--version"], ">/dev/full 2>&1", 1),
    ],
)
def test_lost_messages_leave_the_exit_status_as_it_is(arguments, redirection, status):
    assert redirected(arguments, redirection) == (status, "", "")
