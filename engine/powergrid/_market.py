"""The plant market and the deck that feeds it."""

from powergrid._state import State
from powergrid._view import Phase
from powergrid.events import PlantDrawn, PlantRemoved, Step3Drawn


def draw(state: State) -> None:
    """Replace a plant that has left the market, while the deck lasts."""
    if state.deck:
        number, state.deck = state.deck[0], state.deck[1:]
        state.market = tuple(sorted((*state.market, state.rules.plant(number))))
        state.events.append(PlantDrawn(number))
    elif not state.step3_drawn:
        _draw_step3_card(state)
    remove_small_plants(state)


def remove_small_plants(state: State) -> None:
    """Replace, one at a time, each plant numbered no higher than the largest network."""
    if state.market and state.market[0].number <= state.largest_network():
        replace_lowest(state)  # whose draw comes back here


def replace_lowest(state: State) -> None:
    remove_lowest(state)
    draw(state)


def remove_lowest(state: State) -> None:
    if state.market:
        state.events.append(PlantRemoved(state.market[0].number, buried=False))
        state.market = state.market[1:]


def bury_highest(state: State) -> None:
    """Put the highest plant under the deck, and replace it."""
    number = state.market[-1].number
    state.market = state.market[:-1]
    state.buried += (number,)
    state.events.append(PlantRemoved(number, buried=True))
    draw(state)


def _draw_step3_card(state: State) -> None:
    shuffled = [number for number in state.shuffle if number in state.buried]
    state.deck = (*shuffled, *(number for number in state.buried if number not in shuffled))
    state.buried = ()
    state.removed = ()  # what is left in the deck is now known, apart from its order
    state.step3_drawn = True
    state.events.append(Step3Drawn(state.round))
    # In the auction, the card holds the market's highest place until the phase ends.
    if state.phase is not Phase.AUCTION:
        remove_lowest(state)
