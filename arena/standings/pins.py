"""Reads a pinned rating as people type it."""

import re

from arena.inputs.errors import InputError, quoted


def read_pin(text: str) -> tuple[str, float] | None:
    """Read `BOT=ELO` as a bot and its rating, or `none` as None.

    >>> read_pin("a=b = 1500")
    ('a=b', 1500.0)
    """
    if text.strip().casefold() == "none":
        return None
    bot, _, elo = text.rpartition("=")
    if not bot.strip():
        fix = "Write BOT=ELO, such as greedy=1500, or 'none'."
        raise InputError(f"--pin cannot be {quoted(text)}", fix)
    return bot.strip(), read_elo(elo.strip())


def read_elo(text: str) -> float:
    """Read a rating. 1,500 and 1.500 are refused, as countries differ on what each means."""
    if not re.fullmatch(r"[+-]?[0-9]{1,6}([.,][0-9]+)?", text) or re.fullmatch(
        r"[+-]?[1-9][0-9]?[.,][0-9]{3}", text
    ):
        fix = "Write a number such as 1500, with no mark for thousands."
        raise InputError(f"a pinned rating cannot be {quoted(text)}", fix)
    return float(text.replace(",", "."))
