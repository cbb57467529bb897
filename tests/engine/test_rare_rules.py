"""The random games reach the rare rules, so that the checks of those games apply to them."""

from itertools import pairwise

from powergrid import EDITIONS, PLAYER_COUNTS, Build, Buy, Fuel, Game, Phase, Power, Scrap
from powergrid.events import (
    PlantDrawn,
    PlantRemoved,
    Step3Drawn,
    StepBegan,
    TransformerDrawn,
    TransformerSold,
    TrustTookFuel,
    TrustTookPlant,
)
from tests.engine.positions import numbers
from tests.engine.random_play import TABLES, recorded

PHASES_THAT_DRAW = ("auction", "building", "bureaucracy")


def reached(rules_in, tables=TABLES):
    """The names that `rules_in` yields for any turn and the view after it."""
    names = set()
    for _, turns, end in map(recorded, tables):
        for turn, following in pairwise(turns):
            names.update(rules_in(*turn, following.view))
        names.update(rules_in(*turns[-1], end))
    return names


def of_kind(kind, events):
    return [event for event in events if isinstance(event, kind)]


def common_rules(view, move, events, after):
    me = view.me
    drawn = {event.plant for event in of_kind(PlantDrawn, events)}
    if any(event.plant in drawn for event in of_kind(PlantRemoved, events)):
        yield "a plant drawn too small"
    if not view.market:
        yield "an empty market"
    match move:
        case Scrap() if move.keep != me.fuel:
            yield "fuel lost in a scrap"
            choices = Game.from_view(view, seed=0).options().choices
            if sum(choice.plant == move.plant for choice in choices) > 1:
                yield "a choice of fuel to keep"
        case Buy() if any(view.rules.fuel_prices[f] and not view.fuel_market[f] for f in Fuel):
            yield "a fuel sold out"
        case Build() if move.cities and not me.cities and view.step > 1:
            yield "a first city after Step 1"
        case Power() if sum(map(bool, move.burn)) > 1:
            if all(len(view.rules.plant(number).fuels) == 2 for number in move.plants):
                yield "a hybrid burning both fuels"


def test_the_rare_rules_of_every_edition():
    assert reached(common_rules) == {
        "a plant drawn too small",
        "an empty market",
        "fuel lost in a scrap",
        "a choice of fuel to keep",
        "a fuel sold out",
        "a first city after Step 1",
        "a hybrid burning both fuels",
    }


def step3_card(view, move, events, after):
    if of_kind(Step3Drawn, events) and not view.rules.first_game:
        yield view.rules.edition, str(view.phase), 2 if StepBegan(2) in events else view.step


def test_the_step_3_card_in_each_edition_and_phase_before_and_after_step_2():
    assert reached(step3_card) == {
        (edition, phase, step)
        for edition in EDITIONS
        for phase in PHASES_THAT_DRAW
        for step in (1, 2)
    }


def transformer_rules(view, move, events, after):
    if of_kind(TransformerDrawn, events):
        yield f"drawn {'at the close of' if after.phase_closed else 'during'} {after.phase}"
        if not all(player.plants for player in after.players):
            yield "drawn while a player has no plant"
        largest = max(len(player.cities) for player in after.players)
        if after.market[0].number <= largest:
            yield "a small plant waits for it"
    if any(sale.seat is None for sale in of_kind(TransformerSold, events)):
        yield "nobody bids"
    if view.transformer_auction and of_kind(Step3Drawn, events):
        yield "the Step 3 card follows it"
    if view.transformer_auction and after.phase is Phase.OVER:
        yield "the end of the game waits for it"
    if isinstance(move, Power) and view.transformer_plant in move.plants:
        yield "its plant runs"
    if isinstance(move, Scrap) and view.transformer_plant == move.plant:
        yield "its plant is scrapped"


def test_the_transformer_station():
    assert reached(transformer_rules) == {
        "drawn during auction",
        "drawn during building",
        *(f"drawn at the close of {phase}" for phase in PHASES_THAT_DRAW),
        "drawn while a player has no plant",
        "a small plant waits for it",
        "nobody bids",
        "the Step 3 card follows it",
        "the end of the game waits for it",
        "its plant runs",
        "its plant is scrapped",
    }


def discount_rules(view, move, events, after):
    if view.discount is None:
        return
    if view.discount in numbers(after.market) and after.discount is None:
        yield "knocked off"
        picks = of_kind(TrustTookPlant, events)
        earlier = events[: events.index(picks[0])] if picks else events
        if all(event.plant > view.discount for event in of_kind(PlantDrawn, earlier)):
            yield "knocked off by the Trust's draw"
    lower = any(event.plant < view.discount for event in of_kind(PlantDrawn, events))
    if lower and after.discount == view.discount:
        yield "left on by a plant drawn too small"
    if PlantRemoved(view.discount, buried=False) in events and after.plant_sold:
        yield "removed with its plant although another was sold"
    if any(view.discount in numbers(player.plants) for player in after.players):
        yield "sold"


def test_the_discount_token():
    assert reached(discount_rules) == {
        "knocked off",
        "knocked off by the Trust's draw",
        "left on by a plant drawn too small",
        "removed with its plant although another was sold",
        "sold",
    }


def trust_rules(view, move, events, after):
    if view.trust is None:
        return
    picks = of_kind(TrustTookPlant, events)
    if any(pick.scrapped for pick in picks):
        yield "it scraps"
    if picks and view.step == 3:
        yield "it takes a plant in Step 3"
    if view.phase is Phase.AUCTION and len(after.waiting) < len(view.waiting) == 2 and not picks:
        yield "it takes no plant"
    for taken in of_kind(TrustTookFuel, events):
        if sum(taken.fuel) < sum(plant.burns for plant in view.trust.plants):
            yield "it goes short of fuel"
        if any(len(plant.fuels) == 2 for plant in view.trust.plants):
            yield "it fuels a hybrid"
            if not (after.fuel_market.gas and after.fuel_market.oil):
                yield "a fuel of its hybrid sells out"
    if isinstance(move, Build) and not view.trust.reserve:
        taken = {city for holder in (*view.players, view.trust) for city in holder.cities}
        if not taken.issuperset(move.cities):
            yield "it has no house left to follow with"


def test_the_trust():
    assert reached(trust_rules) == {
        "it scraps",
        "it takes a plant in Step 3",
        "it takes no plant",
        "it goes short of fuel",
        "it fuels a hybrid",
        "a fuel of its hybrid sells out",
        "it has no house left to follow with",
    }


def first_game_rules(view, move, events, after):
    if not view.rules.first_game:
        return
    if of_kind(Step3Drawn, events):
        yield "the Step 3 card"
    if view.deck.step3_drawn and not view.deck.size and of_kind(PlantDrawn, events):
        yield "a plant buried after the shuffle comes up"
    if after.phase is Phase.OVER:
        sizes = [len(player.cities) for player in after.players]
        if max(sizes) == 7:
            yield "a seventh city ends it"
        elif sum(sizes) == len(after.board.cities):
            yield "a full board ends it"


def test_the_first_game():
    assert reached(first_game_rules) == {
        "the Step 3 card",
        "a plant buried after the shuffle comes up",
        "a seventh city ends it",
        "a full board ends it",
    }


def endings(view, move, events, after):
    if after.phase is Phase.OVER and not after.rules.first_game:
        stalled = Game.from_view(after).result.at_round_limit
        yield after.rules.edition, "the round limit" if stalled else after.rules.players


def test_both_endings_in_each_edition():
    assert reached(endings) == {
        (edition, ending) for edition in EDITIONS for ending in ("the round limit", *PLAYER_COUNTS)
    }
