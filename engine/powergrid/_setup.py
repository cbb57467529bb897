"""Everything that chance decides in a game."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from powergrid._board import connected_regions
from powergrid._classic import classic
from powergrid._map import Map
from powergrid._rules import DEFAULT_ROUND_LIMIT, PLAYER_COUNTS, Rules

_EDITIONS = {"classic": classic}


class Setup(NamedTuple):
    """A deal. With the moves, it fixes the whole game: play uses no random generator."""

    map: Map
    regions: tuple[str, ...]
    order: tuple[int, ...]
    """The seats, numbered clockwise from 0, in the first turn order."""
    deck: tuple[int, ...]
    """The plants above the Step 3 card, top first, once the unseen ones have been removed."""
    shuffle: tuple[int, ...] = ()
    """The Step 3 shuffle puts the deck's plants in this order, and any not listed after them."""
    round_limit: int = DEFAULT_ROUND_LIMIT

    @staticmethod
    def deal(
        map: Map | str,
        players: int,
        seed: int | None = None,
        *,
        regions: Iterable[str] | None = None,
        round_limit: int = DEFAULT_ROUND_LIMIT,
    ) -> "Setup":
        """Draw the regions (unless given), the turn order and the cards."""
        game_map = Map.load(map) if isinstance(map, str) else map
        rules = _rules(game_map, players)
        if isinstance(regions, str):
            raise TypeError(f"The regions are a list of names, not the text {regions!r}")
        random = Random(seed)
        choices = connected_regions(game_map, rules.regions)
        if not choices:
            raise ValueError(f"{game_map.name} has no {rules.regions} connected regions")
        drawn = random.choice(choices)
        order = random.sample(range(players), players)
        rest = [number for number in _deck_plants(rules) if number != rules.top_plant]
        deck = [rules.top_plant, *random.sample(rest, len(rest) - rules.removed_plants)]
        return Setup(
            game_map,
            drawn if regions is None else tuple(sorted(regions)),
            tuple(order),
            tuple(deck),
            random_shuffle(rules, random),
            round_limit,
        )


def random_shuffle(rules: Rules, random: Random) -> tuple[int, ...]:
    """An order of all plants. It is a fair shuffle of whichever are in the deck at Step 3."""
    return tuple(random.sample([plant.number for plant in rules.plants], len(rules.plants)))


def checked_rules(setup: Setup) -> Rules:
    """The rules of this setup, or a `ValueError` if they could not have dealt it."""
    players = len(setup.order)
    rules = _rules(setup.map, players)._replace(round_limit=setup.round_limit)
    if setup.round_limit < 1:
        raise ValueError(f"The round limit must be at least 1, not {setup.round_limit}")
    if sorted(setup.order) != list(range(players)):
        raise ValueError(f"The order must hold seats 0 to {players - 1} once each: {setup.order}")
    _check_members("regions", setup.regions, setup.map.regions)
    if len(setup.regions) != rules.regions:
        raise ValueError(f"{players} players use {rules.regions} regions, not {len(setup.regions)}")
    if tuple(sorted(setup.regions)) not in connected_regions(setup.map, rules.regions):
        raise ValueError(f"The regions {', '.join(setup.regions)} are not connected by links")
    plants = _deck_plants(rules)
    _check_members("deck", setup.deck, plants)
    size = len(plants) - rules.removed_plants
    if len(setup.deck) != size:
        raise ValueError(f"The deck of {players} players has {size} plants, not {len(setup.deck)}")
    if setup.deck[0] != rules.top_plant:
        raise ValueError(f"The deck starts with plant {rules.top_plant}, not {setup.deck[0]}")
    _check_members("shuffle", setup.shuffle, [plant.number for plant in rules.plants])
    return rules


def _rules(game_map: Map, players: int) -> Rules:
    if game_map.rules not in _EDITIONS:
        raise ValueError(f"There are no rules {game_map.rules!r}; use {', '.join(_EDITIONS)}")
    if players not in PLAYER_COUNTS:
        raise ValueError(f"Power Grid is for 2 to 6 players, not {players}")
    return _EDITIONS[game_map.rules](players)


def _deck_plants(rules: Rules) -> list[int]:
    return [plant.number for plant in rules.plants[rules.market_size :]]


def _check_members(what: str, given: Sequence[object], allowed: Sequence[object]) -> None:
    for place, member in enumerate(given):
        if member not in allowed:
            raise ValueError(f"The {what} cannot hold {member!r}; choose from {list(allowed)}")
        if member in given[:place]:
            raise ValueError(f"{member!r} is in the {what} twice")
