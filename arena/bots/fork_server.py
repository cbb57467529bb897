"""A process that has imported the SDK, and forks a fresh bot process for each request.

Its stdin is a packet socket. A request is a bot's folder, script and environment as JSON, with two
pipes: one for the bot's output, and one that gets its process id and then its exit status.
"""

import gc
import importlib
import json
import os
import runpy
import select
import signal
import socket
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial


def main() -> None:
    # gRPC has no threads until its first server or channel, so forking here is safe.
    for module in ("arena.sdk", "grpc", "pkgutil"):
        importlib.import_module(module)
    gc.freeze()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    requests = socket.socket(fileno=0)
    while True:
        request, pipes, _, _ = socket.recv_fds(requests, 1 << 16, 2)
        if not request:
            return
        _fork(partial(_supervise, request, *pipes))
        for pipe in pipes:
            os.close(pipe)


def _fork(job: Callable[[], None]) -> int:
    child = os.fork()
    if child:
        return child
    try:
        job()
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


def _supervise(request: bytes, output: int, news: int) -> None:
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    bot = _fork(partial(_run, request, output, news))
    os.close(output)
    threading.Thread(target=_guard, args=(bot, news), daemon=True).start()
    status = os.waitstatus_to_exitcode(os.waitpid(bot, 0)[1])
    with suppress(BrokenPipeError):
        os.write(news, status.to_bytes(4, signed=True))


def _guard(bot: int, news: int) -> None:
    """Kill the bot once nobody is listening for its end, as when its referee was killed."""
    listener = select.poll()
    listener.register(news, select.POLLERR)
    listener.poll()
    with suppress(ProcessLookupError):
        os.killpg(bot, signal.SIGKILL)


def _run(request: bytes, output: int, news: int) -> None:
    os.setsid()
    os.write(news, os.getpid().to_bytes(4))
    os.close(news)
    os.dup2(output, 1)
    os.dup2(output, 2)
    folder, script, variables = json.loads(request)
    os.chdir(folder)
    os.environ.update(variables)
    sys.path.insert(0, folder)
    runpy.run_path(f"{folder}/{script}", run_name="__main__")


if __name__ == "__main__":
    main()
