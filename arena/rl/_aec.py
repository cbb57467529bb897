"""The PettingZoo environment, with an agent in every seat."""

from typing import Any

import numpy as np
from gymnasium.spaces import Space
from pettingzoo import AECEnv

from arena.rl import layout
from arena.rl._deals import Deals
from arena.rl._encoder import Observation
from arena.rl._environment import RENDER_MODES, Environment, action_space, observation_space
from powergrid import View


class TableEnv(Environment, AECEnv[str, Observation, Any]):
    """`player_0` has seat 0, and so on clockwise.

    It checks the order of calls and the actions itself, since PettingZoo's wrappers for that would
    take longer than the step.
    """

    def __init__(self, deals: Deals, strict: bool, render_mode: str | None) -> None:
        super().__init__(strict, render_mode)
        self.metadata = {
            "name": f"powergrid_v{layout.VERSION}",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self._deals, self._draws = deals, np.random.default_rng()
        self._seats = {f"player_{seat}": seat for seat in range(max(deals.players))}
        self.possible_agents = list(self._seats)
        self.observation_spaces = {agent: observation_space() for agent in self._seats}
        self.action_spaces = {agent: action_space() for agent in self._seats}

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal a game. A seed fixes this deal and those of later resets without one."""
        if seed is not None:
            self._draws = np.random.default_rng(seed)
        setup = self._deals.deal(self._draws, options)
        agents = self.possible_agents[: len(setup.order)]
        episode = self._start(setup, [None] * len(agents), agents)
        self.agents, self.agent_selection = agents, agents[episode.game.seat]
        self.rewards = dict.fromkeys(agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(agents, 0.0)
        self.terminations = dict.fromkeys(agents, False)
        self.truncations = dict.fromkeys(agents, False)
        self.infos = {agent: {} for agent in agents}

    def step(self, action: Any) -> None:
        episode = self._episode
        if episode.result is not None and self.agents:
            self._was_dead_step(action)
            return
        legal = episode.take(action, self._strict)
        self.infos[self.agent_selection] = {} if legal else {"illegal_action": True}
        if episode.draft is not None:
            self.agent_selection = self.agents[episode.draft.view.seat]
            return
        for seat, agent in enumerate(self.agents):
            self.rewards[agent] = self._cumulative_rewards[agent] = episode.reward(seat)
            self.terminations[agent] = True
            self.infos[agent] = self.infos[agent] | episode.score(seat)

    def last(self, observe: bool = True) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        episode, agent = self._episode, self.agent_selection
        observation = episode.observe(self._seats[agent]) if observe else None
        over = self.terminations[agent], self.truncations[agent]
        return observation, self._cumulative_rewards[agent], *over, self.infos[agent]

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        self._episode  # noqa: B018 (It raises before the first game.)
        return super().agent_iter(max_iter)

    def observe(self, agent: str) -> Observation:
        return self._episode.observe(self._seats[agent])

    def view(self, agent: str | None = None) -> View:
        """The engine's view for an agent, by default the selected one, before its current move."""
        return self._episode.game.view(self._seats[agent or self.agent_selection])
