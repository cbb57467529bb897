"""A game in progress: whose decision it is, and which phase's rules settle it."""

from collections.abc import Iterable
from operator import index
from random import Random
from typing import Any, SupportsIndex, final

from mypy_extensions import mypyc_attr

from powergrid import (
    _auction,
    _building,
    _bureaucracy,
    _buying,
    _order,
    _scoring,
    _transformer,
    _trust,
)
from powergrid._chance import Chance
from powergrid._map import Map
from powergrid._moves import (
    Attach,
    Bid,
    Build,
    Buy,
    IllegalMoveError,
    Move,
    Offer,
    Pass,
    Place,
    Power,
    Scrap,
)
from powergrid._options import AttachOptions, Options
from powergrid._policies import Policy
from powergrid._record import Nothing
from powergrid._setup import Setup
from powergrid._state import State
from powergrid._view import Phase, Result, View
from powergrid.events import Event


@final
@mypyc_attr(acyclic=True)
class Game:
    """One game of Power Grid. It stops at every decision, even one with a single legal move.

    >>> game = Game.new("germany", players=3, seed=1)
    >>> [lot.plant.number for lot in game.options().lots]
    [3, 4, 5, 6]
    >>> game.apply(Offer(plant=5, bid=4))
    Traceback (most recent call last):
    powergrid._moves.IllegalMoveError: The opening bid for plant 5 is at least 5; you bid 4
    >>> while game.result is None:
    ...     events = game.apply(game.options().default)
    >>> game.result.at_round_limit
    True
    """

    def __init__(self, setup: Setup | State | Nothing) -> None:
        """Start from an explicit setup. Raises `ValueError` if the rules could not deal it."""
        self._state = setup if isinstance(setup, State) else _opening(setup)

    @staticmethod
    def new(
        map: Map | str,
        players: SupportsIndex,
        seed: SupportsIndex | None = None,
        *,
        variants: Iterable[str] = (),
    ) -> "Game":
        """Start from a random setup; the same seed gives the same one."""
        return Game(Setup.deal(map, players, seed, variants=variants))

    @staticmethod
    def from_view(view: View, seed: SupportsIndex | None = None) -> "Game":
        """A playable game that looks like `view`, with the unseen cards dealt at random."""
        return Game(State.guessed(view, Chance(seed)))

    def copy(self) -> "Game":
        """An independent game in the same position, with the same hidden cards."""
        return Game(self._state.copy())

    def __copy__(self) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self._state,)

    @property
    def result(self) -> Result | None:
        """The final score, or None until the game is over."""
        return _scoring.score(self._state) if self._state.phase is Phase.OVER else None

    @property
    def seat(self) -> int:
        """Whose decision it is. Raises `IllegalMoveError` once the game is over."""
        state = self._state
        if state.phase is Phase.OVER:
            raise IllegalMoveError(f"The game ended in round {state.round}; nobody is to move")
        if (transformer := state.transformer_auction) is not None:
            seat = transformer.bidders[0] if transformer.bidders else transformer.leader
            assert seat is not None
            return seat
        if (auction := state.auction) is not None:
            return auction.bidders[0] if auction.bidders else auction.leader
        return state.waiting[0]

    def view(self, seat: SupportsIndex) -> View:
        """The position as this seat sees it."""
        players = self._state.rules.players
        if isinstance(seat, int) and 0 <= seat < players:
            return self._state.view(seat)
        if seat not in range(players):
            raise ValueError(f"The seats are 0 to {players - 1}, not {seat!r}")
        return self._state.view(index(seat))

    def options(self) -> Options:
        """What `seat` may do now."""
        state = self._state
        if state.options is None:
            state.options = _options(state, self.seat)
        return state.options

    def apply(self, move: Move | Nothing) -> list[Event]:
        """Play `seat`'s move and all that follows, up to the next decision. Returns the events.

        An illegal move raises `IllegalMoveError` and changes nothing.
        """
        state = self._state
        state.events = []
        _play(state, self.seat, move)
        state.options = None
        _carry_on(state)
        return state.events

    def random_move(
        self, seed: Random | SupportsIndex | None = None, *, policy: str = "random"
    ) -> Move:
        """A legal move for `seat`, drawn by the policy "random" or "sensible". It is not played.

        To draw many moves, pass the same `random.Random` each time in place of a number.
        """
        return Policy(policy, seed).move(self._state, self.seat, self.options())

    def playout(
        self, seed: Random | SupportsIndex | None = None, *, policy: str = "random"
    ) -> Result:
        """The result of playing `random_move` for every seat to the end. This game is unchanged.

        >>> game = Game.new("germany", players=3, seed=1)
        >>> game.playout(7, policy="sensible") == game.playout(7, policy="sensible")
        True
        >>> game.view(0).round
        1
        """
        chooser, game = Policy(policy, seed), self.copy()
        state = game._state
        while state.phase is not Phase.OVER:
            game.apply(chooser.move(state, game.seat, game.options()))
        return _scoring.score(state)

    def __repr__(self) -> str:
        state = self._state
        return f"<Game: {state.board.name}, round {state.round}, Step {state.step}, {state.phase}>"


def _opening(setup: object) -> State:
    if not isinstance(setup, Setup):
        raise TypeError(f"Game takes a Setup, not {setup!r}: try Game.new('germany', players=4)")
    state = State.opening(setup)
    _trust.set_up(state)
    _carry_on(state)
    return state


def _carry_on(state: State) -> None:
    """End the phase if nobody is left to move. The transformer station can interrupt that."""
    if state.waiting:
        return
    if not state.phase_closed and state.transformer_auction is None:
        state.phase_closed = True
        _close(state)
    if state.transformer_auction is None:
        _move_on(state)


def _close(state: State) -> None:
    """Make the phase's last change to the market."""
    if state.phase is Phase.AUCTION:
        _auction.close(state)
    elif state.phase is Phase.BUILDING:
        _building.close(state)
    elif state.phase is Phase.BUREAUCRACY:
        _bureaucracy.close(state)


def _move_on(state: State) -> None:
    if state.phase is Phase.SETUP:
        _order.begin_auctions(state)
    elif state.phase is Phase.AUCTION:
        _auction.move_on(state)
    elif state.phase is Phase.FUEL:
        _buying.move_on(state)
    elif state.phase is Phase.BUILDING:
        _building.move_on(state)
    else:
        _order.begin_round(state)


def _options(state: State, seat: int) -> Options:
    auction = state.auction
    if state.transformer_auction is not None:
        if state.transformer_auction.bidders:
            return _transformer.options(state, seat, state.transformer_auction)
        return AttachOptions(state.players[seat].plants)
    if state.phase is Phase.SETUP and state.trust is not None:
        return _trust.place_options(state, state.trust)
    if state.phase is Phase.FUEL:
        return _buying.options(state, seat)
    if state.phase is Phase.BUILDING:
        return _building.options(state, seat)
    if state.phase is Phase.BUREAUCRACY:
        return _bureaucracy.options(state, seat)
    if auction is None:
        return _auction.offer_options(state, seat)
    if auction.bidders:
        return _auction.bid_options(state, seat, auction)
    return _auction.scrap_options(state, seat, auction.plant)


def _play(state: State, seat: int, move: object) -> None:
    auction, transformer = state.auction, state.transformer_auction
    if transformer is not None and transformer.bidders:
        if isinstance(move, Bid):
            return _transformer.bid(state, seat, transformer, move)
        if isinstance(move, Pass):
            return _transformer.drop_out(state, seat, transformer, move)
        due = "bid for the transformer station or pass"
    elif transformer is not None:
        if isinstance(move, Attach):
            return _transformer.attach(state, seat, move)
        due = "attach the transformer station to a plant"
    elif state.phase is Phase.SETUP and state.trust is not None:
        if isinstance(move, Place):
            return _trust.place(state, seat, state.trust, move)
        due = "place a house of the Trust"
    elif state.phase is Phase.FUEL:
        if isinstance(move, Buy):
            return _buying.buy(state, seat, move)
        due = "buy fuel (an empty Buy buys none)"
    elif state.phase is Phase.BUILDING:
        if isinstance(move, Build):
            return _building.build(state, seat, move)
        due = "build (an empty Build builds nothing)"
    elif state.phase is Phase.BUREAUCRACY:
        if isinstance(move, Power):
            return _bureaucracy.power(state, seat, move)
        due = "power cities (an empty Power runs no plant)"
    elif auction is None:
        if isinstance(move, Offer):
            return _auction.offer(state, seat, move)
        if isinstance(move, Pass):
            return _auction.leave(state, seat, move)
        due = "offer a plant" if state.round == 1 else "offer a plant or pass"
    elif auction.bidders:
        if isinstance(move, Bid):
            return _auction.bid(state, seat, auction, move)
        if isinstance(move, Pass):
            return _auction.drop_out(state, seat, auction, move)
        due = f"bid for plant {auction.plant.number} or pass"
    else:
        if isinstance(move, Scrap):
            return _auction.scrap(state, seat, auction.plant, move)
        due = "scrap a plant"
    if not isinstance(move, Move):
        raise TypeError(f"{move!r} is not a move")
    raise IllegalMoveError(f"It is your turn to {due}; you played {type(move).__name__}")
