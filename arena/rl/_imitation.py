"""Turns a move back into actions, so that a policy can learn from recorded games."""

from arena.rl import layout
from arena.rl._draft import PASS, Draft
from arena.rl._encoder import Encoder, Observation
from powergrid import (
    Attach,
    Bid,
    Build,
    Buy,
    Game,
    Move,
    Offer,
    Place,
    Power,
    Scrap,
    Tokens,
    View,
)
from powergrid.events import Moved


def steps_of(view: View, move: Move) -> list[tuple[Observation, int]]:
    """The observations and actions by which an agent makes this move. A forced move has none.

    Raises `IllegalMoveError` if the seat of `view` may not make it.
    """
    game = Game.from_view(view, seed=0)
    if game.seat != view.seat:
        raise ValueError(f"This is the view of seat {view.seat}, but seat {game.seat} is to move")
    encoder, draft = Encoder(view.board, view.rules), Draft(view, game.options())
    moved = game.apply(move)[0]  # which checks the move, and fills in its `keep` or `burn`
    assert isinstance(moved, Moved)
    steps = []
    while draft.move is None:
        action = _next_action(draft, moved.move)
        steps.append((encoder.observe(view, draft), action))
        draft.take(action)
    return steps


def _next_action(draft: Draft, move: Move) -> int:
    """The action that takes the draft towards the move. It is never a shortcut."""
    actions, view = layout.ACTIONS, draft.view
    owned = [plant.number for plant in view.me.plants]
    match move:
        case Offer() if draft.decision == "offer":
            return actions["offer"][[plant.number for plant in view.market].index(move.plant)]
        case Offer(bid=amount) | Bid(amount=amount):
            raises = zip(actions["raise"], layout.RAISES, strict=True)
            fitting = [a for a, by in raises if a in draft.legal and draft.bid + by <= amount]
            return max(fitting, default=actions["bid"].start)
        case Scrap() if draft.decision == "scrap":
            return actions["scrap"][owned.index(move.plant)]
        case Power() if draft.decision == "power":
            places = map(owned.index, move.plants)
            return next((actions["run"][n] for n in places if not draft.plants >> n & 1), PASS)
        case Scrap(keep=Tokens() as fuel) | Power(burn=Tokens() as fuel) | Buy(fuel=fuel):
            more = zip(actions[draft.decision], fuel, draft.fuel, strict=True)
            return next((action for action, wanted, chosen in more if wanted > chosen), PASS)
        case Build() if move.cities != draft.cities:
            return actions["city"][layout.cities(view.board).index(move.cities[len(draft.cities)])]
        case Place():
            return actions["city"][layout.cities(view.board).index(move.city)]
        case Attach():
            return actions["attach"][owned.index(move.plant)]
    return PASS
