"""A game's setup without the facts that its replay never shows."""

from arena.matches.replay import Replay
from powergrid import TRANSFORMER, Setup, View
from powergrid.events import PlantDrawn, Step3Drawn


def public_setup(replay: Replay) -> Setup:
    """A setup that gives the same positions, and says no more than they do.

    Its map has only the regions in play, and the cards that were never drawn are made up.
    Raises `ReplayError` if the game breaks the rules.
    """
    setup, after_shuffle = replay.setup, list[int]()
    for _, game, _, events in replay.decisions():  # noqa: B007 - the last game is used below
        for event in events:
            if isinstance(event, Step3Drawn):
                after_shuffle.clear()
            elif isinstance(event, PlantDrawn):
                after_shuffle.append(event.plant)
    end = game.view(0)
    if end.deck.step3_drawn:
        deck, shuffle = setup.deck, tuple(dict.fromkeys([*after_shuffle, *_made_up_deck(end)]))
    else:
        deck, shuffle = (*setup.deck[: len(setup.deck) - end.deck.size], *_made_up_deck(end)), ()
    in_play = end.board.cities
    game_map = setup.map._replace(
        cities=tuple(city for city in setup.map.cities if city.id in in_play),
        links=tuple(link for link in setup.map.links if link.a in in_play and link.b in in_play),
    )
    return setup._replace(map=game_map, deck=deck, shuffle=shuffle)


def _made_up_deck(view: View) -> list[int]:
    """The lowest unseen cards that make a deck like the one in `view`, with the same top back."""
    deck, dark_plants = view.deck, view.rules.dark_plants
    unseen = [*deck.unseen, *[TRANSFORMER] * deck.transformer_unseen]
    dark = [card for card in unseen if card in dark_plants][: deck.dark]
    light = [card for card in unseen if card not in dark_plants][: deck.size - deck.dark]
    return dark + light if deck.top_is_dark else light + dark
