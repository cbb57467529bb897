import subprocess
import sys

import pytest

from arena.sdk import Bot, cheapest_cities, cheapest_fuel, serve
from powergrid import BuildOptions, BuyOptions, Game, Phase, Player, Tokens
from tests.engine.random_play import recorded
from tests.harness import ROOT


@pytest.mark.parametrize(
    "table",
    [("germany", 6, "hoarding"), ("usa", 3, "idle", ("first-game",)), ("europe", 2, "eager")],
)
def test_the_tactics_are_always_legal_and_within_budget(table):
    spent = 0
    for turn in recorded(table).turns:
        options = Game.from_view(turn.view).options()
        for budget in (-1, 0, 17, 1000):
            if isinstance(options, BuyOptions):
                moves = [
                    cheapest_fuel(turn.view, options, runs=n, budget=budget) for n in (1, 2, 3)
                ]
            elif isinstance(options, BuildOptions):
                moves = [
                    cheapest_cities(turn.view, options, n, budget=budget) for n in (-1, 1, None)
                ]
                assert [len(move.cities) <= n for n, move in enumerate(moves[:2])] == [True, True]
            else:
                continue
            for move in moves:
                cost = -Game.from_view(turn.view).apply(move)[0].elektro
                assert cost <= max(budget, 0)
                spent += cost
    assert spent > 0


def test_a_hybrid_takes_the_cheaper_fuel_and_what_is_held_counts():
    view = Game.new("germany", 2, seed=1).view(0)
    me = Player(50, (view.rules.plant(5), view.rules.plant(10)), Tokens(coal=1), ())
    view = view._replace(
        phase=Phase.FUEL, waiting=(0,), players=(me, me), fuel_market=Tokens(coal=6, oil=18)
    )
    assert cheapest_fuel(view, Game.from_view(view).options()).fuel == Tokens(coal=1, oil=2)


def test_serving_an_instance_says_to_pass_the_class():
    with pytest.raises(TypeError, match=r"write serve\(Bot\)"):
        serve(Bot())


def test_a_bot_run_by_hand_says_how_to_play_it():
    script = ROOT / "sample_bots/greedy/bot.py"
    done = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert (done.returncode, "arena play . greedy" in done.stderr) == (1, True)


def test_a_bot_imports_none_of_the_harness():
    code = "import sys, arena.sdk, grpc; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "powergrid" in loaded
    assert {"numpy", "rich", "trio", "typer", "yaml"}.isdisjoint(loaded)
