"""Views, options, moves, positions and whole games as JSON."""

import json
import re

import pytest
from google.protobuf import json_format

from arena.protocol import bot_pb2 as pb
from powergrid import (
    Buy,
    Game,
    GameRecord,
    IllegalMoveError,
    Options,
    Pass,
    Position,
    Power,
    move_from_dict,
    options_from_dict,
    to_dict,
    view_from_dict,
)
from powergrid._game_record import RecordedFault
from tests.engine.random_play import recorded

TABLES = [
    ("germany", 2, "eager", ("first-game",)),
    ("usa", 5, "grasping", ("transformer",)),
    ("north-america", 2, "eager"),
]


def record_of(table):
    played = recorded(table)
    return GameRecord(played.setup, tuple(turn.move for turn in played.turns))


def samples():
    """The first and the last position of each kind of decision, at each table."""
    for table in TABLES:
        positions = list(record_of(table).positions())
        for ordered in positions, positions[::-1]:
            yield from {type(position.options): position for position in ordered}.values()


def through_json(data):
    parsed = json.loads(json.dumps(data))
    assert parsed == data
    return parsed


def test_every_kind_of_position_comes_back_from_json():
    kinds = set()
    for position in samples():
        assert Position.from_dict(through_json(position.to_dict())) == position
        kinds.add(type(position.options))
    assert kinds == set(Options.__args__)


def test_json_as_protobuf_prints_it_is_read_too():
    """By default, its printers leave out zeros and write names in lowerCamelCase."""

    def printed(kind, data):
        return json_format.MessageToDict(json_format.ParseDict(data, kind()))

    for position in samples():
        data = to_dict(position.view)
        fixed = {"board": printed(pb.Board, data.pop("board"))}
        fixed["rules"] = printed(pb.Rules, data.pop("rules"))
        view = view_from_dict(printed(pb.View, data) | fixed)
        assert view == position.view
        options = options_from_dict(printed(pb.Options, to_dict(position.options)), view)
        assert options == position.options
        assert move_from_dict(printed(pb.Move, to_dict(position.move))) == position.move


def test_a_finished_game_has_a_view_in_json():
    end = recorded(TABLES[0]).end
    assert view_from_dict(through_json(to_dict(end))) == end


@pytest.mark.parametrize(
    ("data", "move"),
    [({"buy": {}}, Buy()), ({"pass": {}}, Pass()), ({"power": {"burn": None}}, Power())],
)
def test_a_move_may_leave_out_what_is_empty(data, move):
    assert move_from_dict(data) == move


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"buy": {"fuel": {"col": 2}}}, "move.buy.fuel cannot hold 'col'; it holds coal, oil"),
        ({"buy": {"coal": 2}}, "move.buy cannot hold 'coal'; it holds fuel"),
        ({"build": {"cities": "essen"}}, "move.build.cities must be a list, not text"),
        ({"bid": {"amount": True}}, "must be a number, not true or false"),
        ({"bid": {"amount": 7.5}}, "The move cannot be read"),
        ({"bid": 7}, "The move cannot be read"),
        ({"pass": {}, "bid": {"amount": 3}}, "move cannot hold 'bid'"),
        ({"sell": {}}, "no kind of move is set"),
        ('{"pass": {}}', "parse it with json.loads first"),
    ],
)
def test_a_mistake_in_a_move_is_never_read_as_another_move(data, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        move_from_dict(data)


def test_a_view_from_a_request_needs_the_board_from_start():
    data = to_dict(Game.new("usa", 3, seed=1).view(0))
    del data["board"]
    with pytest.raises(ValueError, match="add the one from Start"):
        view_from_dict(data)


@pytest.mark.parametrize("table", TABLES)
def test_a_record_steps_through_the_game_that_was_played(table):
    played = recorded(table)
    record = GameRecord.from_dict(through_json(record_of(table).to_dict()))
    assert record == record_of(table)
    assert [(p.view, p.move) for p in record.positions()] == [t[:2] for t in played.turns]
    assert record.play().view(0) == played.end
    middle = record.play(40)
    assert middle.view(middle.seat) == played.turns[40].view


def test_a_position_says_whether_the_bot_chose_its_move():
    record = record_of(TABLES[1])
    free = [p for p in record.positions() if not p.options.forced and p.view.seat == 1]
    strike, forfeit = (
        RecordedFault(1, free[place].number + 1, "timeout", forfeit=place == 4) for place in (2, 4)
    )
    positions = list(record._replace(faults=(strike, forfeit)).positions())
    assert [p for p in positions if p.chosen and p.view.seat == 1] == [free[0], free[1], free[3]]
    assert all(p.chosen != p.options.forced for p in positions if p.view.seat != 1)


def test_a_bad_record_says_what_is_wrong():
    record = record_of(TABLES[0])
    with pytest.raises(IllegalMoveError, match=r"Move 1 of <GameRecord: Germany, .* is illegal"):
        record._replace(moves=record.moves[1:]).play()
    with pytest.raises(ValueError, match="so -1 cannot be played"):
        record.play(-1)
    with pytest.raises(ValueError, match="format 2, and this release reads 1"):
        GameRecord.from_dict(record.to_dict() | {"format": 2})
    with pytest.raises(ValueError, match="'setup' is missing"):
        GameRecord.from_dict({"format": 1})
