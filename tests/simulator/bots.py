"""Writes bots that use the simulator."""

import shutil
from pathlib import Path

from tests.harness import write_bot


def searching_bot(parent, action):
    folder = write_bot(parent / action, manifest=f"run: python bot.py {action}\nprotocol: stdio")
    shutil.copy(Path(__file__).with_name("searching_bot.py"), folder / "bot.py")
    return folder
