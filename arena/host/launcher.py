"""Launches commands, confined as far as the host allows, so that none outlives its owner."""

import fcntl
import json
import os
import sys
import tempfile
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, suppress
from itertools import count
from pathlib import Path

import trio

from arena.host import janitor
from arena.host.advice import blaming_host, host_failure
from arena.host.command import (
    CALL_FILTER,
    JANITOR,
    PROXY,
    PYTHON_VARIABLES,
    READY,
    SANDBOX_INFO,
    STDOUT,
    Command,
)
from arena.host.confine.cgroups import BotCgroup, CgroupTree
from arena.host.confine.sandbox import SOCKET, Sandbox
from arena.host.confine.seccomp import call_filter
from arena.host.folders import temporary_folder
from arena.host.fork_client import CAN_FORK, ForkClient
from arena.host.output import Output
from arena.host.process import Child, Process
from arena.host.spawn import adopting_orphans, keep_inherited_descriptors, spawn
from arena.protocol import ADDRESS_VARIABLE, JSON_OFFER_VARIABLE, JSON_SUFFIX, STDIO_ADDRESS

_NO_FOLDER = "the temporary folder cannot be used"
_CLEAN_UP_SECONDS = 0.5  # after this long, the janitor finishes alone


class Launcher:
    def __init__(
        self,
        sandbox: Sandbox | None,
        folder: Path,
        tree: CgroupTree,
        to_janitor: int,
        stack: AsyncExitStack,
    ) -> None:
        self.sandbox = sandbox
        self.folder = folder
        """A temporary folder, which is deleted when the launcher closes."""
        self.tree = tree
        self._to_janitor = to_janitor
        self._stack = stack
        self._free_cgroups: list[BotCgroup] = []
        self._numbers = count()
        self._fork_client: ForkClient | None = None

    @staticmethod
    @asynccontextmanager
    async def open(sandbox: Sandbox | None) -> AsyncIterator["Launcher"]:
        keep_inherited_descriptors()
        with blaming_host(_NO_FOLDER):
            (parent := temporary_folder()).mkdir(mode=0o700, parents=True, exist_ok=True)
            folder = Path(tempfile.mkdtemp(prefix=janitor.FOLDER_PREFIX, dir=parent))
        janitor.sweep(folder.parent)
        plan = CgroupTree.plan(folder.name)  # while no janitor shares this process's cgroup
        async with AsyncExitStack() as stack:
            lock = os.open(folder, os.O_RDONLY)  # shared with the janitor: either may die first
            stack.callback(os.close, lock)
            fcntl.flock(lock, fcntl.LOCK_EX)
            with ExitStack() as theirs:
                lines, to_janitor = os.pipe()
                command = [sys.executable, "-P", "-m", janitor.__name__, str(folder)]
                child = spawn(command, os.environ, {0: _closing(theirs, lines), 1: 2, 3: lock})
            stack.push_async_callback(_wait_briefly, child)
            stack.callback(os.close, to_janitor)
            stack.enter_context(adopting_orphans())
            with blaming_host(_NO_FOLDER):
                janitor.record_cgroups(folder, plan)
            yield Launcher(sandbox, folder, plan.create(), to_janitor, stack)

    async def run(
        self,
        command: Command,
        output: Output | None = None,
        stdio: tuple[int, int] | None = None,
        task_status: trio.TaskStatus[Process] = trio.TASK_STATUS_IGNORED,
    ) -> None:
        """Run a command. Call this with `nursery.start`, which returns the `Process`.

        Raises `HostError` if it cannot launch. `stdio` are the command's stdin and stdout. Without
        them, it reads nothing and both outputs are kept.
        """
        with ExitStack() as ours:
            try:
                with ExitStack() as theirs:
                    process, ready_pipes = await self._launch(command, output, stdio, ours, theirs)
            except OSError as error:
                raise host_failure("a bot could not be launched", str(error)) from None
            launched = False

            async def ready() -> None:
                nonlocal launched
                heard = {number: await _read_message(pipe) for number, pipe in ready_pipes.items()}
                launched = all(heard.values())
                if launched:
                    if SANDBOX_INFO in heard:
                        root = f"/proc/{json.loads(heard[SANDBOX_INFO])['child-pid']}/root"
                        process.socket = Path(f"{root}{SOCKET}")
                    task_status.started(process)

            await process.supervise(ready)
            if not launched:
                raise host_failure("a bot could not be launched", process.output.recent().strip())

    async def _launch(
        self,
        command: Command,
        output: Output | None,
        stdio: tuple[int, int] | None,
        ours: ExitStack,
        theirs: ExitStack,
    ) -> tuple[Process, dict[int, int]]:
        """Start the process. Also returns the pipes on which its wrapper reports success."""

        def pipe() -> tuple[int, int]:
            reading, writing = os.pipe()
            os.set_blocking(reading, False)
            return _closing(ours, reading), _closing(theirs, writing)

        cgroup = self._free_cgroups.pop() if self._free_cgroups else self._new_cgroup()
        ours.callback(self._free_cgroups.append, cgroup)
        cgroup.prepare(command.limits.memory, command.limits.processes)
        forked = command.forkable and CAN_FORK
        sandbox = None if forked else self.sandbox
        socket = SOCKET if sandbox else self.folder / f"{next(self._numbers)}.sock"
        if sandbox is None:
            ours.callback(_unlink, socket)
            ours.callback(_unlink, socket.with_suffix(JSON_SUFFIX))
        address = {ADDRESS_VARIABLE: STDIO_ADDRESS if stdio else f"unix:{socket}"}
        if command.offer_json and not stdio:
            address[JSON_OFFER_VARIABLE] = address[ADDRESS_VARIABLE]
        printed, its_output = pipe()
        ready_pipes: dict[int, int] = {}
        if forked:
            child = await self._fork(command, address, cgroup, its_output)
        else:
            nothing = _closing(theirs, os.open(os.devnull, os.O_RDONLY))
            stdin, stdout = stdio or (nothing, its_output)
            given = {0: stdin, 1: its_output, 2: its_output}
            given |= {STDOUT: stdout, JANITOR: self._to_janitor}
            for number in (READY, SANDBOX_INFO) if sandbox else (READY,):
                ready_pipes[number], given[number] = pipe()
            if command.proxy_channel is not None:
                given[PROXY] = command.proxy_channel
            calls = call_filter() if sandbox and command.build_home is None else None
            if calls is not None:
                given[CALL_FILTER] = _closing(theirs, _pipe_with(calls))
            arguments = command.wrapped(
                sandbox, self.tree, cgroup.procs_files, filtered=calls is not None
            )
            child = spawn(arguments, command.variables(sandbox) | address, given)
        ours.callback(self._tell_janitor, -child.pid)
        process = Process(child, cgroup, printed, output or Output())
        process.socket = socket
        return process, ready_pipes

    async def _fork(
        self, command: Command, address: Mapping[str, str], cgroup: BotCgroup, output: int
    ) -> Child:
        if self._fork_client is None:
            self._fork_client = ForkClient({**os.environ, **PYTHON_VARIABLES})
            self._stack.push_async_callback(self._fork_client.close)
        fork_client, self._fork_client = self._fork_client, None  # dropped if it fails
        child = await fork_client.fork(
            command.folder, address, cgroup.procs_files, [output, self._to_janitor]
        )
        self._fork_client = fork_client
        return child

    def _new_cgroup(self) -> BotCgroup:
        cgroup = BotCgroup(self.tree, next(self._numbers))
        self._stack.callback(cgroup.close)
        return cgroup

    def _tell_janitor(self, group: int) -> None:
        with suppress(BrokenPipeError):
            os.write(self._to_janitor, b"%d\n" % group)


def _closing(stack: ExitStack, descriptor: int) -> int:
    stack.callback(os.close, descriptor)
    return descriptor


def _pipe_with(data: bytes) -> int:
    reading, writing = os.pipe()
    os.write(writing, data)
    os.close(writing)
    return reading


def _unlink(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


async def _read_message(pipe: int) -> bytes:
    """Read one empty line or JSON object. The sandbox keeps the pipe open, so no end comes."""
    data = b""
    while not (data == b"\n" or data.rstrip().endswith(b"}")):
        await trio.lowlevel.wait_readable(pipe)
        if not (chunk := os.read(pipe, 4096)):
            return b""
        data += chunk
    return data


async def _wait_briefly(child: Child) -> None:
    with trio.move_on_after(_CLEAN_UP_SECONDS, shield=True):
        await child.wait()
