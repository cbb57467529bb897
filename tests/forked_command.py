"""Runs `arena` in a process of its own, forked from one that has already imported it.

Importing takes most of a short command's time. The process is real in all other ways: it has its
own folder, environment, outputs and exit status.
"""

import gc
import multiprocessing
import os
import pkgutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import arena.cli


def run_forked(arguments, cwd, variables, timeout):
    """Like `subprocess.run` with text captured."""
    with tempfile.TemporaryDirectory(prefix="printed-") as folder:
        outputs = Path(folder, "stdout"), Path(folder, "stderr")
        process = _context().Process(target=_main, args=(arguments, cwd, variables, outputs))
        process.start()
        try:
            process.join(timeout)
            if process.exitcode is None:
                raise subprocess.TimeoutExpired(arguments, timeout)
        finally:
            process.kill()
        return subprocess.CompletedProcess(
            arguments, process.exitcode, *(output.read_text() for output in outputs)
        )


@cache
def _context():
    context = multiprocessing.get_context("forkserver")
    commands = pkgutil.iter_modules(arena.cli.__path__, "arena.cli.")
    context.set_forkserver_preload(["pytest", *(module.name for module in commands)])
    return context


def _main(arguments, cwd, variables, outputs):
    gc.freeze()
    for descriptor, output in enumerate(outputs, 1):
        os.dup2(os.open(output, os.O_WRONLY | os.O_CREAT | os.O_APPEND), descriptor)
    os.environ.clear()
    os.environ.update(variables)
    os.chdir(cwd or ".")
    sys.argv = ["arena", *arguments]
    arena.cli.main()
