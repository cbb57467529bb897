"""What a bot's author should change after a fault."""

import re
import shlex
from pathlib import Path

from arena.matches.match import Cause, Fault

# Patterns in a fault's detail or output, which give better advice than its cause does.
_BY_PATTERN = {
    "on one line": "Write only replies to stdout, each on one line, and all else to stderr.",
    "flush": "After each reply, write a newline and flush stdout.",
    "no field named": "Spell each field as bot.proto does.",
    "ModuleNotFoundError": "List the package in a requirements.txt beside bot.yaml.",
    r"arena/(protocol/bot_pb2|sdk/_grpc)\.py": "The bot's own protobuf or grpcio is too old for "
    "the SDK's gRPC. Add 'protocol: stdio' to bot.yaml, which needs neither.",
    "Read-only file system": "In a game, write files only under /tmp.",
    "BdbQuit": "A launched bot has no terminal. Start it yourself, and give its address.",
    "did not listen|keep serving": "Serve gRPC at the address in ARENA_ADDRESS. If the bot reads "
    "lines of JSON instead, add 'protocol: stdio' to bot.yaml.",
    "processes and threads": "Start fewer processes and threads.",
    "closed its stdout": "Keep stdout open for as long as the bot runs.",
    "status 127": "This host lacks a program that the 'run' line of bot.yaml needs. Check its "
    "name, and 'arena doctor' for the toolchains that are missing.",
}
BY_CAUSE = {
    Cause.NO_START: "Make the 'run' line of bot.yaml start the bot, and answer Start in time. In a "
    "game its folder is read-only and there is no network, so install and compile under 'build'.",
    Cause.CRASH: "Fix the error that it printed. Answer a kind of decision that the bot does not "
    "know with default_move.",
    Cause.TIMEOUT: "Reply sooner: each request gives the time left. Do slow set-up in Start.",
    Cause.ILLEGAL: "Choose within the request's options, which list all that is legal.",
    Cause.MALFORMED: "Reply with a move, and with the request's game_id and decision_id.",
    Cause.OVERSIZED: "Keep the reply small: send only the ids, the move and a short note.",
    Cause.OUT_OF_MEMORY: "Keep less in memory. Files under /tmp count too.",
    Cause.NOT_LAUNCHED: "Fix the faults in its earlier games.",
}
# What the SDK and the usual runtimes print for an error that nothing caught.
_OWN_ERROR = re.compile(r"failed with|Traceback|\w(Error|Exception)\b|^Error:|panic", re.MULTILINE)
_FAILED_TO_START = "The bot's own code failed while it started. Fix the error that it printed."


def advice(fault: Fault) -> str:
    failed = fault.cause in (Cause.CRASH, Cause.NO_START)
    evidence = f"{fault.detail}\n{fault.output[-500:] if failed else ''}"
    for pattern, fix in _BY_PATTERN.items():
        if re.search(pattern, evidence):
            return fix
    if fault.cause is Cause.NO_START and _OWN_ERROR.search(f"{fault.detail}\n{fault.output}"):
        return _FAILED_TO_START
    return BY_CAUSE[fault.cause]


def debug_command(source: Path, game: str, fault: Fault, bot: str | None = None) -> str:
    """The command that shows a fault: in a private zip, or of `bot` in a results folder."""
    move = ["--decision", str(fault.decision)] if fault.decision else []
    whose = ["--with", "BOT"] if bot is None else ["--bot", bot]
    return shlex.join(["arena", "debug", str(source), game, *move, *whose])
