"""A real `dask scheduler` and real `dask worker`s, on loopback, with no disk in common."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tests.harness import ENVIRONMENT, descendants, eventually, running, stored

DASK = [sys.executable, "-P", "-m", "dask"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    def __init__(self, folder, stack, protocol, env):
        self.folder, self._stack, self._protocol, self._env = folder, stack, protocol, env
        self.workers = {}
        file = folder / "scheduler.json"
        self.scheduler = self._start(
            "scheduler", ["scheduler", "--port", 0, "--scheduler-file", file]
        )

        def address():
            with suppress(OSError, ValueError):
                return json.loads(file.read_text())["address"]

        eventually(address)
        self.address = address()

    def add(self, name, threads=1, env=None):
        """A worker, which has `folder / name` for its home, cache and temporary files."""
        options = ["--name", name, "--nthreads", threads, "--no-nanny"]
        self.workers[name] = self._start(name, ["worker", self.address, *options], env)
        return self.workers[name]

    def wait_for_workers(self):
        logs = [self.folder / f"{name}.log" for name in self.workers]
        eventually(lambda: all("Registered to" in log.read_text() for log in logs))

    def _start(self, name, arguments, env=None):
        (home := self.folder / name).mkdir()
        own = {"TMPDIR": str(home), "ARENA_CACHE": str(home / "cache")}
        process = subprocess.Popen(
            [*DASK, *map(str, arguments), *LOOPBACK, "--protocol", self._protocol],
            cwd=home,
            env={**ENVIRONMENT, **own, **self._env, **(env or {})},
            stdout=self._stack.enter_context((self.folder / f"{name}.log").open("w")),
            stderr=subprocess.STDOUT,
        )
        self._stack.callback(_end, process)
        return process


def _end(process):
    if process.poll() is None:
        for pid in descendants(process.pid):
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGCONT)
    process.kill()
    process.wait()


@contextmanager
def open_cluster(protocol="tcp", env=None):
    """Its folder's path is short enough to hold sockets."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name, ExitStack() as stack:
        yield Cluster(Path(name), stack, protocol, env or {})


class Run:
    """`arena run cup.yaml --cluster`, whose notices can be waited for."""

    def __init__(self, process, folder):
        self.process, self.results, self.said = process, folder / "results/cup", ""
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def _read(self):
        for line in self.process.stderr:
            self.said += " ".join(line.split()) + " "

    def says(self, words):
        eventually(lambda: words in self.said or not self._reader.is_alive())
        assert words in self.said, self.said

    def workers(self):
        """Of each game that is stored so far."""
        with suppress(sqlite3.Error):
            if (self.results / "results.sqlite").exists():
                return [name for (name,) in stored(self.results, "SELECT worker FROM games")]
        return []

    def ends(self, status=0):
        self.process.wait(120)
        self._reader.join()
        assert (self.process.returncode, "Traceback" in self.said) == (status, False), self.said


@contextmanager
def run_on(cluster, folder, *options, env=None):
    arguments = "run", "cup.yaml", "--cluster", cluster.address, *options
    with running(*arguments, cwd=folder, env=env) as process:
        run = Run(process, folder)
        try:
            yield run
        finally:
            process.kill()
            run._reader.join()
            print(run.said)
