"""Runs the real `arena` command, and writes bots for it."""

import csv
import io
import os
import signal
import sqlite3
import subprocess
import sys
import textwrap
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from tests.forked_command import run_forked

ROOT = Path(__file__).resolve().parents[1]
ARENA = [sys.executable, "-P", "-m", "arena"]
ENVIRONMENT = {**os.environ, "COLUMNS": "80", "PYTHONDONTWRITEBYTECODE": ""}


def arena(*arguments, cwd=None, status=0, env=None, timeout=300):
    """Runs the command, which must exit with `status`. Unless told otherwise, it has one worker."""
    arguments, variables = list(map(str, arguments)), {**ENVIRONMENT, **(env or {})}
    if arguments[0] in ("run", "compare") and {"--jobs", "--cluster"}.isdisjoint(arguments):
        arguments += ["--jobs", "1"]
    if set(env or ()) <= {"COLUMNS"}:
        done = run_forked(arguments, cwd, variables, timeout)
    else:  # Other variables may be ones that Python reads when it starts.
        done = subprocess.run(
            [*ARENA, *arguments],
            cwd=cwd,
            env=variables,
            capture_output=True,
            text=True,
            timeout=timeout,
        )
    assert done.returncode == status, done.stdout + done.stderr
    return done


@contextmanager
def running(*arguments, cwd, env=None, command=ARENA):
    """The command in the background. It does not outlast the block."""
    with subprocess.Popen(
        [*command, *map(str, arguments)],
        cwd=cwd,
        env={**ENVIRONMENT, **(env or {})},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A CI runner may ignore it.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def stored(folder, query):
    with closing(sqlite3.connect(folder / "results.sqlite", timeout=60)) as database:
        return database.execute(query).fetchall()


def games_stored(folder):
    """So far, by a run that may be just starting."""
    with suppress(sqlite3.Error):
        if (folder / "results.sqlite").exists():
            return stored(folder, "SELECT count() FROM games")[0][0]
    return 0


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


def think(seconds):
    """Lines that keep a bot busy. Unlike sleep, no load on the host makes this count for less."""
    return f"end = time.process_time() + {seconds}\nwhile time.process_time() < end: pass\n"


def first_decision(action):
    """The body of a bot that does this when it is first asked, and otherwise the least it can."""
    return f"""
asked = 0
def decide(self, view, options):
    self.asked += 1
    if self.asked == 1:
        print("last words")
{textwrap.indent(textwrap.dedent(action), " " * 8)}
    return options.default
"""


def processes_named(word):
    """The living processes with this word in their command line."""
    found = []
    for file in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            if word.encode() in file.read_bytes():
                found.append(int(file.parent.name))
    return found


def descendants(pid):
    """Each child, followed by its own descendants."""
    parents = {}
    for file in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            parents[int(file.parent.name)] = int(file.read_text().rpartition(")")[2].split()[1])

    def below(parent):
        children = [child for child in parents if parents[child] == parent]
        return [found for child in children for found in (child, *below(child))]

    return below(pid)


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
