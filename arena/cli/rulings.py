"""`arena disqualify` and `arena annul`."""

from pathlib import Path

from arena.inputs.errors import InputError
from arena.presentation.league_events import ruling_made
from arena.store.rulings import Ruling, rule_on_folder
from arena.terminal.console import console, say

_NEXT_STEP = {
    "disqualify": "Run the league again to replace them. --dry-run shows what that takes.",
    "reinstate": "Run the league again to bring its games back.",
    "annul": "The next run of the league plays what is missing.",
    "restore": "They count while the schedule has them. A game played in their place does not.",
}


def rule(folder: Path, ruling: Ruling) -> None:
    if (ruling.bot is None) == (ruling.game is None):
        fix = "Give NAME for every game in which that bot faulted, or --game GAME for one game."
        raise InputError("an annulment is of either a bot's games or one game", fix)
    made, running = rule_on_folder(folder, ruling)
    say(out := console(), ruling_made(made))
    follows = running and made.kind != "restore"
    say(out, "The run that is going on follows this at once." if follows else _NEXT_STEP[made.kind])
    if made.kind == "annul":
        say(out, f"Kept as {' '.join(made.games)}. To reverse this, add --undo.", "dim")
