"""Shows an environment's game as text, in the words of `arena play` and `arena replay`."""

import io
from collections.abc import Sequence
from typing import Any

from arena.matches.match import Turn
from arena.presentation.game_events import seat_names
from arena.rl import layout
from arena.rl._episode import Episode
from arena.terminal.console import console, file_console, paragraph, say
from arena.terminal.narration import Narrator
from arena.terminal.position import show_view
from powergrid import Game, Phase


class Narration:
    """Tells each move on standard output as it is played."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._narrator = Narrator(console(), console(stderr=True), "Power Grid", names)

    def __call__(self, turn: Turn) -> None:
        self._narrator.watch(turn)
        if turn.after.phase is Phase.OVER and (result := Game.from_view(turn.after).result):
            self._narrator.conclude(result, turn.after.round)

    def __reduce__(self) -> tuple[Any, ...]:
        """A console cannot be copied, so a copy opens its own."""
        return Narration, (self._names,)


def position(episode: Episode) -> str:
    """The position, and the actions that are legal in it."""
    text, view, names = io.StringIO(), episode.game.view(0), seat_names(episode.names)
    out = file_console(text)
    phase = "the game is over" if view.phase is Phase.OVER else view.phase
    say(out, f"{view.board.name}: round {view.round}, Step {view.step}, {phase}")
    show_view(out, view, names)
    if (draft := episode.draft) is not None:
        actions = ", ".join(f"{n} ({layout.action_name(n)})" for n in sorted(draft.legal))
        out.print()
        paragraph(out, f"{names[draft.view.seat]} is to decide: {draft.decision}.")
        paragraph(out, f"The legal actions are {actions}.")
    return text.getvalue()
