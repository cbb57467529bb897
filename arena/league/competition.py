"""A league that lives in one results folder. Bots may come and go, and be ruled on, as it plays."""

import os
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Literal

import trio

from arena.bots.find import is_shipped
from arena.host.nurseries import first_error
from arena.inputs.errors import InputError
from arena.inputs.paths import RESULTS_FILE
from arena.league.cuts import make_cut, stage_news
from arena.league.disqualifications import barred_names, publish_rulings
from arena.league.files.record import Row
from arena.league.games import GameRunner
from arena.league.participants import eligible, warn_of_entries, without_others
from arena.league.plan import Plan, relative_path
from arena.league.spec import Entry, LeagueSpec
from arena.league.time_estimate import too_long
from arena.matches.match import BotId
from arena.store import events
from arena.store.events import LeagueEvent, RulingMade
from arena.store.parameters import add_parameters
from arena.store.past_games import versions_played
from arena.store.reader import StoredEntry
from arena.store.rulings import Ruling, make_ruling
from arena.store.writer import ResultsWriter
from arena.workers.pool import Pool

POLL_SECONDS = 0.2
"""How often a run looks for rulings that another process has made."""
RETRY_SECONDS = 60
"""How often a run with no end tries again the games that the host left unplayed."""


class Competition:
    """Open one, and `run` it on a pool. The other methods may be called before or during that."""

    def __init__(
        self,
        folder: Path,
        league: LeagueSpec,
        listener: Callable[[LeagueEvent], None],
        stack: ExitStack,
    ) -> None:
        self.folder, self.league, self._listener, self._stack = folder, league, listener, stack
        self._writer: ResultsWriter | None = None
        self._unstored: list[LeagueEvent] | None = []
        """The events so far, until the folder is known to be this league's own."""
        self._tried: set[Entry] = set()
        self._admitted: dict[str, tuple[Entry, BotId]] = {}
        self._refused: dict[str, str] = {}
        self._held: set[BotId] = set()
        """The bots that the pool has been given, and has not been told to release."""
        self._ruling = self._event = 0
        """The numbers of the latest ruling and event when the plan was last made."""
        self._outdated = self._admitting = False
        self._plan: Plan | None = None
        self._stored = trio.lowlevel.ParkingLot()
        self.activity: Literal["admitting", "playing", "stalled", "done"] = "admitting"
        """What its run is doing: admitting its first bots, or later playing or waiting."""

    @staticmethod
    @contextmanager
    def open(
        folder: Path, league: LeagueSpec, listener: Callable[[LeagueEvent], None] = lambda _: None
    ) -> Iterator["Competition"]:
        """Take hold of the results in `folder`. New ones are made once there is a league to play.

        `listener` is called with each event as it happens.
        """
        with ExitStack() as stack:
            competition = Competition(folder, league, listener, stack)
            if os.path.isfile(folder) or os.path.exists(folder / RESULTS_FILE):  # noqa: PTH110, PTH113
                competition._open_results()
            yield competition

    def enter(self, entry: Entry) -> None:
        """Add a bot, or replace the one of this name, which plays on until this one is admitted."""
        others = [e for e in self.league.entries if e.name.casefold() != entry.name.casefold()]
        self.league = self.league._replace(entries=tuple(sorted([*others, entry])))
        self._tried.discard(entry)

    def withdraw(self, name: str) -> None:
        """Take a bot out. Its games are kept, but stop counting."""
        entries = tuple(e for e in self.league.entries if e.name.casefold() != name.casefold())
        if entries != self.league.entries:
            self.league, self._outdated = self.league._replace(entries=entries), True
            self._admitted = {
                n: a for n, a in self._admitted.items() if n.casefold() != name.casefold()
            }
            self.emit(events.BotWithdrawn(name))

    def rule(self, ruling: Ruling) -> RulingMade:
        """Raises `InputError` if the ruling cannot be made."""
        made = make_ruling(self._open_results(), ruling)
        self._stored.unpark_all()
        return made

    def follow_record(self, rulings: tuple[Row, ...]) -> None:
        """Take up the league's disqualifications and reinstatements as they are now."""
        before, self.league = self._barred(), self.league._replace(rulings=rulings)
        self._outdated |= self._barred() != before

    def emit(self, event: LeagueEvent) -> None:
        """Store an event, and tell the listener."""
        if self._unstored is not None:
            self._unstored.append(event)
        else:
            with (writer := self._open_results()).transaction():
                writer.add_event(event)
            self._stored.unpark_all()
        self._listener(event)

    async def events(self, after: int = 0) -> AsyncIterator[tuple[int, LeagueEvent]]:
        """Each stored event after the one with this number, and then each new one, with no end."""
        while True:
            found = self._writer.results.events(after) if self._writer else []
            for after, event in found:
                yield after, event
            if not found:
                await self._stored.park()

    async def run(self, pool: Pool, *, until_done: bool = True) -> int:
        """Play the games that are missing, and return how many the host left unplayed.

        Raises `InputError` if at first too few bots are admitted. Unless it is to run only
        `until_done`, it waits for more bots instead, tries unplayed games again after a while, and
        follows changes until it is cancelled.
        """
        if not until_done:
            with (writer := self._open_results()).transaction():
                writer.add_indexes()
        warn_of_entries(self.league, self._barred(), self.emit)
        while untried := self._untried():  # More may be entered while the first are built.
            await self._admit(pool, untried, late=False)
        if self._writer is None:  # A league that cannot be played leaves no folder behind.
            self._field(lambda _: None)
        with first_error():
            async with trio.open_nursery() as nursery:
                runner: GameRunner = GameRunner(
                    pool, self._open_results(), nursery, self.emit, lambda: self._follow(runner)
                )
                if until_done:
                    self._begin(runner, max(1, pool.dispatcher.capacity))
                else:
                    self._outdated = True
                    nursery.start_soon(self._retry_unplayed, runner)
                while True:
                    self._follow(runner)
                    if not self._admitting:
                        self._release(pool, {bot for _, bot in self._admitted.values()})
                        if untried := self._untried():
                            self._admitting = True
                            nursery.start_soon(partial(self._admit, pool, untried, late=True))
                        elif not runner.busy and not runner.unplayed and self._cut():
                            continue
                        elif until_done and not runner.busy:
                            break
                    playing = runner.busy or runner.unplayed or self._admitting
                    self.activity = "playing" if playing else "done" if self._plan else "stalled"
                    with trio.move_on_after(POLL_SECONDS):
                        await runner.next_idle()
        return runner.unplayed

    def release_all(self, pool: Pool) -> None:
        """Tell a pool that outlives this competition that none of its bots is needed any more."""
        self._release(pool, set())

    async def _retry_unplayed(self, runner: GameRunner) -> None:
        while True:
            await trio.sleep(RETRY_SECONDS)
            self._outdated |= runner.unplayed > 0

    def _open_results(self) -> ResultsWriter:
        if self._writer is None:
            self._writer = self._stack.enter_context(ResultsWriter.open(self.folder))
            self._event = self._writer.results.last_event()
        return self._writer

    def _barred(self) -> set[str]:
        return barred_names(self.league.rulings, self._writer.results if self._writer else None)

    def _untried(self) -> list[Entry]:
        return [
            entry for entry in eligible(self.league, self._barred()) if entry not in self._tried
        ]

    async def _admit(self, pool: Pool, entries: Sequence[Entry], *, late: bool) -> None:
        def proven() -> set[str]:
            writer = self._writer
            return versions_played(writer.results, self.league.conditions) if writer else set()

        self._tried.update(entries)
        self.emit(events.AdmissionStarted([entry.name for entry in entries]))
        bots, refusals = await pool.admit({entry.name: entry.bot for entry in entries}, proven)
        self._held.update(bots.values())
        for entry in entries:
            if entry not in (*self.league.entries, self.league.fill):
                continue  # It has been withdrawn or replaced meanwhile.
            self._admitted.pop(name := entry.name, None)
            self._refused.pop(name, None)
            if name in bots:
                self._admitted[name] = entry, bots[name]
                self.emit(events.BotAdmitted(name, bots[name].version, late))
            else:
                self._refused[name] = refusals[name].reason
                self.emit(events.BotRefused(name, refusals[name].reason))
        self._outdated, self._admitting = True, False

    def _release(self, pool: Pool, keep: set[BotId]) -> None:
        for bot in self._held - keep:
            self._held.remove(bot)
            pool.release(bot)

    def _field(self, emit: Callable[[LeagueEvent], None]) -> LeagueSpec:
        """The league with the entries that can play now. Raises `InputError` if too few can."""
        names = [e.name for e in eligible(self.league, self._barred()) if e.name in self._admitted]
        playing = (self._admitted[e.name][0] for e in self.league.entries if e.name in names)
        return without_others(self.league._replace(entries=tuple(playing)), names, emit)

    def _begin(self, runner: GameRunner, capacity: int) -> None:
        with self._open_results().transaction():
            self._hear_rulings()
            plan = self._plan = self._adopt(self._field(self.emit))
            if not plan.played and (warning := too_long(plan.league, plan.schedule, capacity)):
                self.emit(warning)
            runner.follow(plan)

    def _follow(self, runner: GameRunner) -> None:
        """Make a new plan, if the entries have changed or a ruling has been made."""
        writer = self._open_results()
        if self._outdated or writer.results.last_ruling() != self._ruling:
            with writer.transaction():
                self._hear_rulings()
                try:
                    self._plan = self._adopt(self._field(self.emit))
                except InputError:
                    self._plan = None
                    self._drop_withdrawn()
                    self.emit(events.Stalled())
                runner.follow(self._plan)

    def _cut(self) -> bool:
        """Close the open stage, all of whose games are played, unless it is the last."""
        if self._plan is not None:
            self._outdated = make_cut(self._plan, self._open_results(), self.emit)
        return self._outdated

    def _drop_withdrawn(self) -> None:
        """Take withdrawn bots out of the standings, when no plan can be made that would do so."""
        writer, entered = self._open_results(), {entry.name for entry in self.league.entries}
        for bot in writer.results.sources().keys() - entered - {*writer.results.summary().unranked}:
            writer.remove_bot(bot)

    def _hear_rulings(self) -> None:
        publish_rulings(self.league.rulings, self._open_results())
        results = self._open_results().results
        for _, event in results.events(self._event, RulingMade):
            self._listener(event)
        self._ruling, self._event = results.last_ruling(), results.last_event()
        self._outdated = False

    def _adopt(self, field: LeagueSpec) -> Plan:
        """Plan the games of this field, and make the results follow that plan."""
        writer, league = self._open_results(), self.league
        plan = Plan(field, {name: bot for name, (_, bot) in self._admitted.items()}, writer.results)
        entered = {entry.name for entry in eligible(league, self._barred())}
        refused = {name: self._refused[name] for name in sorted(entered & self._refused.keys())}
        refused |= dict.fromkeys(league.passed_over, "It is not a folder, a zip or a tar.gz.")
        writer.set_league(
            plan.summary(refused),
            relative_path(league.file, self.folder),
            plan.secret if league.seed is None else None,
            self._stored_entries(field, plan),
        )
        add_parameters(writer, {bot.version: e.parameters for e, bot in self._admitted.values()})
        plan.renumber(writer)
        for event in self._unstored or ():
            writer.add_event(event)
        self._unstored = None
        for event in (*plan.set_aside, *stage_news(field, plan)):
            self.emit(event)
        self.emit(events.Scheduled(plan.total, plan.played, plan.schedule.excess))
        return plan

    def _stored_entries(self, field: LeagueSpec, plan: Plan) -> Iterator[StoredEntry]:
        entries = {entry.name: entry for entry in (*self.league.entries, *field.entries)}
        if (fill := plan.league.fill) is not None:
            entries |= {name: fill for name in plan.unranked if name in plan.bots}
        for name, (_, source, owner, *_) in entries.items():
            path = source.name if is_shipped(source) else relative_path(source, self.folder)
            yield StoredEntry(
                name, plan.bots[name].version if name in plan.bots else "", owner, path
            )
