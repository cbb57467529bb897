"""Phase 3: buying fuel."""

from powergrid import _order, _trust
from powergrid._fuel import FUELS, Tokens, storage
from powergrid._moves import Buy, IllegalMoveError
from powergrid._options import BuyOptions
from powergrid._state import State
from powergrid._view import Phase
from powergrid.events import Moved


def options(state: State, seat: int) -> BuyOptions:
    rules, held = state.rules, state.fuel[seat]
    store = storage(state.plants[seat])
    room = [max(0, store.fixed[fuel] - held[fuel]) for fuel in FUELS]
    spare = store.mixed - sum(max(0, held[fuel] - store.fixed[fuel]) for fuel in store.hybrid)
    hybrid_room = spare + sum(room[fuel] for fuel in rules.hybrid_fuels)
    for fuel in store.hybrid:
        room[fuel] += spare
    prices = tuple(map(rules.prices, FUELS, state.fuel_market))
    return BuyOptions(state.money[seat], prices, Tokens(*room), rules.hybrid_fuels, hybrid_room)


def buy(state: State, seat: int, move: Buy) -> None:
    legal = options(state, seat)
    if not legal.allows(move.fuel):
        raise IllegalMoveError(_objection(legal, move.fuel))
    cost = legal.cost(move.fuel)
    state.events.append(Moved(seat, move, -cost))
    state.money[seat] -= cost
    state.fuel[seat] += move.fuel
    state.fuel_market -= move.fuel
    state.waiting = state.waiting[1:]
    _trust.take_fuel(state)


def move_on(state: State) -> None:
    _order.begin_phase(state, Phase.BUILDING)


def _objection(legal: BuyOptions, wanted: Tokens) -> str:
    for fuel in FUELS:
        asked = f"You asked for {wanted[fuel]} {fuel}"
        if wanted[fuel] < 0:
            return f"{asked}; fuel cannot be sold"
        if wanted[fuel] > len(legal.prices[fuel]):
            return f"{asked}; the market has {len(legal.prices[fuel])}"
        if wanted[fuel] > legal.room[fuel]:
            return f"{asked}; your plants have room for {legal.room[fuel]}"
    together = sum(wanted[fuel] for fuel in legal.hybrid_fuels)
    if together > legal.hybrid_room:
        return (
            f"You asked for {together} {' and '.join(map(str, legal.hybrid_fuels))} together; "
            f"your plants have room for {legal.hybrid_room}"
        )
    return f"Buying {wanted} costs {legal.cost(wanted)}; you have {legal.money}"
