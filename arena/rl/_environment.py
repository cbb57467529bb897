"""What the PettingZoo and the Gymnasium environments have in common."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import logger, spaces

from arena.rl import layout
from arena.rl._episode import Episode
from arena.sdk import Bot
from powergrid import GameRecord, Setup

RENDER_MODES = ("ansi", "human")


def observation_space() -> spaces.Space[Any]:
    return spaces.Dict(
        observation=spaces.Box(0, layout.CEILING, (layout.OBSERVATION_SIZE,), np.float32),
        action_mask=spaces.Box(0, 1, (layout.ACTION_COUNT,), np.int8),
    )


def action_space() -> spaces.Space[Any]:
    return spaces.Discrete(layout.ACTION_COUNT)


class Environment:
    """Holds the game in progress, and renders it."""

    def __init__(self, strict: bool, render_mode: str | None) -> None:
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise ValueError(f"The render modes are 'ansi' and 'human', not {render_mode!r}")
        self.render_mode, self._strict = render_mode, bool(strict)
        self._started: Episode | None = None

    def record(self) -> GameRecord:
        """The finished game, with its setup and all its moves."""
        return self._episode.record()

    def render(self) -> Any:
        """The position as text: returned in the mode 'ansi', and printed in the mode 'human'."""
        if self.render_mode is None:
            logger.warn("There is nothing to render: pass render_mode='ansi' or 'human'.")
            return None
        from arena.rl._render import position  # late, since training needs no terminal

        if self.render_mode == "ansi":
            return position(self._episode)
        print(position(self._episode))
        return None

    def close(self) -> None:
        """There is nothing to release."""

    @property
    def _episode(self) -> Episode:
        if self._started is None:
            raise RuntimeError("No game has started: call reset() first")
        return self._started

    def _start(self, setup: Setup, bots: Sequence[Bot | None], names: Sequence[str]) -> Episode:
        watch = None
        if self.render_mode == "human":
            from arena.rl._render import Narration

            watch = Narration(names)
        self._started = Episode(setup, bots, names, watch)
        return self._started
