"""A policy plays as a bot just as it does as an agent, and the example learns one."""

import re
import subprocess
import sys
import zlib

import pytest

from arena.batch import play_games
from arena.rl import PolicyBot, gym_env, layout
from powergrid import Game, IllegalMoveError
from tests.harness import ROOT, arena
from tests.rl.playing import legal


class Hashing(PolicyBot):
    """A policy whose action depends on every number of the observation."""

    def act(self, observation):
        actions = legal(observation)
        return actions[zlib.crc32(observation["observation"].tobytes()) % len(actions)]


def first_move(bot):
    game = Game.new("germany", 3, seed=1)
    return bot.decide(game.view(game.seat), game.options())


@pytest.mark.parametrize(("map", "players"), [("germany", 4), ("north-america", 2)])
def test_a_policy_makes_the_same_moves_as_an_agent_and_as_a_bot(map, players):
    env, over = gym_env(map, players, opponents=Hashing, round_limit=8, strict=True), False
    observation, _ = env.reset(seed=1)
    while not over:
        observation, _, over, _, _ = env.step(Hashing().act(observation))
    record, bot = env.record(), Hashing()
    positions = [each for each in record.positions() if each.chosen]
    assert len(positions) > 40
    assert [bot.decide(each.view, each.options) for each in positions] == [
        each.move for each in positions
    ]


def test_a_policys_mistakes_are_explained():
    class Passing(PolicyBot):
        def act(self, observation):
            return 0

    class Newer(Hashing):
        layout_version = layout.VERSION + 1

    with pytest.raises(NotImplementedError, match="must define act"):
        first_move(PolicyBot())
    with pytest.raises(IllegalMoveError, match=r"Action 0 \(pass\) is masked out"):
        first_move(Passing())
    with pytest.raises(ValueError, match="trained on layout 2, and this release has layout 1"):
        first_move(Newer())


@pytest.mark.slow
@pytest.mark.sandbox
def test_the_manuals_bot_plays_in_the_sandbox_without_the_extra(tmp_path):
    manual = (ROOT / "docs" / "rl.md").read_text(encoding="utf-8")
    (source,) = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    without_extra = "import sys\nsys.modules.update(pettingzoo=None, gymnasium=None)\n"
    (tmp_path / "bot.py").write_text(without_extra + source)
    (tmp_path / "bot.yaml").write_text("run: python bot.py\n")
    shown = arena("play", tmp_path, "random", "--isolation", "sandbox", "--seed", 1).stdout
    assert "Result after" in shown
    assert "Fault by" not in shown


@pytest.mark.slow
@pytest.mark.sandbox
def test_a_short_run_of_the_example_beats_random_and_passes_the_check(tmp_path):
    bot, script = tmp_path / "learner", ROOT / "examples" / "rl" / "train.py"
    subprocess.run([sys.executable, script, bot, "--steps", "80000"], check=True)
    outcomes = play_games([bot, "random", "random", "random"], 60, maps=["germany"], seed=1)
    assert sum(outcome.ranks[0] == 1 for outcome in outcomes) >= 30  # `random` would win 15
    arena("check", bot)
