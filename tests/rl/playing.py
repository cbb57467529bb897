"""Plays the environments at random."""

from random import Random

import arena.rl


def legal(observation):
    return observation["action_mask"].nonzero()[0].tolist()


def play_at_random(env, seed):
    """Yield each agent to act and its observation, and then act for it, until the game is over."""
    random = Random(seed)
    for agent in env.agent_iter():
        observation, _, over, _, _ = env.last()
        if over:
            return
        yield agent, observation
        env.step(random.choice(legal(observation)))


def finish(env, seed=0):
    for _ in play_at_random(env, seed):
        pass


def started(setup, **settings):
    env = arena.rl.env(players=len(setup.order), **settings)
    env.reset(options={"setup": setup})
    return env


def plain(observation):
    """An observation in a form that compares with `==`."""
    return {name: array.tobytes() for name, array in observation.items()}
