"""The outcome of a comparison in words, which never contradict the interval beside them."""

from typing import Literal

from arena.ratings.sequential import Difference, Verdict


def leader(difference: Difference) -> Literal["new", "old"] | None:
    """The bot that is ahead over the whole interval, in the whole Elo that are printed."""
    _, low, high = map(round, difference)
    return "new" if low > 0 else "old" if high < 0 else None


def verdict_sentence(
    verdict: Verdict, difference: Difference, gain: float, new: str, old: str
) -> str:
    """The interval decides what is claimed, and the sequential test how firmly."""
    ahead, lead, under_gain = leader(difference), f"{gain:g} Elo", round(difference.high) < gain
    unconfirmed = "though the games ended before the test could confirm it"
    if ahead == "new":
        if verdict is Verdict.STRONGER:
            return f"Stronger: {new} is stronger than {old}."
        if under_gain:
            return f"Slightly stronger: {new} is ahead of {old}, but by less than {lead}."
        return f"Probably stronger: {new} is ahead of {old}, {unconfirmed}."
    if ahead == "old":
        if verdict is Verdict.NOT_STRONGER:
            return f"Not stronger: {new} is weaker than {old}."
        return f"Probably weaker: {new} is behind {old}, {unconfirmed}."
    if verdict is Verdict.STRONGER:
        return f"Probably stronger: the test favours {new}, though it may be level with {old}."
    if under_gain and verdict is Verdict.NOT_STRONGER:
        return f"Not stronger: {new} is not {lead} ahead of {old}."
    if under_gain:
        return f"Probably not stronger: {new} is not {lead} ahead of {old}, {unconfirmed}."
    if verdict is Verdict.NOT_STRONGER:
        return f"Probably not stronger: the test favours no lead, though {new} may be {lead} ahead."
    return f"Inconclusive: more games are needed to tell {new} from {old}."
