"""Phase 5: powering cities for income, then restocking both markets."""

from powergrid import _market, _trust
from powergrid._auction import list_plants
from powergrid._fuel import FUELS, Demand, Plant, Tokens, ways_to_run
from powergrid._moves import IllegalMoveError, Power
from powergrid._options import PowerOptions, Run
from powergrid._state import State
from powergrid.events import Moved


def options(state: State, seat: int) -> PowerOptions:
    ways = [
        (_powered(state, seat, plants), plants, burn)
        for plants, burn in ways_to_run(state.plants[seat], state.fuel[seat])
    ]
    ways.sort(key=lambda way: (-way[0], sum(way[2])))
    income = state.rules.income
    return PowerOptions(tuple(Run(Power(plants, burn), n, income(n)) for n, plants, burn in ways))


def power(state: State, seat: int, move: Power) -> None:
    owned, held = state.plants[seat], state.fuel[seat]
    plants = tuple(plant for plant in owned if plant.number in move.plants)
    if len(plants) != len(move.plants):
        chosen = ", ".join(map(str, move.plants[:10]))
        raise IllegalMoveError(
            f"You may run each of your plants, {list_plants(owned)}, once; you chose {chosen}"
        )
    mixes = Demand(plants, runs=1).mixes()
    if move.burn is not None and move.burn not in mixes:
        raise IllegalMoveError(f"{_needs(plants, mixes)}; you chose ({move.burn})")
    burn = next((mix for mix in mixes if move.burn in (None, mix) and held.covers(mix)), None)
    if burn is None:
        chosen = _needs(plants, mixes) if move.burn is None else f"You chose to burn {move.burn}"
        raise IllegalMoveError(f"{chosen}; you have {held}")
    income = state.rules.income(_powered(state, seat, plants))
    state.events.append(Moved(seat, Power(plants, burn), income))
    state.money[seat] += income
    state.fuel[seat] = held - burn
    state.waiting = state.waiting[1:]


def close(state: State) -> None:
    _trust.return_fuel(state)
    _refill_fuel(state)
    if state.step == 3:
        _market.replace_lowest(state)
    else:
        _market.bury_highest(state)


def _needs(plants: tuple[Plant, ...], mixes: list[Tokens]) -> str:
    return f"Running {list_plants(plants)} burns {' or '.join(f'({mix})' for mix in mixes)}"


def _powered(state: State, seat: int, plants: tuple[Plant, ...]) -> int:
    return min(sum(plant.powers for plant in plants), len(state.cities[seat]))


def _refill_fuel(state: State) -> None:
    """Tokens that are neither for sale nor held are the supply, which may run short."""
    wanted = state.fuel_market + state.rules.refills[state.step - 1]
    unheld = (
        len(state.rules.fuel_prices[fuel]) - sum(held[fuel] for held in state.fuel)
        for fuel in FUELS
    )
    state.fuel_market = Tokens(*map(min, wanted, unheld))
