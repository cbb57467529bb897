"""Phase 5: powering cities for income, then restocking both markets."""

from powergrid import _market, _trust
from powergrid._auction import list_plants
from powergrid._fuel import KINDS, Demand, Plant, Tokens, capacity, counted, plus, selections
from powergrid._moves import IllegalMoveError, Power
from powergrid._options import PowerOptions, Run
from powergrid._state import State
from powergrid.events import Moved


def options(state: State, seat: int) -> PowerOptions:
    player = state.players[seat]
    runs: list[Run] = []
    ranks: list[int] = []  # of each run: most cities first, then fewest tokens
    for plants in selections(player.plants):
        demand = Demand(plants, 1)
        least, most = demand.shares(player.fuel)
        powered = min(capacity(plants), len(player.cities))
        rank = sum(plant.burns for plant in plants) - 1000 * powered
        for share in range(least, most + 1):
            place = len(runs)
            while place and ranks[place - 1] > rank:
                place -= 1
            ranks.insert(place, rank)
            runs.insert(
                place, Run(Power(plants, demand.mix(share)), powered, state.rules.income(powered))
            )
    return PowerOptions(tuple(runs))


def power(state: State, seat: int, move: Power) -> None:
    player = state.players[seat]
    owned, held = player.plants, player.fuel
    plants = tuple([plant for plant in owned if plant.number in move.plants])
    if len(plants) != len(move.plants):
        chosen = ", ".join(map(str, move.plants[:10]))
        raise IllegalMoveError(
            f"You may run each of your plants, {list_plants(owned)}, once; you chose {chosen}"
        )
    demand, burn = Demand(plants, 1), move.burn
    least, most = demand.shares(held)
    share = least if burn is None else burn[demand.second] - demand.fixed[demand.second]
    if not least <= share <= most or not (burn is None or burn == demand.mix(share)):
        raise IllegalMoveError(_objection(plants, burn, held))
    if burn is None:
        burn = demand.mix(share)
        move = Power(plants, burn)
    income = state.rules.income(min(capacity(plants), len(player.cities)))
    state.events.append(Moved(seat, move, income))
    state.pay(seat, -income)
    state.equip(seat, owned, plus(held, burn, -1))
    state.waiting = state.waiting[1:]


def close(state: State) -> None:
    _trust.return_fuel(state)
    _refill_fuel(state)
    if state.step == 3:
        _market.replace_lowest(state)
    else:
        _market.bury_highest(state)


def _objection(plants: tuple[Plant, ...], burn: Tokens | None, held: Tokens) -> str:
    mixes = Demand(plants, 1).mixes()
    needs = f"Running {list_plants(plants)} burns {' or '.join(f'({mix})' for mix in mixes)}"
    if burn is None:
        return f"{needs}; you have {held}"
    if burn in mixes:
        return f"You chose to burn {burn}; you have {held}"
    return f"{needs}; you chose ({burn})"


def _refill_fuel(state: State) -> None:
    """Tokens that are neither for sale nor held are the supply, which may run short."""
    refill, counts = state.rules.refills[state.step - 1], []
    for kind in range(KINDS):
        unheld = len(state.rules.fuel_prices[kind])
        for player in state.players:
            unheld -= player.fuel[kind]
        counts.append(min(state.fuel_market[kind] + refill[kind], unheld))
    state.fuel_market = counted(counts)
