"""`arena vectors`."""

import json
from itertools import pairwise

import pytest
from google.protobuf.json_format import ParseDict

from arena.protocol import bot_pb2 as pb
from powergrid import MAPS, Game, Map, Setup, move_from_dict, to_dict
from powergrid._json.events import encode_event
from powergrid._json.options import encode_options
from powergrid._json.view import encode_view
from tests.harness import arena


def vectors(*arguments):
    return [json.loads(line) for line in arena("vectors", *arguments).stdout.splitlines()]


def as_json(fields):
    return json.loads(json.dumps(fields))


def check_replay(vector):
    """Play the moves from the setup alone, as a port would, and compare everything."""
    game = Game(Setup(**vector["setup"] | {"map": Map.from_dict(vector["setup"]["map"])}))
    whole, state = to_dict(game.view(0)), vector["state"]
    assert vector["format"] == 1
    assert (vector["board"], vector["rules"]) == (whole["board"], whole["rules"])
    assert state["deck"] == vector["setup"]["deck"]
    for turn in vector["moves"]:
        assert state["view"] == as_json(encode_view(game.view(game.seat)))
        assert turn["seat"] == game.seat
        assert turn["options"] == as_json(encode_options(game.options(), game.view(0).rules))
        events = game.apply(move_from_dict(turn["move"]))
        assert turn["events"] == as_json(list(map(encode_event, events)))
        drawn = [e["plant_drawn"]["plant"] for e in turn["events"] if "plant_drawn" in e]
        if drawn and state["deck"] and state["deck"][0]:  # 0 is the transformer station.
            assert drawn[0] == state["deck"][0]
        state = turn["state"]
        assert len(state["deck"]) == state["view"]["deck"]["size"]
    assert state["view"]["players"] == to_dict(game.view(0))["players"]
    assert vector["result"] == as_json(game.result._asdict())


def test_a_game_replays_and_is_the_same_whatever_else_is_asked_for():
    (alone,) = vectors("--map", "USA", "--variant", "first-game", "--players", 3)
    check_replay(alone)
    for turn in alone["moves"][::9]:
        fields = {"view": turn["state"]["view"], "default_move": turn["move"]}
        ParseDict(fields | {k: turn[k] for k in ("options", "events")}, pb.DecideRequest())
    several = vectors("--variant", "first-game", "--players", 3, "--games", 2)
    assert [(v["map"], v["number"]) for v in several] == [
        (name, number) for name in ("germany", "usa") for number in (0, 1)
    ]
    assert several[2] == alone
    (other,) = vectors("--map", "usa", "--variant", "first-game", "--players", 3, "--seed", 2)
    assert other["setup"] != alone["setup"]


@pytest.mark.slow
def test_the_default_games_replay_and_reach_every_decision_event_and_rare_rule():
    games = vectors()
    for vector in games:
        check_replay(vector)
    assert {(v["map"], v["players"]) for v in games} == {(m, n) for m in MAPS for n in range(2, 7)}
    turns = [turn for vector in games for turn in vector["moves"]]
    for message, found in (
        (pb.Options, [turn["options"] for turn in turns]),
        (pb.Move, [turn["move"] for turn in turns]),
        (pb.Event, [event for turn in turns for event in turn["events"]]),
    ):
        assert set().union(*found) == set(message.DESCRIPTOR.fields_by_name)
    assert {v["result"]["at_round_limit"] for v in games} == {True, False}
    step3_cards = {
        (before["state"]["view"]["step"], before["state"]["view"]["phase"])
        for before, turn in pairwise(turns)
        if any("step3_drawn" in event for event in turn["events"])
    }
    phases = "PHASE_AUCTION", "PHASE_BUREAUCRACY"
    assert step3_cards >= {(step, phase) for step in (1, 2) for phase in phases}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--map", "frence"], "unknown map"),
        (["--map", "europe", "--variant", "transformer"], "have no variant"),
        (["--games", "0"], "--games"),
    ],
)
def test_bad_arguments_are_refused_before_any_output(arguments, cause):
    done = arena("vectors", *arguments, status=2)
    assert cause in " ".join(done.stderr.split())
    assert done.stdout == ""
