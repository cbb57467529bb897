"""How a bot plays, from the replays of its games, beside how its rivals played in them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from arena.matches.match import Turn, forfeits
from arena.matches.replay import ReplayError
from arena.standings.rows import Cities, FuelShare, Plants, ratio, rounded
from arena.store.reader import Results, StoredGame
from powergrid import Build, Fuel, Plant, Power, Tokens, View
from powergrid.events import Moved, PlantSold

MAX_REPLAYS = 200

_GREEN = "green"


class PlayStyle(NamedTuple):
    plants: list[Plants]
    fuel: list[FuelShare]
    cities: list[Cities]
    unreadable: int = 0
    """The number of games that were left out because they could not be replayed."""


class _Totals:
    def __init__(self) -> None:
        self.plants = self.overbid = 0
        self.output: dict[str, float] = dict.fromkeys([*map(str, Fuel), _GREEN], 0.0)
        self.cities, self.builders = Counter[int](), Counter[int]()

    def add(self, event: Moved | PlantSold, before: View) -> None:
        player = before.players[event.seat]
        if isinstance(event, PlantSold):
            self.plants += 1
            self.overbid += event.price - event.plant
        elif isinstance(move := event.move, Build):
            self.cities[before.round] += len(player.cities) + len(move.cities)
            self.builders[before.round] += 1
        elif isinstance(move, Power):
            run = [plant for plant in player.plants if plant.number in move.plants]
            for fuel, output in generated(run, move.burn or Tokens()):
                self.output[fuel] += output

    def merge(self, other: "_Totals") -> None:
        self.plants += other.plants
        self.overbid += other.overbid
        self.cities.update(other.cities)
        self.builders.update(other.builders)
        for fuel, output in other.output.items():
            self.output[fuel] += output


def generated(plants: Sequence[Plant], burnt: Tokens) -> Iterator[tuple[str, float]]:
    """Each plant's output by fuel. A hybrid's is split by the fuel that the hybrids burnt."""
    spare = list(burnt)
    for plant in plants:
        if len(plant.fuels) == 1:
            spare[plant.fuels[0]] -= plant.burns
    for plant in plants:
        if len(plant.fuels) < 2:
            yield str(plant.fuels[0]) if plant.fuels else _GREEN, plant.powers
        else:
            for fuel in plant.fuels:
                yield str(fuel), plant.powers * spare[fuel] / sum(spare)


class ReplayAnalysis:
    """Replays at most `most` games for a bot, and no game twice, however many bots ask for it."""

    def __init__(self, results: Results, most: int = MAX_REPLAYS) -> None:
        self._results, self._most = results, most
        self._totals: dict[str, list[tuple[str, _Totals]]] = {}

    def play_style(self, bot: str, games: Iterable[str]) -> PlayStyle:
        """A bot's style, from the games whose ids sort first: a fair sample, as ids are hashes."""
        own, rivals = _Totals(), _Totals()
        sample, unreadable = sorted(games)[: self._most], 0
        for game in sample:
            unreadable += not self._by_seat(game)
            for name, totals in self._by_seat(game):
                (own if name == bot else rivals).merge(totals)
        return _play_style(own, rivals, len(sample), unreadable)

    def learn(self, game: str, stored: StoredGame, turns: Sequence[Turn]) -> None:
        """Count a game that the caller has already replayed."""
        seats = defaultdict[int, _Totals](_Totals)
        for event, before in _own_moves(turns):
            seats[event.seat].add(event, before)
        self._totals[game] = [(row.bot, seats[row.seat]) for row in stored.rows]

    def _by_seat(self, game: str) -> list[tuple[str, _Totals]]:
        """Each seat's bot and totals in a game, or nothing if the game cannot be replayed."""
        if game not in self._totals:
            turns: list[Turn] = []
            try:
                stored = self._results.game(game)
                stored.replay.play(stored.faults, turns.append)
            except ReplayError:
                self._totals[game] = []
            else:
                self.learn(game, stored, turns)
        return self._totals[game]


def _play_style(own: _Totals, rivals: _Totals, games: int, unreadable: int) -> PlayStyle:
    if unreadable == games:
        return PlayStyle([], [], [], unreadable)

    overbids = ratio(own.overbid, own.plants), ratio(rivals.overbid, rivals.plants)
    totals = sum(own.output.values()), sum(rivals.output.values())
    fuel = [
        FuelShare(kind, ratio(output, totals[0]), ratio(rivals.output[kind], totals[1]))
        for kind, output in own.output.items()
        if output or rivals.output[kind]
    ]
    cities = [
        Cities(
            number,
            count,
            rounded(own.cities[number] / count),
            ratio(rivals.cities[number], rivals.builders[number]),
        )
        for number, count in sorted(own.builders.items())
    ]
    plants = Plants(games - unreadable, own.plants, *overbids)
    return PlayStyle([plants], fuel, cities, unreadable)


def _own_moves(turns: Sequence[Turn]) -> list[tuple[Moved | PlantSold, View]]:
    """The bots' own events, each with the view before it. A stand-in's moves are left out."""
    out: set[int] = set()
    played = []
    for last, turn in zip([turns[0], *turns], turns, strict=False):
        out |= forfeits(turn.faults)
        played += [
            (event, last.after)
            for event in turn.events
            if isinstance(event, Moved | PlantSold) and event.seat not in out
        ]
    return played
