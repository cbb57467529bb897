"""The games that a bot is tried in, and what one of them shows."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from arena.league.spec import LeagueSpec
from arena.matches.conditions import Conditions, Launch
from arena.matches.deals import single_match
from arena.matches.map_settings import MapSettings
from arena.matches.match import BotId, Fault, Match
from arena.protocol.kinds import KINDS
from arena.referee.ask_again import ask_again
from arena.referee.game import play, take_turn
from arena.referee.referee import Referee
from arena.referee.seat import Seat
from powergrid import (
    PLAYER_COUNTS,
    Game,
    Map,
    Move,
    PowerOptions,
)
from powergrid.events import Moved

SHORT_ROUNDS = 3

_WHOLE_GAMES = {"germany": 4, "europe": 2, "north-america": 6}  # a map of each edition


class CheckGame(NamedTuple):
    """A game against stand-ins, which `arena play` gives again with this seed."""

    map_settings: MapSettings
    players: int
    seed: str
    binding: bool
    """False for a game of a kind that the league does not play."""
    launch: Launch

    @property
    def seat(self) -> int:
        return int(self.seed) % self.players

    def match(self, bot: BotId, conditions: Conditions) -> Match:
        match = single_match(self.seed, self.map_settings, (bot,) * self.players, conditions)
        return match._replace(
            stand_ins=frozenset(range(self.players)) - {self.seat}, launch=self.launch
        )


class CheckResult(NamedTuple):
    check_game: CheckGame
    faults: tuple[Fault, ...]
    kinds: dict[str, Fault | None]
    """Those that the bot was asked for, each with its first fault."""
    probe: bool = False
    """Whether the bot took over in mid-game, for a single decision."""
    startup: float = 0
    slowest: float = 0
    bank_left: float | None = None
    memory: int | None = None
    powered: int = 0
    """The most cities that it was paid for in one round."""


def plan_check_games(league: LeagueSpec, *, everything: bool) -> list[CheckGame]:
    """The league's own maps and sizes first. One game a map is played out; the rest are short."""
    tables: list[tuple[MapSettings, int, bool]] = []
    own = league.file is not None
    if own:
        for number, map_settings in enumerate(league.maps.values()):
            whole = league.players[number % len(league.players)]
            tables += [(_cut(map_settings, n != whole), n, True) for n in league.players]
        if league.launch.reuses:  # so that a kept process plays even if there is one format
            tables.append((next(iter(league.maps.values())), league.players[0], True))
    if everything:
        tried = {(map_settings.id, players) for map_settings, players, _ in tables}
        for name, whole in _WHOLE_GAMES.items():
            map_settings = MapSettings(name, Map.load(name))
            sizes = [n for n in PLAYER_COUNTS if (name, n) not in tried]
            tables += [(_cut(map_settings, n != whole), n, not own) for n in sizes]
        tables.append((MapSettings("usa", Map.load("usa"), variants=("transformer",)), 3, not own))
    launch = Launch.REUSE if league.launch.reuses else Launch.FRESH
    return [
        CheckGame(map_settings, n, str(seed), binding, launch)
        for seed, (map_settings, n, binding) in enumerate(tables, 1)
    ]


async def play_check_game(
    check_game: CheckGame, bot: BotId, terms: Conditions, referee: Referee
) -> CheckResult:
    match = check_game.match(bot, terms)

    def job(seats: Sequence[Seat]) -> CheckResult:
        record, seat = play(match.setup, referee.enforcement, None, seats), seats[check_game.seat]
        kinds: dict[str, Fault | None] = {KINDS[kind]: None for kind in seat.asked}
        game, faults = Game(match.setup), {fault.decision: fault for fault in record.faults}
        powered = 0
        for decision, move in enumerate(record.moves, start=1):
            if isinstance(options := game.options(), PowerOptions) and game.seat == check_game.seat:
                powered = max([powered, *(run.powered for run in options.runs if run.move == move)])
            if decision in faults:
                kind = KINDS[type(options)]
                kinds[kind] = kinds[kind] or faults[decision]
            game.apply(move)
        timing, memory = seat.timing(), seat.player.peak_memory()
        startup = seat.player.startup
        return CheckResult(
            check_game,
            record.faults,
            kinds,
            False,
            startup,
            timing.slowest,
            timing.bank_left,
            memory,
            powered,
        )

    return await referee.run(match, job)


async def probe(
    kind: str,
    check_games: Sequence[CheckGame],
    bot: BotId,
    terms: Conditions,
    referee: Referee,
) -> CheckResult | None:
    """Ask for a kind of decision that the bot's own play never led to, if the trials have it."""
    for check_game in _with_chance_of(kind, check_games):
        match = check_game.match(bot, terms)
        if (moves := _play_up_to(kind, Game(match.setup), check_game.seat)) is not None:
            (reply,) = await ask_again(match, moves, [len(moves)], referee)
            fault = reply.outcome if isinstance(reply.outcome, Fault) else None
            faults = (fault,) if fault else ()
            return CheckResult(check_game, faults, {kind: fault}, probe=True, slowest=reply.seconds)
    return None


def _cut(map_settings: MapSettings, short: bool) -> MapSettings:
    return (
        map_settings._replace(round_limit=min(map_settings.round_limit, SHORT_ROUNDS))
        if short
        else map_settings
    )


def _with_chance_of(kind: str, check_games: Sequence[CheckGame]) -> Iterator[CheckGame]:
    """The trials that could hold it, binding ones first, and then each again on other deals."""
    if kind in ("attach", "bid_transformer"):
        check_games = [
            check_game
            for check_game in check_games
            if "transformer" in check_game.map_settings.variants
        ]
    elif kind == "place":
        check_games = [check_game for check_game in check_games if check_game.players == 2]
    for binding in (True, False):
        for deal in range(30 if kind != "place" else 1):
            for check_game in check_games:
                if check_game.binding == binding:
                    yield check_game._replace(seed=str(int(check_game.seed) + 101 * deal))


def _play_up_to(kind: str, game: Game, seat: int) -> list[Move] | None:
    moves: list[Move] = []
    for decision in count(1):
        if game.result is not None:
            break
        options = game.options()
        if game.seat == seat and KINDS[type(options)] == kind and not options.forced:
            return [*moves, options.default]
        moves += (e.move for e in take_turn(game, None, decision)[0] if isinstance(e, Moved))
    return None
