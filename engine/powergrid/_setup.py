"""Everything that chance decides in a game."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, SupportsIndex

from powergrid._chance import Chance
from powergrid._editions import rules_for
from powergrid._map import Map
from powergrid._map_check import region_choices
from powergrid._record import plain, whole
from powergrid._routes import connected_regions
from powergrid._rules import DEFAULT_ROUND_LIMIT, TRANSFORMER, Rules


class Setup(NamedTuple):
    """A deal. With the moves, it fixes the whole game: play uses no random generator."""

    map: Map
    regions: tuple[str, ...]
    order: tuple[int, ...]
    """The seats, numbered clockwise from 0, in the first turn order."""
    deck: tuple[int, ...]
    """The cards above the Step 3 card, top first: plants' numbers, and any `TRANSFORMER`."""
    shuffle: tuple[int, ...] = ()
    """The order of the deck's plants after the Step 3 shuffle. Any not listed come last."""
    round_limit: int = DEFAULT_ROUND_LIMIT
    market: tuple[int, ...] = ()
    """The opening market. It may be left out where the rules leave no choice."""
    variants: tuple[str, ...] = ()

    @staticmethod
    def deal(
        map: Map | str,
        players: SupportsIndex,
        seed: SupportsIndex | None = None,
        *,
        regions: Iterable[str] | None = None,
        round_limit: SupportsIndex = DEFAULT_ROUND_LIMIT,
        variants: Iterable[str] = (),
    ) -> "Setup":
        """Draw the turn order, the cards and the regions: from among `regions`, if given."""
        if isinstance(regions, str) or isinstance(variants, str):
            raise TypeError("The regions and the variants are lists of names, not text")
        players, round_limit = whole(players), whole(round_limit)
        game_map = Map.load(map) if isinstance(map, str) else map
        chosen = tuple(sorted(set(variants)))
        rules = rules_for(game_map.rules, players, chosen)
        chance = Chance(seed)
        allowed = region_choices(
            game_map, players, None if regions is None else (*regions,), chosen
        )
        connected = connected_regions(game_map, rules.regions)
        drawn = connected[chance.below(len(connected))]
        order = tuple(chance.sample(range(players), players))
        light = [card for card in light_cards(rules) if card != rules.top_plant]
        deck = chance.sample(light, len(light) - rules.removed_light)
        shuffle = random_shuffle(rules, chance)
        dark = chance.sample(rules.dark_plants, len(rules.dark_plants))
        market = sorted(dark[: rules.market_size])
        del dark[: rules.market_size + rules.removed_dark]
        top = dark.pop() if rules.dark_on_top else rules.top_plant
        chance.shuffle_in(dark, deck)
        if top is not None:
            deck.insert(0, top)
        if regions is not None:  # drawn last, so that giving them changes nothing else
            drawn = allowed[chance.below(len(allowed))]
        return Setup(
            game_map, drawn, order, tuple(deck), shuffle, round_limit, tuple(market), chosen
        )


def light_cards(rules: Rules) -> list[int]:
    dark = set(rules.dark_plants)
    plants = [plant.number for plant in rules.plants if plant.number not in dark]
    return [*plants, TRANSFORMER] if rules.transformer else plants


def random_shuffle(rules: Rules, chance: Chance) -> tuple[int, ...]:
    """An order of all plants. It is a fair shuffle of whichever are in the deck at Step 3."""
    return tuple(chance.sample([plant.number for plant in rules.plants], len(rules.plants)))


def tidied(setup: Any) -> Setup:
    return Setup._make([plain(field) for field in setup])


def checked_rules(setup: Setup) -> Rules:
    """The rules of this setup, or a `ValueError` if they could not have dealt it."""
    players = len(setup.order)
    rules = rules_for(setup.map.rules, players, setup.variants)
    if setup.round_limit < 1:
        raise ValueError(f"The round limit must be at least 1, not {setup.round_limit}")
    if sorted(setup.order) != list(range(players)):
        raise ValueError(f"The order must hold seats 0 to {players - 1} once each: {setup.order}")
    if len(setup.regions) > rules.regions:
        raise ValueError(f"{players} players use {rules.regions} regions, not {len(setup.regions)}")
    region_choices(setup.map, players, setup.regions, setup.variants)
    _check_cards(setup, rules)
    if setup.round_limit == rules.round_limit:
        return rules
    return rules._replace(round_limit=setup.round_limit)


def opening_market(setup: Setup, rules: Rules) -> tuple[int, ...]:
    return tuple(sorted(setup.market or rules.dark_plants))


def _check_cards(setup: Setup, rules: Rules) -> None:
    market = opening_market(setup, rules)
    _check_members("market", market, rules.dark_plants)
    if len(market) != rules.market_size:
        raise ValueError(
            f"The market opens with {rules.market_size} plants, not {len(setup.market)}"
        )
    dark, light = (
        [number for number in rules.dark_plants if number not in market],
        light_cards(rules),
    )
    _check_members("deck", setup.deck, dark + light)
    darks = len([card for card in setup.deck if card in dark])
    for kind, wanted, found in (
        ("dark cards", len(dark) - rules.removed_dark, darks),
        (
            "light cards" if dark else "plants",
            len(light) - rules.removed_light,
            len(setup.deck) - darks,
        ),
    ):
        if found != wanted:
            raise ValueError(
                f"The deck of {rules.players} players has {wanted} {kind}, not {found}"
            )
    if rules.top_plant not in (None, setup.deck[0]):
        raise ValueError(f"The deck starts with plant {rules.top_plant}, not {setup.deck[0]}")
    if rules.dark_on_top and setup.deck[0] not in dark:
        raise ValueError(f"The deck starts with a dark card, not {setup.deck[0]}")
    _check_members("shuffle", setup.shuffle, [plant.number for plant in rules.plants])


def _check_members(what: str, given: tuple[object, ...], allowed: Sequence[int]) -> None:
    left: set[object] = set(allowed)
    for member in given:
        if member not in left:
            if member in allowed:
                raise ValueError(f"{member!r} is in the {what} twice")
            raise ValueError(f"The {what} cannot hold {member!r}; choose from {list(allowed)}")
        left.remove(member)
