"""The Gymnasium environment of one seat. Importing this module registers it.

So `gymnasium.make` and `make_vec` find it in any process as "arena.rl.gym:PowerGrid-v1".
"""

from collections.abc import Iterable
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from arena.rl import layout
from arena.rl._deals import Deals, MapChoice, is_list, listed
from arena.rl._encoder import Observation, action_mask
from arena.rl._environment import RENDER_MODES, Environment, action_space, observation_space
from arena.rl._rivals import Opponent, Rivals
from powergrid import View
from powergrid._rules import DEFAULT_ROUND_LIMIT

__all__ = ["SeatEnv"]


class SeatEnv(Environment, gymnasium.Env[Observation, Any]):
    """The agent has a random seat, and bots play the others within `step` and `reset`."""

    # Gymnasium reads this from the class, and asks for a frame rate even of text.
    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        map: MapChoice | Iterable[MapChoice] = "germany",
        players: int | Iterable[int] | None = None,
        *,
        opponents: Opponent | Iterable[Opponent] = "greedy",
        variants: Iterable[str] = (),
        round_limit: int = DEFAULT_ROUND_LIMIT,
        strict: bool = False,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(strict, render_mode)
        bots = listed(opponents, "opponents")
        if players is None:
            players = len(bots) + 1 if is_list(opponents) else 4
        self._deals, self._rivals = Deals(map, players, variants, round_limit), Rivals(bots)
        self._seat = 0
        self.observation_space, self.action_space = observation_space(), action_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal a game. A seed fixes the deals, the seats and the opponents' own seeds."""
        super().reset(seed=seed)
        setup = self._deals.deal(self.np_random, options)
        bots, names = self._rivals.seat(setup, self.np_random)
        self._seat = bots.index(None)
        return self._start(setup, bots, names).observe(self._seat), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episode, seat = self._episode, self._seat
        info = {} if episode.take(action, self._strict) else {"illegal_action": True}
        over = episode.result is not None
        return episode.observe(seat), episode.reward(seat), over, False, info | episode.score(seat)

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask of the last observation, where sb3-contrib's MaskablePPO looks for it."""
        return action_mask(self._episode.draft, over=self._episode.result is not None).astype(bool)

    def view(self) -> View:
        """The engine's view for the agent, before its current move."""
        return self._episode.game.view(self._seat)


gymnasium.register(f"PowerGrid-v{layout.VERSION}", entry_point=f"{__name__}:SeatEnv")
