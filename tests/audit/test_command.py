import base64
import json
import shlex
import shutil

import pytest

from tests.harness import ROOT, arena, write_bot

pytestmark = pytest.mark.slow

OWN = """
def offer(self, view, options):
    lot = options.lots[view.round % len(options.lots)]
    return Offer(lot.plant, lot.min_bid) if view.me.capacity < view.round * 2 else options.default
def bid(self, view, options):
    return Bid(options.min_bid + 1) if options.min_bid < min(options.max_bid, 12) else Pass()
def buy(self, view, options):
    return cheapest_fuel(view, options, runs=2, budget=options.money // 2)
def build(self, view, options):
    site = options.sites[min(3, len(options.sites) - 1)]
    return Build([site.city] if site.cost <= options.money else [])
"""


def audit(folder, *options):
    return json.loads(arena("audit", folder, "--format", "json", *options).stdout)


@pytest.fixture(scope="module")
def cup(tmp_path_factory):
    """bob has ada's files, and cy has her code in hiding. dee and eve make one edit to the kit."""
    home = tmp_path_factory.mktemp("cup")
    ada = write_bot(home / "ada", OWN)
    shutil.copytree(ada, home / "bob")
    hidden = base64.b64encode((ada / "bot.py").read_bytes())
    (write_bot(home / "cy") / "bot.py").write_text(
        f"import base64, sys\nassert sys.argv[1:] == ['-n']\nexec(base64.b64decode({hidden}))"
    )
    for name in "dee", "eve":
        arena("new", home / name)
        file = home / name / "strategy.py"
        file.write_text(file.read_text().replace("+ plant.powers", "+ 4 * plant.powers"))
    (home / "cup.yaml").write_text(
        "bots: [{path: ada, owner: a}, {path: bob, owner: b}, {path: cy, owner: b, args: -n},\n"
        "  dee, eve]\n"
        "players: 2\ngames: 5\nrotate: never\nround_limit: 8\n"
    )
    arena("run", "cup.yaml", cwd=home)
    return home


@pytest.mark.sandbox
def test_copies_are_flagged_but_not_kits_or_one_owners_bots(cup):
    found = audit(cup / "results/cup")
    assert found["collusion"] == []
    assert [(copy["bots"], copy["same"]) for copy in found["copies"]] == [
        (["ada", "bob"], ["content", "source"]),
        (["ada", "cy"], ["moves"]),
    ]
    assert found["copies"][0]["paths"] == [str(cup / "ada"), str(cup / "bob")]
    moves = found["copies"][1]["moves"]
    assert moves["same"] == moves["asked"] > len(moves["unusual"]) >= 10
    game, move = moves["unusual"][0].values()
    arena("debug", cup / "results/cup", game, "--decision", move, "--with", f"{cup / 'cy'} -n")


@pytest.mark.sandbox
def test_a_handout_is_no_evidence_and_a_missing_bot_is_named(cup, tmp_path):
    home = shutil.copytree(cup, tmp_path / "moved")
    shutil.rmtree(home / "eve")
    done = arena("audit", "results/cup", "--no-moves", cwd=home)
    assert "eve is no longer at" in done.stderr
    assert "has changed since it played" not in done.stderr
    assert "Copies: 1 pair flagged" in done.stdout
    assert "not a verdict" in done.stdout
    assert audit(home / "results/cup", "--no-moves", "--handout", home / "ada")["copies"] == []


@pytest.mark.sandbox
def test_a_wrong_pair_is_refused(cup):
    folder = cup / "results/cup"
    assert "Did you mean 'bob'" in arena("audit", folder, "--pair", "ada", "bo", status=2).stderr
    assert "twice" in arena("audit", folder, "--pair", "ada", "Ada", status=2).stderr


def test_colluders_are_flagged_by_league_games_and_by_extra_games(tmp_path):
    for name in "Thrower", "Partner":
        bot = write_bot(tmp_path / name.lower())
        code = (ROOT / "benchmarks/colluders.py").read_text()
        (bot / "bot.py").write_text(code.replace("globals()[sys.argv[1]]", name))
    (tmp_path / "cup.yaml").write_text(
        "bots: [thrower, partner, greedy, green, hoarder, sprawler]\n"
        "games: 160\nrotate: never\nisolation: none\nlaunch: in-process\nseed: 1\n"
    )
    arena("run", "cup.yaml", cwd=tmp_path)
    folder = tmp_path / "results/cup"
    before = (folder / "results.sqlite").read_bytes()
    options = "--no-moves", "--pair", "thrower", "partner", "--games", 150
    league, extra = audit(folder, *options)["collusion"]
    assert league["bots"] == extra["bots"] == ["partner", "thrower"]
    assert (league["extra_games"], extra["extra_games"], extra["together"]) == (False, True, 50)
    assert max(league["elo_change"]["thrower"], extra["elo_change"]["thrower"]) < -200
    assert (folder / "results.sqlite").read_bytes() == before
    advice = arena("audit", folder, "--no-moves").stdout.partition("arena replay")[2]
    assert "thrower" in arena("replay", *shlex.split(advice.splitlines()[0])).stdout
