"""Counts the CPU time of a whole tree of processes, with those that have been killed."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from arena.host.confine.cgroups import CgroupTree


class Meter(NamedTuple):
    """A cgroup, which counts every process in it and all that they start."""

    folder: Path

    def command(self, words: Sequence[str | Path]) -> list[str]:
        """The command, made to run in this cgroup."""
        join = ["/bin/sh", "-ec", 'echo 0 >"$0"; exec "$@"', self.folder / "cgroup.procs"]
        return list(map(str, [*join, *words]))

    def cpu_seconds(self) -> float:
        return int((self.folder / "cpu.stat").read_text().split()[1]) / 1e6


@contextmanager
def open_meter(*, with_this_process: bool = False) -> Iterator[Meter]:
    tree = CgroupTree(CgroupTree.plan(f"benchmark-{os.getpid()}").unified).create()
    if tree.unified is None:
        sys.exit("This benchmark needs the right to make a cgroup of version 2.")
    try:
        if with_this_process:
            tree.move_referee_in()
        yield Meter(tree.unified)
    finally:
        tree.remove()
