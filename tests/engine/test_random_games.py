"""What holds throughout random games, on both maps and at every table size."""

from collections import Counter
from random import Random

import pytest

from powergrid import (
    Build,
    BuildOptions,
    Buy,
    BuyOptions,
    Fuel,
    Game,
    IllegalMoveError,
    OfferOptions,
    Power,
    PowerOptions,
    Scrap,
    ScrapOptions,
    Tokens,
)
from powergrid.events import PlantDrawn, PlantRemoved, RoundBegan, Step3Drawn, StepBegan
from tests.engine.ledger import ALL_TOKENS, Ledger, check_position, city_price, storable
from tests.engine.legality import candidates, lawful, most_powered, offered
from tests.engine.positions import cost, plants
from tests.engine.random_play import TABLES, decision, recorded, table_id

every_table = pytest.mark.parametrize("table", TABLES, ids=table_id)


@every_table
def test_money_tokens_and_cards_are_accounted_for(table):
    setup, turns, end = recorded(table)
    ledger = Ledger(turns[0].view, setup)
    for turn in turns:
        check_position(turn.view, ledger)
        ledger.enter(turn)
    check_position(end, ledger)


@every_table
def test_events_announce_each_round_and_step(table):
    _, turns, end = recorded(table)
    for turn, after in zip(turns, [*(turn.view for turn in turns[1:]), end], strict=True):
        rounds = [(e.round, e.order) for e in turn.events if isinstance(e, RoundBegan)]
        assert rounds == [(after.round, after.order)] * (after.round - turn.view.round)
        steps = [turn.view.step, *(e.step for e in turn.events if isinstance(e, StepBegan))]
        assert (steps[-1], steps) == (after.step, sorted(set(steps)))
        drawn = [e.round for e in turn.events if isinstance(e, Step3Drawn)]
        assert drawn == [turn.view.round] * (after.deck.step3_drawn - turn.view.deck.step3_drawn)


@every_table
def test_the_result_follows_from_the_last_position(table):
    end = recorded(table).end
    result = Game.from_view(end).result
    scores = [(most_powered(one), one.money, len(one.cities)) for one in end.players]
    assert list(zip(result.powered, result.money, result.cities, strict=True)) == scores
    assert list(result.ranks) == [sorted(scores, reverse=True).index(own) + 1 for own in scores]
    assert result.at_round_limit == (max(result.cities) < end.rules.end_cities)


@every_table
def test_the_options_the_rules_and_apply_agree_on_what_is_legal(table):
    """The refused moves go to the replayed game itself, so its later draws vouch for its deck."""
    random = Random(0)
    for game, turn in recorded(table).replay():
        options = game.options()
        assert lawful(turn.view, turn.move)
        assert lawful(turn.view, options.default)
        if random.random() < (0.4 if decision(turn.view) == "scrap" else 0.07):
            check_legality(game, turn.view, options, random)
            check_figures(game, turn.view, options)


def check_legality(game, view, options, random):
    legal = set()
    for move in [options.default, *candidates(view, random)]:
        filled_in = offered(options, move, view)
        assert (filled_in is not None) == lawful(view, move), move
        if filled_in is None:
            with pytest.raises(IllegalMoveError):
                game.apply(move)
        else:
            assert game.copy().apply(move)[0].move == filled_in
            legal.add(filled_in)
    assert (game.view(game.seat), game.options()) == (view, options)
    assert options.default in legal
    assert options.forced == (len(legal) == 1)
    if isinstance(options, ScrapOptions):
        assert Counter(options.choices) == Counter(legal)
    if isinstance(options, PowerOptions):
        assert Counter(run.move for run in options.runs) == Counter(legal)


def check_figures(game, view, options):
    """The prices, room and order that the options promise."""
    me = view.me
    match options:
        case OfferOptions():
            on_offer = view.market if view.step == 3 else view.market[:4]
            affordable = [plant for plant in on_offer if plant.number <= me.money]
            assert [lot.plant for lot in options.lots] == affordable
        case ScrapOptions():
            scrapped = [choice.plant for choice in options.choices]
            assert scrapped == sorted(scrapped)
        case BuyOptions():
            room = [load - me.fuel for load in storable(me.plants) if min(load - me.fuel) >= 0]
            assert options.room == Tokens(*map(max, zip(*room, strict=True)))
            assert options.hybrid_room == max(more.coal + more.oil for more in room)
            assert Tokens(*map(len, options.prices)) == view.fuel_market
        case BuildOptions():
            houses = Counter(city for player in view.players for city in player.cities)
            assert [site.cost for site in options.sites] == sorted(s.cost for s in options.sites)
            assert {site.city: site.cost for site in options.sites} == {
                city: city_price(view.board, me.cities, city, houses[city])
                for city in view.board.cities
                if houses[city] < view.step and city not in me.cities
            }
        case PowerOptions():
            ranking = [(-run.income, sum(run.move.burn)) for run in options.runs]
            assert ranking == sorted(ranking)
            assert options.default.burn == Tokens()
            for run in options.runs:
                assert run.income == view.rules.income(run.powered) == -cost(game, run.move)


def rare_rules(turn):
    view, move, events = turn
    me, kinds = view.me, [type(event) for event in events]
    if Step3Drawn in kinds:
        yield f"Step 3 card in the {view.phase} phase"
        if view.step == 1:
            yield "Step 3 card in Step 1"
    drawn = {event.plant for event in events if isinstance(event, PlantDrawn)}
    if any(isinstance(e, PlantRemoved) and e.plant in drawn for e in events):
        yield "a plant drawn too small"
    if not view.market:
        yield "an empty market"
    match move:
        case Scrap() if move.keep != me.fuel:
            yield "fuel lost in a scrap"
            choices = Game.from_view(view, seed=0).options().choices
            if sum(choice.plant == move.plant for choice in choices) > 1:
                yield "a choice of fuel to keep"
        case Buy() if any(ALL_TOKENS[fuel] and not view.fuel_market[fuel] for fuel in Fuel):
            yield "a fuel sold out"
        case Build() if move.cities and not me.cities and view.step > 1:
            yield "a first city after Step 1"
        case Power() if move.burn.coal and move.burn.oil:
            if all(len(plant.fuels) == 2 for plant in plants(*move.plants)):
                yield "a hybrid burning both fuels"


def test_the_random_games_reach_the_late_game_and_the_rare_rules():
    records = [recorded(table) for table in TABLES]
    assert {rule for record in records for turn in record.turns for rule in rare_rules(turn)} == {
        "Step 3 card in the auction phase",
        "Step 3 card in the building phase",
        "Step 3 card in the bureaucracy phase",
        "Step 3 card in Step 1",
        "a plant drawn too small",
        "an empty market",
        "fuel lost in a scrap",
        "a choice of fuel to keep",
        "a fuel sold out",
        "a first city after Step 1",
        "a hybrid burning both fuels",
    }
    results = [Game.from_view(record.end).result for record in records]
    assert {len(result.ranks) for result in results if not result.at_round_limit} == {2, 3, 4, 5, 6}
    assert any(result.at_round_limit for result in results)
