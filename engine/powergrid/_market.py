"""The plant market and the deck that feeds it."""

from powergrid._fuel import with_plant, without_plant
from powergrid._order import clockwise
from powergrid._removal import Removal
from powergrid._rules import TRANSFORMER, plant_of
from powergrid._state import State
from powergrid._view import Deck, Phase, TransformerAuction
from powergrid.events import PlantDrawn, PlantRemoved, Step3Drawn, TransformerDrawn


def draw(state: State) -> None:
    """Replace a plant that has left the market, while the deck lasts.

    If the transformer station comes up, the draw is left undone until its auction ends.
    """
    known = state.known
    if state.deck:
        card, state.deck = state.deck[0], state.deck[1:]
        state.known = _after_drawing(state, card)
        _reveal(state, card)
    elif not known.step3_drawn:
        _draw_step3_card(state)
    elif known.buried:  # only in the first game, where Step 1 outlasts the Step 3 card
        _set_buried(state, known.buried[1:])
        _reveal(state, known.buried[0])
    remove_small_plants(state)


def remove_small_plants(state: State) -> None:
    """Replace, one at a time, each plant numbered no higher than the largest network."""
    small = len(state.market) > 0 and state.market[0].number <= state.largest_network()
    if small and state.transformer_auction is None:
        replace_lowest(state, Removal.TOO_SMALL)  # which draws a plant, and so calls this again


def take(state: State, number: int) -> None:
    """Take a plant off the market, and the discount token with it."""
    state.market = without_plant(state.market, number)
    if state.discount == number:
        state.discount = None


def replace_lowest(state: State, rule: Removal) -> None:
    _remove_lowest(state, rule)
    draw(state)


def bury_highest(state: State) -> None:
    """Put the highest plant under the deck, and replace it."""
    if state.market:
        number = state.market[-1].number
        take(state, number)
        _set_buried(state, state.known.buried + (number,))
        state.events.append(PlantRemoved(number, True, Removal.HIGHEST))
        draw(state)


def change_for_step2(state: State) -> None:
    _remove_lowest(state, Removal.STEP_2)
    if state.rules.step2_replaces:
        draw(state)


def change_for_step3(state: State) -> None:
    """Remove the Step 3 card and the lowest plant, without replacement."""
    if state.step == 1 and state.rules.step2_before_step3:
        change_for_step2(state)
    _remove_lowest(state, Removal.STEP_3)


def _remove_lowest(state: State, rule: Removal) -> None:
    if state.market:
        state.events.append(PlantRemoved(state.market[0].number, False, rule))
        take(state, state.market[0].number)


def _after_drawing(state: State, card: int) -> Deck:
    was, dark = state.known, state.rules.dark_plants
    return Deck(
        size=was.size - 1,
        unseen=tuple([number for number in was.unseen if number != card]),
        top=None,
        buried=was.buried,
        step3_drawn=was.step3_drawn,
        dark=was.dark - 1 if was.top_is_dark else was.dark,
        top_is_dark=was.dark > 0 and len(state.deck) > 0 and state.deck[0] in dark,
        transformer_unseen=was.transformer_unseen and card != TRANSFORMER,
    )


def _set_buried(state: State, buried: tuple[int, ...]) -> None:
    was = state.known
    state.known = Deck(
        was.size,
        was.unseen,
        was.top,
        buried,
        was.step3_drawn,
        was.dark,
        was.top_is_dark,
        was.transformer_unseen,
    )


def _reveal(state: State, card: int) -> None:
    if card == TRANSFORMER:
        owners = tuple([seat for seat in state.order if state.players[seat].plants])
        state.transformer_auction = TransformerAuction(0, None, clockwise(state, owners, owners[0]))
        state.events.append(TransformerDrawn(state.round))
        return
    state.market = with_plant(state.market, plant_of(state.rules, card))
    state.events.append(PlantDrawn(card))
    if state.discount is not None and state.largest_network() < card < state.discount:
        state.discount = None


def _draw_step3_card(state: State) -> None:
    buried, dark = state.known.buried, state.rules.dark_plants
    shuffled = [number for number in state.shuffle if number in buried]
    deck = state.deck = tuple(shuffled + [number for number in buried if number not in shuffled])
    state.known = Deck(  # what is left in the deck is now known, apart from its order
        size=len(deck),
        unseen=tuple(sorted(deck)),
        top=None,
        buried=(),
        step3_drawn=True,
        dark=len([card for card in deck if card in dark]),
        top_is_dark=len(deck) > 0 and deck[0] in dark,
    )
    state.events.append(Step3Drawn(state.round))
    if state.rules.first_game:
        draw(state)
    elif state.phase is not Phase.AUCTION:  # there, the card stays until the phase ends
        change_for_step3(state)
