"""What must be the same in the compiled engine and in the pure one."""

import pickle

import numpy as np
import pytest

from arena.sdk import cheapest_cities, cheapest_fuel
from powergrid import Bid, Build, Buy, Game, Offer, Pass, Phase, Power, Setup, Tokens, events
from powergrid._record import Record
from tests.engine.random_play import recorded


def records_in(thing):
    if isinstance(thing, Record):
        yield thing
        thing = tuple(thing._asdict().values())
    if isinstance(thing, tuple | list):
        for part in thing:
            yield from records_in(part)


@pytest.fixture(scope="module")
def samples():
    """One of each kind of record."""
    found = {}
    for table in [("usa", 6, "hoarding", ("transformer",)), ("north-america", 2, "eager")]:
        game = Game(recorded(table).setup)
        for turn in recorded(table).turns:
            for record in records_in((turn.view, game.options(), game.apply(turn.move))):
                found[type(record)] = record
        found[type(game.result)] = game.result
    assert found.keys() == set(Record.__subclasses__())
    return list(found.values())


def test_no_record_can_be_changed(samples):
    for record in samples:
        for name in record.__match_args__:
            with pytest.raises(AttributeError, match="not writable"):
                setattr(record, name, getattr(record, name))
        with pytest.raises(AttributeError):
            record.of_my_own = 1


def test_records_are_compared_copied_and_pickled_by_value(samples):
    for record in samples:
        for twin in (record._replace(), pickle.loads(pickle.dumps(record))):
            assert twin is not record
            assert (twin == record, twin != record, repr(twin)) == (True, False, repr(record))
            assert hash(twin) == hash(record)
        assert [other for other in samples if other == record] == [record]
    assert events.StepBegan(3) != events.PlantDrawn(3)
    assert len({Bid(3), Bid(3), Bid(4), Pass(), Pass(), Power([4, 3]), Power([3, 4])}) == 4


@pytest.mark.parametrize(
    ("slip", "error", "message"),
    [
        (lambda game: game.view(0)._replace(me=1), TypeError, "View has no field 'me'; .* players"),
        (lambda game: game.view("0"), ValueError, "The seats are 0 to 2, not '0'"),
        (lambda game: Game("usa"), TypeError, "takes a Setup, not 'usa': try Game.new"),
    ],
)
def test_a_slip_is_explained(slip, error, message):
    with pytest.raises(error, match=message):
        slip(Game.new("usa", 3, seed=1))


def test_records_match_by_position_and_by_name():
    match Game.new("usa", 3, seed=1).apply(Offer(4, 5)):
        case [events.Moved(_, Offer(plant, bid=bid), 0)]:
            pass
    assert (plant, bid) == (4, 5)


def test_lists_do_for_tuples_and_numpys_numbers_for_pythons():
    setup = Setup.deal("usa", 3, seed=1)
    game = Game(Setup(*(list(part) if type(part) is tuple else part for part in setup)))
    assert game.view(np.int64(1)) == Game(setup).view(1)
    assert Offer(np.int64(4), np.int32(5)) == Offer(4, 5)
    assert repr(Buy(Tokens(np.int64(2)))) == repr(Buy(Tokens(2)))
    assert Tokens(np.int64(2)) + Tokens(1) == Tokens(1) * np.int64(3) == Tokens.of(0, np.int64(3))
    one, three, view = np.int64(1), np.int64(3), game.view(0)
    assert (Tokens(three).covers(Tokens(one)), str(Tokens(one) - Tokens(one))) == (True, "no fuel")
    assert Setup.deal("usa", three, one, round_limit=np.int64(50)) == setup
    assert Game.new("usa", three, one).view(0) == Game.from_view(view, one).view(0) == view
    rules = view.rules
    assert (rules.plant(three).number, rules.income(one), rules.prices(one, one)) == (3, 22, (8,))
    me = view.me._replace(money=three, plants=[rules.plant(4)])
    buying = Game.from_view(
        view._replace(waiting=[one], players=[me] * 3, phase=Phase.FUEL)
    ).options()
    assert (buying.allows(Tokens(three)), buying.cost(Tokens(one)), buying.money) == (True, 1, 3)
    assert cheapest_fuel(view._replace(players=[me] * 3), buying, runs=one) == Buy(Tokens(2))


def test_a_budget_may_be_any_number():
    view = Game.new("germany", 2, seed=1).view(0)
    me = view.me._replace(plants=[view.rules.plant(4)])
    view = view._replace(players=[me, me], waiting=[0])
    buying, building = (
        Game.from_view(view._replace(phase=p)) for p in (Phase.FUEL, Phase.BUILDING)
    )
    for budget, coal, cities in [(1.9, 0, 0), (np.int64(10), 2, 1), (float("inf"), 2, 3)]:
        assert cheapest_fuel(view, buying.options(), budget=budget) == Buy(Tokens(coal))
        assert len(cheapest_cities(view, building.options(), budget=budget).cities) == cities
    assert cheapest_cities(view, building.options(), np.int64(0)) == Build()
