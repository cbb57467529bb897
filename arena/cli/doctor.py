"""`arena doctor`."""

import os
import shutil
import subprocess
import sys
from functools import partial

from arena.authoring.session import open_referee
from arena.bots.builder import BotBuilder
from arena.bots.isolation import choose_sandbox
from arena.bots.program import Program
from arena.cli import session
from arena.host.confine.cores import usable_cores
from arena.host.confine.sandbox import Sandbox, find_sandbox_problem
from arena.host.confine.seccomp import call_filter
from arena.host.folders import cache_folder
from arena.host.known_good import RUN_LINE, known_good_bot
from arena.inputs.shipped import starter_kits
from arena.matches.conditions import BuildLimits, Conditions, Enforcement
from arena.matches.errors import HostError
from arena.referee.game import try_start
from arena.referee.referee import Referee
from arena.terminal.console import console, paragraph, show_table
from powergrid import Setup
from powergrid._record import COMPILED

_KIT_TOOLS = {"typescript": "npm", "go": "go", "rust": "cargo", "java": "mvn", "cpp": "g++"}
_TASKS = {
    "Start a bot": "tried with a known-good Python bot",
    "Build a bot": "tried with a build that runs pip",
}
_MEMORY = {
    "cgroup": ("yes", "for the whole bot, by cgroup"),
    "rlimit": ("partly", "for each of a bot's processes, not their sum"),
    "none": ("no", "a bot can exhaust the machine"),
}
_PROCESSES = {
    "cgroup": ("yes", "by cgroup"),
    "rlimit": ("yes", "by rlimit, in the sandbox"),
    "none": ("no", "a bot can start any number"),
}
_PAUSE = {
    "freezer": ("yes", "by the cgroup freezer"),
    "signal": ("partly", "by a signal, which a bot can undo"),
}
_COMPILED = "Engine: compiled with mypyc."
_PURE = (
    "Engine: pure Python, which plays the same games several times more slowly. To compile it, "
    "install a C compiler and Python's headers ('sudo apt install gcc python3-dev'), and then "
    "install the arena again with pip's --force-reinstall --no-cache-dir."
)


def doctor() -> None:
    problem, out = find_sandbox_problem(), console()
    sandbox = choose_sandbox("sandbox", [])  # This is None on a host that has none.
    how, failures = session.run_job(partial(_try_host, sandbox))
    held = how.sandbox and call_filter() is not None
    cores = (
        "yes" if held else "partly",
        "by affinity" + ("" if held else ", which a bot can undo"),
    )
    rows = [
        *((task, "no" if task in failures else "yes", way) for task, way in _TASKS.items()),
        ("Sandbox", *(("no", problem.cause) if problem else ("yes", "bubblewrap"))),
        ("Memory limit", *_MEMORY[how.memory]),
        ("Process limit", *_PROCESSES[how.processes]),
        ("Pause out of turn", *_PAUSE[how.pause]),
        ("Own cores for a game", *(cores if how.cores else ("no", "this system cannot pin"))),
        (
            "Evidence of overload",
            *(("yes", "CPU pressure") if how.overload else ("no", "timeouts stand")),
        ),
    ]
    show_table(out, "What this host can do and enforce", ["", "", "How"], rows, [0, 1, 2])
    out.print()
    for failure in dict.fromkeys(failures.values()):
        paragraph(out, f"Error: {failure}.", "red")
    if problem is not None:
        paragraph(out, f"For a sandbox: {problem.fix}.")
    if how.cores and (how.memory, how.pause) != ("cgroup", "freezer"):
        scope = "systemd-run --scope" if os.getuid() == 0 else "systemd-run --user --scope"
        paragraph(out, f"For cgroups, start the arena with: {scope} -p Delegate=yes arena ...")
    elif how.cores and not how.overload:
        paragraph(out, "For evidence of overload, boot Linux 5.13 or later with psi=1.")
    paragraph(out, _COMPILED if COMPILED else _PURE)
    paragraph(out, f"Cores for games: {usable_cores()}. Builds are kept in {cache_folder()}.")
    missing = [f"{kit} ({tool})" for kit, tool in _KIT_TOOLS.items() if not shutil.which(tool)]
    if shutil.which("g++") and not has_nlohmann_json():
        missing.append("cpp (nlohmann-json3-dev)")
    paragraph(out, f"Starter kits whose toolchain is missing: {', '.join(missing) or 'none'}.")
    if failures:
        sys.exit(1)


def has_nlohmann_json() -> bool:
    """Whether g++, which must be installed, finds the library that the C++ kit includes."""
    command = ["g++", "-std=c++17", "-E", str(starter_kits()["cpp"] / "json.hpp")]
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


async def _try_host(sandbox: Sandbox | None) -> tuple[Enforcement, dict[str, str]]:
    """What this host enforces, and why each of `_TASKS` that failed did so."""
    failures = {}
    async with (
        BotBuilder.open(sandbox, BuildLimits(), warm=True) as builder,
        open_referee(sandbox, 1) as referee,
    ):
        trials = (
            partial(_start_bot, builder, referee),
            partial(builder.cache.check_host, pip=True),
        )
        for task, trial in zip(_TASKS, trials, strict=True):
            try:
                await trial()
            except HostError as error:
                failures[task] = str(error)
    return referee.enforcement, failures


async def _start_bot(builder: BotBuilder, referee: Referee) -> None:
    with known_good_bot(builder.folder) as (folder, python):
        program = Program("a known-good bot", "", RUN_LINE, "grpc", folder, python)
        referee.add_programs([program])
        fault = await try_start(program.id, Setup.deal("germany", 2, seed=0), Conditions(), referee)
    if fault is not None:  # A second one has started since, or there would be a `HostError`.
        raise HostError(f"a known-good bot started only at its second try. {fault.detail}")
