"""Runs the real `arena` command, and writes bots for it."""

import csv
import io
import os
import subprocess
import sys
import textwrap
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ARENA = [sys.executable, "-P", "-m", "arena"]
ENVIRONMENT = {**os.environ, "COLUMNS": "80"}


def arena(*arguments, cwd=None, status=0, env=None):
    done = subprocess.run(
        [*ARENA, *map(str, arguments)],
        cwd=cwd,
        env={**ENVIRONMENT, **(env or {})},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


def exported(folder):
    return list(csv.DictReader(io.StringIO(arena("export", folder).stdout)))


def write_bot(folder, body="pass", manifest="run: python bot.py\n"):
    """An SDK bot whose class has this body."""
    folder.mkdir(parents=True)
    (folder / "bot.yaml").write_text(manifest)
    (folder / "bot.py").write_text(
        "import os, signal, sys, time\n"
        "from arena.sdk import *\n"
        "from powergrid import *\n"
        "class TestBot(Bot):\n"
        f"{textwrap.indent(textwrap.dedent(body), '    ')}\n"
        "serve(TestBot)\n"
    )
    return folder


def is_running(pid):
    try:
        os.kill(pid, 0)
        # In a container with no init, a killed orphan stays a zombie.
        return not Path("/proc").is_dir() or ") Z " not in Path(f"/proc/{pid}/stat").read_text()
    except (ProcessLookupError, FileNotFoundError):
        return False


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
