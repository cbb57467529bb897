"""`arena disqualify` and `arena annul`."""

from pathlib import Path

from arena.inputs.errors import InputError
from arena.inputs.text import counted
from arena.league.disqualifications import record_earlier_rulings, rule_by_folder, rule_by_league
from arena.league.files.league_file import find_league
from arena.presentation.league_events import ruling_made
from arena.store.events import RulingMade
from arena.store.rulings import Ruling, rule_on_folder
from arena.terminal.console import console, say

_NEXT_STEP = {
    "disqualify": "The next run of the league goes on without it. --dry-run shows what that takes.",
    "reinstate": "Run the league again to bring its games back.",
    "annul": "The next run of the league plays what is missing.",
}


def disqualify(place: Path, ruling: Ruling) -> None:
    if place.suffix.lower() in (".yaml", ".yml") and not place.is_dir():
        record_earlier_rulings(file := find_league(str(place)))
        ruled = rule_by_league(file, ruling)
    else:
        ruled = rule_by_folder(place, ruling)
    if ruled.made:
        _show(ruled.made, running=ruled.running)
    if ruled.league_file is None:
        why = "the league is shipped, read-only or no longer where it was"
        say(console(), f"This holds in this results folder only, since {why}.")
    else:
        what = "disqualified" if ruling.kind == "disqualify" else "reinstated"
        where = f"{ruled.row.name} is {what} in the record of {ruled.league_file.name}"
        say(console(), f"{where}. Each results folder follows that when the league is run in it.")


def annul(folder: Path, ruling: Ruling) -> None:
    if (ruling.bot is None) == (ruling.game is None):
        fix = "Give NAME for every game in which that bot faulted, or --game GAME for one game."
        raise InputError("an annulment is of either a bot's games or one game", fix)
    _show(*rule_on_folder(folder, ruling))


def _show(made: RulingMade, running: bool, counting: int = 0) -> None:
    say(out := console(), ruling_made(made))
    if running:
        say(out, "The run that is going on follows this at once.")
    elif made.kind != "restore":
        say(out, _NEXT_STEP[made.kind])
    elif waiting := len(made.games) - counting:
        fix = "Run the league again: it counts any that its schedule still has."
        say(out, f"Not in the standings yet: {counted(waiting, 'game')}. {fix}")
    if made.kind == "annul":
        say(out, f"Kept as {' '.join(made.games)}. To reverse this, add --undo.", "dim")
