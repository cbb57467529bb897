"""Phase 4: building, after which Step 2 may start or the game may end."""

from powergrid import _market, _order, _trust
from powergrid._board import not_in_play
from powergrid._moves import Build, IllegalMoveError
from powergrid._options import BuildOptions, Site
from powergrid._state import State
from powergrid._view import Phase
from powergrid.events import Moved


def options(state: State, seat: int) -> BuildOptions:
    network = state.cities[seat]
    sites = []
    for city in state.board.cities:
        taken = state.houses.get(city, 0)
        if taken < state.step and city not in network:
            slot_cost = state.rules.slot_costs[taken]
            sites.append(Site(city, slot_cost + state.board.route_cost(network, city), slot_cost))
    sites.sort(key=lambda site: (site.cost, site.city))
    most = (
        min(len(sites), state.rules.end_cities - len(network))
        if state.rules.first_game
        else len(sites)
    )
    return BuildOptions(state.money[seat], tuple(sites), _needs_empty_city(state, network), most)


def build(state: State, seat: int, move: Build) -> None:
    cost = _price(state, seat, move.cities)
    state.events.append(Moved(seat, move, -cost))
    state.money[seat] -= cost
    for city in move.cities:
        state.cities[seat] += (city,)
        state.houses[city] = state.houses.get(city, 0) + 1
        _trust.follow_into(state, city)
        _market.remove_small_plants(state)
    state.waiting = state.waiting[1:]


def close(state: State) -> None:
    """Step 2 starts once a network is large enough, unless the game is over."""
    ready = state.step == 1 and state.largest_network() >= state.rules.step2_cities
    overtaken = state.step3_due() and state.rules.step2_before_step3  # its change is already made
    if ready and not overtaken and not _is_last_round(state):
        _order.begin_step(state, 2)
        _market.change_for_step2(state)


def move_on(state: State) -> None:
    if _is_last_round(state):
        state.phase, state.phase_closed = Phase.OVER, False
    else:
        _order.begin_phase(state, Phase.BUREAUCRACY)


def is_built_up(state: State) -> bool:
    """Whether the networks are large enough to end the game."""
    no_room = state.rules.first_game and len(state.houses) == len(state.board.cities)
    return no_room or state.largest_network() >= state.rules.end_cities


def _is_last_round(state: State) -> bool:
    return is_built_up(state) or state.round >= state.rules.round_limit


def _needs_empty_city(state: State, network: tuple[str, ...]) -> bool:
    return not network and len(state.houses) < len(state.board.cities)


def _price(state: State, seat: int, cities: tuple[str, ...]) -> int:
    """The cost of building these cities in order, if that is legal."""
    network, money = state.cities[seat], state.money[seat]
    spent = 0
    for city in cities:
        if city not in state.board.cities:
            raise IllegalMoveError(not_in_play(state.board, city))
        name = state.board.cities[city].name
        taken = state.houses.get(city, 0)
        if city in network:
            raise IllegalMoveError(f"You already have a house in {name}")
        if state.rules.first_game and len(network) >= state.rules.end_cities:
            raise IllegalMoveError(
                f"In the first game nobody builds more than {state.rules.end_cities} cities; "
                f"{name} would be your {len(network) + 1}th"
            )
        if taken >= state.step:
            raise IllegalMoveError(
                f"{name} is full: Step {state.step} opens {state.step} of its slots, "
                f"and it has {taken} {'house' if taken == 1 else 'houses'}"
            )
        if taken and _needs_empty_city(state, network):
            raise IllegalMoveError(f"Your first city must be an empty one, and {name} is not")
        cost = state.rules.slot_costs[taken] + state.board.route_cost(network, city)
        if cost > money - spent:
            earlier = f" left after spending {spent} on this turn's earlier cities" if spent else ""
            raise IllegalMoveError(f"{name} costs {cost}; you have {money - spent}{earlier}")
        spent += cost
        network += (city,)
    return spent
