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

from tests.harness import (
    ENVIRONMENT,
    descendants,
    eventually,
    first_decision,
    running,
    stored,
    write_bot,
)

DASK = [sys.executable, "-P", "-m", "dask"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
IMPATIENT = {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "4s"}


class Cluster:
    def __init__(self, folder, stack, protocol, env, address):
        """With an `address`, it joins that scheduler and starts none."""
        self.folder, self._stack, self._protocol, self._env = folder, stack, protocol, env
        self.workers, self.address = {}, address
        if address is not None:
            return
        file = folder / "scheduler.json"
        self.scheduler = self._start(
            "scheduler", ["scheduler", "--port", 0, "--scheduler-file", file]
        )

        def announced():
            with suppress(OSError, ValueError):
                return json.loads(file.read_text())["address"]

        eventually(announced)
        self.address = announced()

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


def send_all(pids, number):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)


def _end(process):
    if process.poll() is None:
        send_all(descendants(process.pid), signal.SIGCONT)
    process.kill()
    process.wait()


@contextmanager
def open_cluster(protocol="tcp", env=None, address=None):
    """Its folder's path is short enough to hold sockets."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name, ExitStack() as stack:
        yield Cluster(Path(name), stack, protocol, env or {}, address)


class Gated:
    """A league with a bot that waits in each game, in a child process, while the gate is shut."""

    def __init__(self, folder, games, manifest="run: python bot.py\n"):
        self._folder, self._gate = folder, folder / "gate"
        wait = f": >{folder}/$$.pid; while [ -e {self._gate} ]; do sleep 0.1; done"
        write_bot(folder / "mine", first_decision(f"os.system({wait!r})"), manifest)
        (folder / "cup.yaml").write_text(
            f"bots: [greedy, random, mine]\nplayers: 3\ngames: {games}\nround_limit: 2\nseed: 1\n"
            "clock: {move: 1h}\nisolation: none\n"
        )
        self.shut = self._gate.touch
        self.open = self._gate.unlink

    def waiting(self, worker):
        """The processes that wait at the gate on this worker."""
        pids = (int(file.stem) for file in self._folder.glob("*.pid"))
        return {pid for pid in pids if _is_below(pid, worker.pid)}

    def release(self, worker):
        """Lets the game that waits on this worker go on, and no later one."""
        waiting = self.waiting(worker)
        send_all(waiting, signal.SIGKILL)
        eventually(lambda: not waiting & self.waiting(worker))


def _is_below(pid, ancestor):
    """Much cheaper than `descendants`, which reads every process and would starve the cluster."""
    with suppress(OSError):
        while pid not in (0, ancestor):
            pid = int(Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[1])
    return pid == ancestor


class Run:
    """`arena run cup.yaml --cluster`, whose notices can be waited for."""

    def __init__(self, process, folder):
        self.process, self.results, self.said = process, folder / "results/cup", ""
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def _read(self):
        for line in self.process.stderr:
            self.said += " ".join(line.split()) + " "

    def says(self, words, times=1):
        eventually(lambda: self.said.count(words) >= times or not self._reader.is_alive())
        assert self.said.count(words) >= times, self.said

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
