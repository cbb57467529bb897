"""The plant market and the deck that feeds it."""

from powergrid._order import clockwise
from powergrid._rules import TRANSFORMER
from powergrid._state import State
from powergrid._view import Phase, TransformerAuction
from powergrid.events import PlantDrawn, PlantRemoved, Step3Drawn, TransformerDrawn


def draw(state: State) -> None:
    """Replace a plant that has left the market, while the deck lasts.

    If the transformer station comes up, the draw is left undone until its auction ends.
    """
    if not state.deck and not state.step3_drawn:
        _draw_step3_card(state)
    elif state.deck:
        card, state.deck = state.deck[0], state.deck[1:]
        _reveal(state, card)
    elif state.buried:  # only in the first game, where Step 1 outlasts the Step 3 card
        card, state.buried = state.buried[0], state.buried[1:]
        _reveal(state, card)
    remove_small_plants(state)


def remove_small_plants(state: State) -> None:
    """Replace, one at a time, each plant numbered no higher than the largest network."""
    small = state.market and state.market[0].number <= state.largest_network()
    if small and state.transformer_auction is None:
        replace_lowest(state)  # whose draw comes back here


def take(state: State, number: int) -> None:
    """Take a plant off the market, and the discount token with it."""
    state.market = tuple(plant for plant in state.market if plant.number != number)
    if state.discount == number:
        state.discount = None


def replace_lowest(state: State) -> None:
    _remove_lowest(state)
    draw(state)


def bury_highest(state: State) -> None:
    """Put the highest plant under the deck, and replace it."""
    if state.market:
        number = state.market[-1].number
        take(state, number)
        state.buried += (number,)
        state.events.append(PlantRemoved(number, buried=True))
        draw(state)


def change_for_step2(state: State) -> None:
    _remove_lowest(state)
    if state.rules.step2_replaces:
        draw(state)


def change_for_step3(state: State) -> None:
    """The Step 3 card and the lowest plant leave, without replacement."""
    if state.step == 1 and state.rules.step2_before_step3:
        change_for_step2(state)
    _remove_lowest(state)


def _remove_lowest(state: State) -> None:
    if state.market:
        state.events.append(PlantRemoved(state.market[0].number, buried=False))
        take(state, state.market[0].number)


def _reveal(state: State, card: int) -> None:
    if card == TRANSFORMER:
        owners = [seat for seat in state.order if state.plants[seat]]
        state.transformer_auction = TransformerAuction(0, None, clockwise(state, owners, owners[0]))
        state.events.append(TransformerDrawn(state.round))
        return
    state.market = tuple(sorted((*state.market, state.rules.plant(card))))
    state.events.append(PlantDrawn(card))
    if state.discount is not None and state.largest_network() < card < state.discount:
        state.discount = None


def _draw_step3_card(state: State) -> None:
    shuffled = [number for number in state.shuffle if number in state.buried]
    state.deck = (*shuffled, *(number for number in state.buried if number not in shuffled))
    state.buried = ()
    state.removed = ()  # what is left in the deck is now known, apart from its order
    state.step3_drawn = True
    state.events.append(Step3Drawn(state.round))
    if state.rules.first_game:
        draw(state)
    elif state.phase is not Phase.AUCTION:  # there, it holds the highest place until the phase ends
        change_for_step3(state)
