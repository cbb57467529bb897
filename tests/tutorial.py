"""Reads the commands, edits and sample output of docs/tutorial.md."""

import re
from typing import NamedTuple

from tests.harness import ROOT


class Edit(NamedTuple):
    """A change to the kit's strategy. The tutorial gives it as two blocks of Python."""

    old: str
    new: str

    def apply(self, bot):
        file = bot / "strategy.py"
        text = file.read_text()
        assert text.count(self.old) == 1, self.old
        file.write_text(text.replace(self.old, self.new))


def blocks():
    """Each block's language, with its text or its `Edit`."""
    found = re.finditer(r"```(\w+)\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.S)
    for language, text in (block.groups() for block in found):
        yield language, Edit(text, next(found)[2]) if language == "python" else text


def edits():
    return [edit for language, edit in blocks() if language == "python"]
