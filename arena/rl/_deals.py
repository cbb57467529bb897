"""Deals an environment's games."""

from collections.abc import Iterable, Mapping
from operator import index
from os import PathLike, fspath
from pathlib import Path
from typing import Any

import numpy as np

from arena.inputs.errors import InputError
from arena.inputs.values import Value
from arena.league.files.maps import find_map
from arena.matches.map_settings import MapSettings
from powergrid import Game, Map, Setup

MapChoice = Map | str | PathLike[str]
"""A map, a shipped map's id, a kind of generated map, or the path of a map file."""


class Deals:
    """The maps and table sizes to draw from. A mistake in them raises before any game."""

    def __init__(
        self,
        maps: MapChoice | Iterable[MapChoice],
        players: int | Iterable[int],
        variants: Iterable[str],
        round_limit: int,
    ) -> None:
        if isinstance(variants, str):
            raise TypeError(f"The variants are a list of names, such as [{variants!r}]")
        try:
            self.players = [index(count) for count in listed(players, "players")]
        except TypeError:
            raise TypeError(f"Give players as a number or a list, not {players!r}") from None
        chosen = tuple(variants)
        choices: list[MapChoice] = listed(maps, "map")
        self._maps: list[MapSettings] = [
            self._find(choice, chosen)._replace(variants=chosen, round_limit=round_limit)
            for choice in choices
        ]
        for settings in self._maps:
            for count in self.players:
                Game(settings.deal(count, map_seed=0, seed=0))

    def deal(self, draws: np.random.Generator, options: Mapping[str, Any] | None) -> Setup:
        """The next game's setup: the one in a reset's options, or else a random one."""
        if (setup := (options or {}).get("setup")) is None:
            which, size, map_seed, seed = map(int, draws.integers(1 << 63, size=4))
            players = self.players[size % len(self.players)]
            return self._maps[which % len(self._maps)].deal(players, map_seed, seed)
        if not isinstance(setup, Setup):
            raise TypeError(f"The option 'setup' takes a powergrid.Setup, not {setup!r}")
        if len(setup.order) not in self.players:
            raise ValueError(
                f"The setup is for {len(setup.order)} players, and this environment is for "
                f"{' or '.join(map(str, self.players))}"
            )
        return setup

    def _find(self, choice: MapChoice, variants: tuple[str, ...]) -> MapSettings:
        if isinstance(choice, Map):
            return MapSettings(choice.name, choice)
        try:
            return find_map(Value.option("map", fspath(choice)), self.players, Path(), variants)
        except InputError as error:
            raise ValueError(str(error)) from None


def listed(given: object, argument: str) -> list[Any]:
    """An argument that takes one value or several, as a list."""
    several: Any = given if is_list(given) else [given]
    if not (items := list(several)):
        raise ValueError(f"The argument '{argument}' is an empty list: give at least one")
    return items


def is_list(given: object) -> bool:
    return isinstance(given, Iterable) and not isinstance(given, str | Map)
