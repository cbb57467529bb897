"""Phase 3: buying fuel."""

from powergrid import _order, _trust
from powergrid._fuel import FUELS, KINDS, Tokens, counted, plus, storage
from powergrid._moves import Buy, IllegalMoveError
from powergrid._options import BuyOptions
from powergrid._state import State
from powergrid._view import Phase
from powergrid.events import Moved


def options(state: State, seat: int) -> BuyOptions:
    rules, player = state.rules, state.players[seat]
    held, store = player.fuel, storage(player.plants)
    room = [max(0, store.fixed[kind] - held[kind]) for kind in range(KINDS)]
    hybrid: tuple[int, ...] = rules.hybrid_fuels
    hybrid_room = room[hybrid[0]] + room[hybrid[1]]
    if store.mixed:
        spare = store.mixed
        for kind in hybrid:
            spare -= max(0, held[kind] - store.fixed[kind])
        for kind in hybrid:
            room[kind] += spare
        hybrid_room += spare
    prices = []
    for kind, slots in enumerate(rules.fuel_prices):
        prices.append(slots[len(slots) - state.fuel_market[kind] :])
    return BuyOptions(player.money, tuple(prices), counted(room), rules.hybrid_fuels, hybrid_room)


def buy(state: State, seat: int, move: Buy) -> None:
    legal = options(state, seat)
    if not legal.allows(move.fuel):
        raise IllegalMoveError(_objection(legal, move.fuel))
    cost = legal.cost(move.fuel)
    state.events.append(Moved(seat, move, -cost))
    state.pay(seat, cost)
    state.equip(seat, state.players[seat].plants, plus(state.players[seat].fuel, move.fuel))
    state.fuel_market = plus(state.fuel_market, move.fuel, -1)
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
