"""`arena new`."""

import shlex
from pathlib import Path

from arena.authoring.new import write_starter_bot
from arena.terminal.console import console, say


def new(folder: Path, language: str) -> None:
    language, where, out = write_starter_bot(folder, language), shlex.quote(str(folder)), console()
    say(out, f"Wrote a {language} bot. {folder / 'README.md'} says where its strategy is. Next:")
    say(out, f"  arena play {where} greedy\n  arena check {where}")
