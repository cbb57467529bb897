"""Environments for reinforcement learning, and the bot that plays a trained policy.

The environments need the extra `rl`. `PolicyBot` and `layout` need only NumPy, so that a bot
which imports them runs on any host.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from arena.rl import layout
from arena.rl._encoder import Observation
from arena.rl._imitation import steps_of
from arena.rl._policy import PolicyBot
from powergrid._rules import DEFAULT_ROUND_LIMIT

if TYPE_CHECKING:
    from arena.rl._aec import TableEnv
    from arena.rl._deals import MapChoice
    from arena.rl._rivals import Opponent
    from arena.rl.gym import SeatEnv

__all__ = ["Observation", "PolicyBot", "env", "gym_env", "layout", "steps_of"]


def env(
    map: MapChoice | Iterable[MapChoice] = "germany",
    players: int | Iterable[int] = 4,
    *,
    variants: Iterable[str] = (),
    round_limit: int = DEFAULT_ROUND_LIMIT,
    strict: bool = True,
    render_mode: str | None = None,
) -> TableEnv:
    """A PettingZoo AEC environment, with an agent in every seat.

    Where `map` or `players` is a list, each game draws from it. An action that is masked out
    raises `IllegalMoveError` if `strict`, and otherwise plays the default move.
    """
    with _needing_the_extra():
        from arena.rl._aec import TableEnv
    from arena.rl._deals import Deals

    return TableEnv(Deals(map, players, variants, round_limit), strict, render_mode)


def gym_env(
    map: MapChoice | Iterable[MapChoice] = "germany",
    players: int | Iterable[int] | None = None,
    *,
    opponents: Opponent | Iterable[Opponent] = "greedy",
    variants: Iterable[str] = (),
    round_limit: int = DEFAULT_ROUND_LIMIT,
    strict: bool = False,
    render_mode: str | None = None,
) -> SeatEnv:
    """A Gymnasium environment of one seat, with `opponents` in the others.

    Unless `players` is given, a list of opponents has one seat each, and a single one has three.
    """
    with _needing_the_extra():
        from arena.rl.gym import SeatEnv

    return SeatEnv(
        map,
        players,
        opponents=opponents,
        variants=variants,
        round_limit=round_limit,
        strict=strict,
        render_mode=render_mode,
    )


@contextmanager
def _needing_the_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        package = (error.name or "").partition(".")[0]
        if package not in ("gymnasium", "pettingzoo"):
            raise
        raise ModuleNotFoundError(
            f"The environments need {package}, which is not installed. Install the extra 'rl': "
            "in the arena's folder, run pip install '.[rl]'.",
            name=package,
        ) from None
