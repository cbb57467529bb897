from arena.audit.moves import Position, _shared
from powergrid import Bid


def answers(*changed):
    """A hundred bids, of which those with these numbers differ from the others' bids."""
    return {Position("game", n): Bid(1000 + n if n in changed else n) for n in range(100)}


def shared(*bots, usual=()):
    return _shared(*bots[:2], set(usual), [(str(n), bot) for n, bot in enumerate(bots)])


def test_copies_do_not_excuse_each_other():
    assert len(shared(*[answers()] * 5).unusual) == 100


def test_moves_that_different_bots_make_too_are_no_evidence():
    assert shared(answers(), answers(), answers(1, 2, 3)) is not None
    assert shared(answers(), answers(), answers(1, 2, 3), answers(4, 5, 6)) is None


def test_a_kits_moves_are_no_evidence():
    kit = answers(*range(9))
    assert shared(answers(), answers(), usual=kit.items()) is None
