"""Starts the web application and the publishers, each as a process that ends with its parent."""

import gc
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Sequence

import trio

from arena.matches.errors import HostError
from arena.server.served_league import ServedLeague


async def run_child(module: str, served: ServedLeague, descriptors: Sequence[int] = ()) -> None:
    """Run a module until this is cancelled. Raises `HostError` if its process ends."""
    process = await trio.lowlevel.open_process(
        [sys.executable, "-P", "-m", module, *map(str, descriptors)],
        stdin=subprocess.PIPE,
        pass_fds=descriptors,
        process_group=0,  # A Ctrl-C is for the parent alone.
        env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
    )
    assert process.stdin is not None
    try:
        await process.stdin.send_all(pickle.dumps(served))
        await process.wait()
    finally:
        with trio.CancelScope(shield=True):
            process.kill()
            await process.stdin.aclose()
            await process.wait()
    raise HostError(f"its process ended with status {process.returncode}, and is started again")


def become_child(niceness: int) -> ServedLeague:
    """Take the league from the parent, and exit as soon as the parent has gone."""
    served: ServedLeague = pickle.load(sys.stdin.buffer)
    os.nice(niceness)
    gc.set_threshold(100_000)

    def follow_parent() -> None:
        os.read(0, 1)
        os._exit(0)

    threading.Thread(target=follow_parent, daemon=True).start()
    return served
