"""Puts a bot's parameters into its `run` line, as text that the shell never reads as code."""

import re
import shlex

from arena.bots.parameters import Parameters

_TEXT = re.compile(
    r"""(?P<blank>\\\n|(?<!\S)\#.*)|\\.|'[^']*'|"(?:[^"\\]|\\(?s:.))*"|\$\([^()]*\)|[<>]&"""
)
"""The parts of a line in which no character separates commands."""
_POSITIONAL = re.compile(r"\$\{?[@*1-9]")
_PREPARES = re.compile(r"\s*($|\w+=\S*\s*$|(\.|cd|export|mkdir|set|source|ulimit|unset)\s)")


def taking_args(line: str) -> str | None:
    """The line with `"$@"` where its bot takes arguments, or None if that place is not clear."""
    expanded = _TEXT.sub(lambda part: "" if part[0][0] in "#'\\" else part[0], line)
    if _POSITIONAL.search(expanded):
        return line
    masked = _TEXT.sub(lambda part: (" " if part["blank"] else "_") * len(part[0]), line)
    code = masked.rstrip("; \t\n")
    *earlier, last = re.split("&&|[;\n]", code)
    is_the_bot = last.split()[:1] == ["exec"] or all(map(_PREPARES.match, earlier))
    if not is_the_bot or re.search("[|&()`]", last) or "<<" in code:
        return None
    return f'{line[: len(code)]} "$@"'


def preamble(parameters: Parameters) -> str:
    """The commands that set the parameters, in the bot's own shell and so inside its sandbox."""
    variables = [f"{name}={value}" for name, value in parameters.env]
    commands = ("export", variables), ("set --", parameters.args)
    return "".join(f"{command} {shlex.join(words)}; " for command, words in commands if words)
