"""Explains the fault of a Python bot that has stopped at a breakpoint."""

import re
import shlex
from contextlib import suppress

from arena.bots.program import Program
from arena.bots.python_loader import calls_serve, script_of
from arena.inputs.errors import InputError

_ADDRESS = "unix:/tmp/mybot.sock"
_IN_DETAIL = re.compile(r"failed with BdbQuit: .*?(?P<place> \([^()]*, line \d+\))?$")
_IN_OUTPUT = re.compile(r"^bdb\.BdbQuit\b|\(Pdb\) ", re.MULTILINE)


def explain_breakpoint(program: Program, detail: str, output: str) -> str:
    """The detail of a fatal fault or, if a breakpoint caused it, how to use a debugger."""
    found = _IN_DETAIL.search(detail)
    if program.address is not None or not (found or _IN_OUTPUT.search(output)):
        return detail
    place = (found and found["place"]) or ""
    cause = f"The bot stopped at a breakpoint{place}, but a launched bot has no terminal"
    if program.protocol == "stdio" and not calls_serve(program):
        return (
            f"{cause}. Save its requests with 'arena debug --requests', and start it yourself so "
            "that it reads them from that file, which leaves stdin to the debugger"
        )
    start = "python YOUR_SCRIPT"
    with suppress(InputError):
        start = shlex.join(["python", *script_of(program.line)])
    given = ", adding its arguments and variables" if program.parameters else ""
    return (
        f"{cause}. In its folder, run 'ARENA_ADDRESS={_ADDRESS} {start}'{given}. Then, in another "
        f"terminal, give that address in place of the bot: 'arena play {_ADDRESS} greedy', or "
        f"'arena debug' with '--with {_ADDRESS}'"
    )
