"""A bot's shell command, and the wrapper script that confines and launches it."""

import os
import platform
import re
import shlex
from pathlib import Path
from typing import NamedTuple

from arena.host.confine.cgroups import CgroupTree
from arena.host.confine.mirrors import mirror_variables
from arena.host.confine.sandbox import SCRATCH, Sandbox
from arena.host.python_environment import activation
from arena.host.registries.listener import listen_command
from arena.host.registries.tool_settings import proxied_variables
from arena.matches.conditions import Limits

# The wrapper starts with these descriptors, and closes them before the command runs. The command's
# stdout is one, so that the sandbox does not hold it open if the bot closes it.
JANITOR, READY, SANDBOX_INFO, CALL_FILTER, STDOUT, PROXY = 3, 4, 5, 6, 7, 8

PYTHON_VARIABLES = {
    "PYTHONDONTWRITEBYTECODE": "",  # or each start would compile the SDK again
    "PYTHONHASHSEED": "0",  # sets of city ids iterate alike in every game
    "PYTHONUNBUFFERED": "1",  # the last prints arrive even if the bot is killed
}

BREAKPOINT_HOOK = "arena.sdk._breakpoint.refuse"

# An optional `cd` and assignments, and then one command with its arguments.
_PLAIN_LINE = re.compile(
    r"(?P<before>(?:cd [\w./-]+ *&& *)?(?:\w+=[\w.,:/-]* +)*)"
    r"(?P<command>(?P<program>[\w./-]+)(?: [^;&|\n]*)?)"
)
_SHELL_WORDS = frozenset({".", "cd", "command", "eval", "exec", "exit", "read", "source", "wait"})


class Command(NamedTuple):
    line: str
    folder: Path
    python: Path
    limits: Limits
    forkable: bool = False
    """Whether the command runs a shipped bot that the `ForkClient` can start."""
    build_home: Path | None = None
    """The home folder, set only for a build, which may write there and in its own folders."""
    network: bool = False
    proxy_channel: int | None = None
    """A socket to a `RegistryProxy`. With one, that proxy is a sandboxed command's only network."""
    offer_json: bool = False
    """Whether to let the Python SDK serve lines of JSON in place of gRPC."""

    def variables(self, sandbox: Sandbox | None) -> dict[str, str]:
        hints = runtime_hints(self.limits.memory) | {"PYTHONBREAKPOINT": BREAKPOINT_HOOK}
        if sandbox is None:
            variables = hints | dict(os.environ)
        else:
            home = self.build_home or SCRATCH
            variables = {**hints, **sandbox.variables, "HOME": str(home), "TMPDIR": str(SCRATCH)}
            variables["JAVA_TOOL_OPTIONS"] += f' "-Duser.home={home}"'
            if self.build_home is not None:
                variables["CARGO_BUILD_BUILD_DIR"] = str(home / "cargo-build")
            if self.network:
                variables |= mirror_variables()
            if self.proxy_channel is not None:
                variables = proxied_variables(variables)
        search_path = variables.get("PATH", os.defpath)
        return variables | PYTHON_VARIABLES | activation(self.python, search_path)

    def wrapped(
        self, sandbox: Sandbox | None, tree: CgroupTree, procs_files: list[str], *, filtered: bool
    ) -> list[str]:
        """The wrapper's arguments. A failure is the host's until it writes to `READY`."""
        limits = self.limits
        outside = [
            f"echo $$ >&{JANITOR}",
            *(f"echo 0 >{shlex.quote(procs_file)}" for procs_file in procs_files),
        ]
        inside = ["ulimit -c 0"]
        if memory_method(tree) == "rlimit":
            inside.append(f"ulimit -d {limits.memory >> 10}")
        if process_method(tree, sandbox) == "rlimit":  # shells differ on the letter
            inside.append(f"ulimit -u {limits.processes} || ulimit -p {limits.processes}")
        listen, proxied = "", self.proxy_channel is not None
        if proxied:
            words = listen_command(self.python / "bin" / "python", PROXY)
            listen = f"{shlex.join(words)} && exec {PROXY}>&- && "
        command = [
            "/bin/sh",
            "-c",
            f"{{ {'; '.join(inside)}; }} 2>/dev/null; "
            f'{listen}cd "$1" && echo >&{READY} && '
            f'exec /bin/sh -c "$2" >&{STDOUT} {STDOUT}>&- {READY}>&-',
            *("sh", str(self.folder), self.line),
        ]
        if sandbox is not None:
            own = filter(None, (self.folder, self.python, self.build_home))
            writable = self.build_home is not None
            command = [
                *sandbox.arguments(
                    own, limits.scratch, writable=writable, network=self.network, proxied=proxied
                ),
                *("--info-fd", str(SANDBOX_INFO)),
                *(("--seccomp", str(CALL_FILTER)) if filtered else ()),
                *command,
            ]
        return ["/bin/sh", "-ec", f'{"; ".join(outside)}; exec "$@" {JANITOR}>&-', "sh", *command]


def replacing_shell(line: str) -> str:
    """Adds `exec` to a line that is one plain command, so that the command replaces the shell.

    Some shells would otherwise wait for the command. They would keep its stdout open, and be one
    more process to pause at each move.
    """
    plain = _PLAIN_LINE.fullmatch(line.strip())
    if plain is None or plain["program"] in _SHELL_WORDS:
        return line
    return f"{plain['before']}exec {plain['command']}"


def memory_method(tree: CgroupTree) -> str:
    if tree.memory is not None:
        return "cgroup"
    return "rlimit" if platform.system() == "Linux" else "none"


def process_method(tree: CgroupTree, sandbox: Sandbox | None) -> str:
    if tree.pids is not None:
        return "cgroup"
    # The rlimit ignores root, and counts each sandbox's processes apart only since Linux 5.14.
    kernel = [int(number) for number in re.findall(r"\d+", platform.release())[:2]]
    return "rlimit" if sandbox is not None and os.getuid() != 0 and kernel >= [5, 14] else "none"


def runtime_hints(memory: int) -> dict[str, str]:
    """Variables that cap heaps, which runtimes otherwise size from the machine's whole memory."""
    heap = memory * 7 // 10 >> 20
    return {
        "GOMEMLIMIT": f"{heap}MiB",
        "JAVA_TOOL_OPTIONS": f"-Xmx{heap}m",
        "NODE_OPTIONS": f"--max-old-space-size={heap}",
    }
