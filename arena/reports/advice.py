"""What an author should change, for a fault."""

import re

from arena.referee.match import Cause, Fault

# Signs in a fault's detail or output, which say more than its cause.
_BY_SIGN = {
    "on one line": "Write only replies to stdout, each on one line, and all else to stderr.",
    "flush": "After each reply, write a newline and flush stdout.",
    "no field named": "Spell each field as bot.proto does.",
    "ModuleNotFoundError": "List the package in a requirements.txt beside bot.yaml.",
    "Read-only file system": "In a game, write files only under /tmp.",
    "BdbQuit": "A launched bot has no terminal. Start it yourself, and give its address.",
    "did not listen|keep serving": "Serve gRPC at the address in ARENA_ADDRESS. If the bot reads "
    "lines of JSON instead, add 'protocol: stdio' to bot.yaml.",
    "processes and threads": "Start fewer processes and threads.",
}
BY_CAUSE = {
    Cause.NO_START: "Make the 'run' line of bot.yaml start the bot, and answer Start in time. In a "
    "game its folder is read-only and there is no network, so install and compile under 'build'.",
    Cause.CRASH: "Mend the error that it printed. Answer a kind of decision that the bot does not "
    "know with default_move.",
    Cause.TIMEOUT: "Think less: each request has the clock. Do slow set-up in Start.",
    Cause.ILLEGAL: "Choose within the request's options, which list all that is legal.",
    Cause.MALFORMED: "Reply with a move, and with the request's game_id and decision_id.",
    Cause.OVERSIZED: "Send the move alone.",
    Cause.OUT_OF_MEMORY: "Keep less in memory. Files under /tmp count too.",
    Cause.NOT_LAUNCHED: "Mend the faults of its earlier games.",
}


def advice(fault: Fault) -> str:
    failed = fault.cause in (Cause.CRASH, Cause.NO_START)
    told = f"{fault.detail}\n{fault.output[-500:] if failed else ''}"
    return next(
        (fix for sign, fix in _BY_SIGN.items() if re.search(sign, told)), BY_CAUSE[fault.cause]
    )
