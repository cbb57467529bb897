"""Plays and stores the games of a plan, and moves over to a new plan without a stop."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial

import trio

from arena.league.plan import Plan
from arena.league.unresponsive import HANGS, UnresponsiveBots
from arena.matches.deals import ScheduledGame
from arena.matches.errors import HostError
from arena.matches.match import Match, MatchResult
from arena.store.events import BotUnresponsive, GameFinished, GameStarted, GameVoided, LeagueEvent
from arena.store.past_games import SeatResult, seats_of, seats_of_forfeiters
from arena.store.writer import ResultsWriter
from arena.workers.dispatcher import WINDOW
from arena.workers.pool import Pool

MAX_UNPLAYED_IN_A_ROW = 10
LADDER_WINDOW = 4
"""How many of a ladder's games wait for a worker. They may go ahead of a newcomer's."""


@dataclass
class _Pending:
    """A game that waits for a worker, or is being played."""

    game: ScheduledGame
    scope: trio.CancelScope = field(default_factory=trio.CancelScope)
    started: bool = False
    host: str | None = None


class GameRunner:
    def __init__(
        self,
        pool: Pool,
        writer: ResultsWriter,
        nursery: trio.Nursery,
        emit: Callable[[LeagueEvent], None],
        follow_rulings: Callable[[], None],
    ) -> None:
        """`follow_rulings` is called before a game is stored, and may call `follow`."""
        self._pool, self._writer, self._nursery = pool, writer, nursery
        self._emit, self._follow_rulings = emit, follow_rulings
        self._pending: dict[str, _Pending] = {}
        self._queueing: trio.CancelScope | None = None
        self._unresponsive = UnresponsiveBots()
        self._unplayed_in_a_row = 0
        self._idle = trio.lowlevel.ParkingLot()
        self.unplayed = 0
        """How many games of the latest plan the host has left unplayed."""

    @property
    def busy(self) -> bool:
        return bool(self._pending or self._queueing)

    async def next_idle(self) -> None:
        """Wait for the next moment at which it runs out of games."""
        await self._idle.park()

    def follow(self, plan: Plan | None) -> None:
        """Play this plan from now on. A game in progress goes on only if the plan needs it."""
        results = self._writer.results
        if self._queueing is not None:
            self._queueing.cancel()
        for game, pending in list(self._pending.items()):
            if plan and pending.started and game in plan.numbers and not results.has(game):
                pending.game = replace(pending.game, number=plan.numbers[game])
            else:
                self._pending.pop(game).scope.cancel()
        self._queueing, self.unplayed = None, 0
        if plan is None:
            return
        self._queueing = trio.CancelScope()
        known, self._unresponsive = self._unresponsive.reasons, UnresponsiveBots()
        self._note((s for s in seats_of_forfeiters(results, HANGS) if s.bot in plan.bots), known)
        self._nursery.start_soon(self._queue_all, plan, self._queueing)

    async def _queue_all(self, plan: Plan, scope: trio.CancelScope) -> None:
        with scope:
            await self._queue(plan, plan.stored_games(), scope)
            tables = await trio.to_thread.run_sync(plan.schedule.undrawn, abandon_on_cancel=True)
            await self._queue(plan, plan.new_games(tables), scope)
        if self._queueing is scope:
            self._queueing = None
            self._announce_if_idle()

    async def _queue(
        self, plan: Plan, games: Iterable[ScheduledGame], scope: trio.CancelScope
    ) -> None:
        window = LADDER_WINDOW if plan.league.pairing.continuous else WINDOW
        for game in games:
            task = partial(self._play, plan, game, scope)
            await self._pool.start_task(self._nursery, task, window)

    async def _play(self, plan: Plan, game: ScheduledGame, queueing: trio.CancelScope) -> None:
        if queueing.cancel_called or game.id in self._pending:
            return
        if self._writer.results.has(game.id):
            if game.id not in plan.numbers:  # The plan has drawn a deal that was played before.
                with self._writer.transaction():
                    plan.hand_out(game, self._writer)
                    self._writer.renumber([(game.number, game.id)])
            return
        self._pending[game.id] = pending = _Pending(game)
        with pending.scope:
            try:
                start, void = partial(self._start, plan, pending), partial(self._void, pending)
                played = await self._pool.play(game, start, void)
            except HostError as error:
                self._void(pending, error, given_up=True)
                self.unplayed += 1
                self._unplayed_in_a_row += 1
                if self._unplayed_in_a_row >= MAX_UNPLAYED_IN_A_ROW:
                    raise
            else:
                self._store(pending, played)
        if self._pending.get(game.id) is pending:
            del self._pending[game.id]
            self._announce_if_idle()

    def _announce_if_idle(self) -> None:
        if not self.busy:
            self._idle.unpark_all()

    def _start(self, plan: Plan, pending: _Pending, host: str | None) -> Match:
        game = pending.game
        if not pending.scope.cancel_called:
            with self._writer.transaction(durable=False):
                if not pending.started:
                    plan.hand_out(game, self._writer)
                self._emit(GameStarted(game.id, game.number, host))
            pending.started, pending.host = True, host
        return self._unresponsive.applied_to(game.match)._replace(launch=plan.league.launch)

    def _void(self, pending: _Pending, error: HostError, *, given_up: bool = False) -> None:
        with self._writer.transaction():
            self._writer.add_void(pending.game.id, str(error), given_up=given_up)
            self._emit(GameVoided(pending.game.id, pending.game.number, str(error), given_up))

    def _store(self, pending: _Pending, played: MatchResult) -> None:
        with self._writer.transaction():
            self._follow_rulings()  # No other ruling can now come before this game.
            if not pending.scope.cancel_called:
                game, self._unplayed_in_a_row = pending.game, 0
                self._writer.add_game(game, played, pending.host)
                self._note(seats_of(self._writer.results, game.id))
                self._emit(GameFinished(game.id, game.number, len(played.faults)))

    def _note(self, seats: Iterable[SeatResult], known: Iterable[str] = ()) -> None:
        for seat in seats:
            if self._unresponsive.note(seat) and seat.bot not in known:
                self._emit(BotUnresponsive(seat.bot, self._unresponsive.reasons[seat.bot]))
