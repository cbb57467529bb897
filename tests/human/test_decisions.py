"""The forms of a person's decisions, against the engine, in every edition and variant."""

import random

import pytest

from arena.protocol.kinds import KINDS
from arena.referee.game import move_in, stateless_bot
from arena.site.decisions import decision_form
from powergrid import (
    Bid,
    Build,
    Buy,
    Game,
    Offer,
    Power,
    Setup,
    TransformerOptions,
    move_from_dict,
)
from powergrid.events import Moved

USUAL = {"offer", "bid", "buy", "build", "power", "scrap"}
TABLES = [
    ("germany", 3, ["transformer"], USUAL | {"bid_transformer", "attach"}),
    ("usa", 6, ["first-game"], USUAL),
    ("europe", 2, [], USUAL | {"place"}),
    ("north-america", 4, [], USUAL),
]


def decisions(map_id, players, variants):
    """Each position of a game at which a player has a choice, and the move then made."""
    game = Game(Setup.deal(map_id, players, seed=8, variants=variants))
    while game.result is None:
        view, options = game.view(game.seat), game.options()
        move = stateless_bot("planner" if game.seat else "greedy").decide(view, options)
        if isinstance(options, TransformerOptions) and not options.forced:
            move = move if view.transformer_auction.bid else Bid(options.min_bid)
        if not options.forced:
            yield game, view, options, move_in(game.copy().apply(move))
        game.apply(move)


def controls(form):
    return [control for group in form["groups"] for control in group["controls"]]


def offered(form):
    return [move_from_dict(control["move"]) for control in controls(form) if control["move"]]


def gain_from(game, move):
    after = game.copy()
    assert isinstance(after.apply(move)[0], Moved)
    return after.view(game.seat).me.money - game.view(game.seat).me.money


@pytest.mark.parametrize(("map_id", "players", "variants", "kinds"), TABLES)
def test_any_clicks_give_legal_moves_at_the_prices_shown(map_id, players, variants, kinds):
    chance, seen = random.Random(1), set()
    for game, view, options, _ in decisions(map_id, players, variants):
        form = decision_form(1, view, options)
        seen.add(form["kind"])
        assert form["kind"] == KINDS[type(options)]
        assert form["confirm"] or offered(form)
        for _ in range(3):
            for control in filter(lambda control: control["move"], controls(form)):
                gain = gain_from(game, move_from_dict(control["move"]))
                if control.get("price") is not None and not control["chosen"]:
                    assert gain == form["gain"] - control["price"]
                if control["key"].startswith("more "):
                    assert control["detail"] == f"costs {form['gain'] - gain}"
            if form["pass"]:
                gain_from(game, move_from_dict(form["pass"]["move"]))
            if form["confirm"]:
                move = move_from_dict(form["confirm"]["move"])
                gain = gain_from(game, move)
                assert gain == form["gain"] or not isinstance(move, Buy | Build | Power)
                for bid in form["bids"] or ():
                    gain_from(game, Offer(move.plant, bid) if isinstance(move, Offer) else Bid(bid))
            if not (moves := offered(form)):
                break
            form = decision_form(1, view, options, chance.choice(moves))
    assert seen == kinds


def distance(move, wanted):
    """How far a chosen move is from the wanted one. The bid of an offer is typed afterwards."""
    match wanted:
        case Offer():
            return move.plant != wanted.plant
        case Buy():
            return sum(abs(a - b) for a, b in zip(move.fuel, wanted.fuel, strict=True))
        case Build():
            is_start = move.cities == wanted.cities[: len(move.cities)]
            return len(wanted.cities) - len(move.cities) if is_start else 99
        case Power():
            idle, extra = {*wanted.plants} - {*move.plants}, {*move.plants} - {*wanted.plants}
            return 4 * len(extra) + 2 * len(idle) + (move.burn != wanted.burn)
    return move != wanted


@pytest.mark.parametrize(("map_id", "players", "variants"), [table[:3] for table in TABLES])
def test_clicks_reach_each_move_that_a_bot_makes(map_id, players, variants):
    for _, view, options, wanted in decisions(map_id, players, variants):
        form = decision_form(1, view, options)
        if form["pass"] and move_from_dict(form["pass"]["move"]) == wanted:
            continue
        if isinstance(wanted, Bid):
            assert form["bids"][0] <= wanted.amount <= form["bids"][1]
            continue
        left = distance(move_from_dict(form["confirm"]["move"]), wanted) if form["confirm"] else 99
        while left:
            click = min(offered(form), key=lambda move, wanted=wanted: distance(move, wanted))
            assert distance(click, wanted) < left, (wanted, form)
            form = decision_form(1, view, options, click)
            left = distance(move_from_dict(form["confirm"]["move"]), wanted)
