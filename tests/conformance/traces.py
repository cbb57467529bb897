"""Reads games recorded by an independent engine, and holds this one to them."""

import gzip
import json

from powergrid import Bid, Build, Buy, Game, Map, Offer, Pass, Phase, Power, Scrap, Setup, Tokens
from powergrid.events import PlantDrawn, Step3Drawn

FUELS = ("coal", "oil", "garbage", "uranium")

MOVES = {
    "offer": lambda value: Offer(value["plant"], value["bid"]),
    "bid": Bid,
    "pass": lambda value: {True: Pass()}[value],
    "scrap": lambda value: Scrap(value["plant"], Tokens(**value["keep"])),
    "buy": lambda value: Buy(Tokens(**value)),
    "build": Build,
    "power": lambda value: Power(value["plants"], Tokens(**value["burn"])),
}


def read(path):
    data = path.read_bytes()
    if data.startswith(b"\x1f\x8b"):
        data = gzip.decompress(data)
    return [json.loads(line) for line in data.splitlines() if line.strip()]


def replay(trace):
    """Play the recorded moves, comparing every `after` and the `result` exactly."""
    *deck, bottom = trace["deck"]
    expect("the bottom card", bottom, "step3")
    expect("the number of players", trace["players"], len(trace["order"]))
    shuffle = tuple(trace["step3_deck"] or ())
    game = Game(Setup(Map.load(trace["map"]), trace["regions"], trace["order"], deck, shuffle))
    step3_deck = None
    for number, entry in enumerate(trace["moves"]):
        where = f"{trace['id']}, move {number}"
        (kind,) = entry.keys() - {"seat", "after"}
        expect(f"{where}, seat", entry["seat"], game.seat)
        events = game.apply(MOVES[kind](entry[kind]))
        expect(f"{where}, after", entry["after"], after(game))
        kinds = [type(event) for event in events]
        if Step3Drawn in kinds:
            later = events[kinds.index(Step3Drawn) :]
            drawn = [event.plant for event in later if isinstance(event, PlantDrawn)]
            step3_deck = [*drawn, *game._state.deck]
    expect(f"{trace['id']}, step3_deck", trace["step3_deck"], step3_deck)
    expect(f"{trace['id']}, result", trace["result"], result(game))


def expect(where, recorded, computed):
    # Compared as JSON, in which 1 is neither 1.0 nor true.
    recorded, computed = (json.dumps(value, sort_keys=True) for value in (recorded, computed))
    assert recorded == computed, f"{where}\nrecorded: {recorded}\ncomputed: {computed}"


def after(game):
    view = game.view(0)
    return {
        "round": view.round,
        "step": view.step,
        "phase": "resources" if view.phase is Phase.FUEL else view.phase.value,
        "order": view.order,
        "money": [player.money for player in view.players],
        "cities": [len(player.cities) for player in view.players],
        "plants": [[plant.number for plant in player.plants] for player in view.players],
        "fuel": [counts(player.fuel) for player in view.players],
        "market": [plant.number for plant in view.market],
        "fuel_market": counts(view.fuel_market),
    }


def counts(tokens):
    return {fuel: getattr(tokens, fuel) for fuel in FUELS}


def result(game):
    score = game.result
    return score and {
        "powered": score.powered,
        "money": score.money,
        "ranking": sorted(range(len(score.ranks)), key=score.ranks.__getitem__),
    }
