"""`arena doctor`."""

import os
import shutil
from functools import partial

from arena.bots.builds import cache_folder
from arena.bots.confine.cores import usable_cores
from arena.bots.confine.limits import Enforcement
from arena.bots.confine.sandbox import Sandbox, find_obstacle
from arena.bots.confine.seccomp import call_filter
from arena.cli import session
from arena.reports.terminal import console, paragraph, show_table
from powergrid._record import COMPILED

_KIT_TOOLS = {"typescript": "npm", "go": "go", "rust": "cargo", "java": "mvn", "cpp": "g++"}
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
    obstacle, out = find_obstacle(), console()
    how = session.run_job(partial(_enforcement, None if obstacle else Sandbox.plan()))
    held = how.sandbox and call_filter() is not None
    cores = (
        "yes" if held else "partly",
        "by affinity" + ("" if held else ", which a bot can undo"),
    )
    rows = [
        ("Sandbox", *(("no", obstacle.cause) if obstacle else ("yes", "bubblewrap"))),
        ("Memory limit", *_MEMORY[how.memory]),
        ("Process limit", *_PROCESSES[how.processes]),
        ("Pause out of turn", *_PAUSE[how.pause]),
        ("Own cores for a game", *(cores if how.cores else ("no", "this system cannot pin"))),
        (
            "Evidence of overload",
            *(("yes", "CPU pressure") if how.overload else ("no", "timeouts stand")),
        ),
    ]
    show_table(out, "What this host can enforce", ["", "", "How"], rows, [0, 1, 2])
    out.print()
    if obstacle is not None:
        paragraph(out, f"For a sandbox: {obstacle.fix}.")
    if how.cores and (how.memory, how.pause) != ("cgroup", "freezer"):
        scope = "systemd-run --scope" if os.getuid() == 0 else "systemd-run --user --scope"
        paragraph(out, f"For cgroups, start the arena with: {scope} -p Delegate=yes arena ...")
    elif how.cores and not how.overload:
        paragraph(out, "For evidence of overload, boot Linux 5.13 or later with psi=1.")
    paragraph(out, _COMPILED if COMPILED else _PURE)
    paragraph(out, f"Cores for games: {usable_cores()}. Builds are kept in {cache_folder()}.")
    missing = [f"{kit} ({tool})" for kit, tool in _KIT_TOOLS.items() if not shutil.which(tool)]
    paragraph(out, f"Starter kits whose toolchain is missing: {', '.join(missing) or 'none'}.")


async def _enforcement(sandbox: Sandbox | None) -> Enforcement:
    async with session.open_table(sandbox, 1) as table:
        return table.enforcement
