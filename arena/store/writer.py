"""Writes a league's results. Each game is one transaction, so a stopped run loses none."""

import fcntl
import json
import os
import sqlite3
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path

from arena.inputs.errors import InputError, Location
from arena.inputs.paths import RESULTS_FILE
from arena.matches.deals import Deal, ScheduledGame
from arena.matches.identity import stored_conditions
from arena.matches.match import MatchResult, forfeits
from arena.matches.replay import Replay
from arena.schedule import Schedule
from arena.store import row_counts
from arena.store.damage import refuse_damaged
from arena.store.deals import write_deals, write_revision
from arena.store.errors import explaining
from arena.store.events import LeagueEvent
from arena.store.migration import migrate
from arena.store.reader import LeagueSummary, Results, StoredEntry
from arena.store.schema import FORMAT, connect, format_of
from arena.store.stored_values import checksum
from powergrid._editions import RULES_VERSIONS

LOG_BYTES_A_BOT = 32 << 20
"""The most that one bot's compressed logs may take in one folder."""


class ResultsWriter:
    """Each method that writes must be called inside a `transaction`."""

    def __init__(self, database: sqlite3.Connection, folder: Path, *, beside_run: bool) -> None:
        self.database, self.results = database, Results(database, folder)
        self.beside_run = beside_run
        """Whether a run in another process holds the folder, and so will follow a ruling."""
        self._counting = False
        database.isolation_level = None  # so that only `transaction` begins one

    @staticmethod
    @contextmanager
    def open(folder: Path, *, to_rule: bool = False) -> Iterator["ResultsWriter"]:
        """Make or reopen the results in `folder`. Beside one run, others may only make rulings.

        Damaged results are refused, as whatever was added would be lost when a copy is restored.
        """
        file = folder / RESULTS_FILE
        with ExitStack() as stack:
            with explaining(file, opening=True):
                folder.mkdir(parents=True, exist_ok=True)
                stack.callback(os.close, lock := os.open(folder, os.O_RDONLY))
                alone = _try_lock(lock, fcntl.LOCK_SH if to_rule else fcntl.LOCK_EX)
                busy = "another run is writing to this folder"
                if not alone and not to_rule:
                    fix = "Let that run or server end, or use --out."
                    raise InputError(busy, fix, Location(folder))
                database = stack.enter_context(closing(connect(file, write=True)))
                if alone:
                    refuse_damaged(database, file)
                elif format_of(database) < FORMAT:  # That run may be one of an earlier release.
                    fix = "Wait until it plays games, or stop it if it is an earlier release."
                    raise InputError(f"{busy}, in its earlier format", fix, Location(folder))
                if not to_rule:
                    database.execute("PRAGMA journal_mode = WAL")  # readers never hold up a run
                    stack.callback(_leave_wal_mode, database)
            yield ResultsWriter(database, folder, beside_run=not alone)

    @contextmanager
    def transaction(self, *, durable: bool = True) -> Iterator[None]:
        """Store all that the block writes, or nothing. A nested block is part of the outer one.

        The first one migrates results of an earlier format. Unless it is `durable`, a power cut may
        undo it, which spares a wait for the disk.
        """
        database = self.database
        if database.in_transaction:
            yield
            return
        database.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
        with database:
            database.execute("BEGIN IMMEDIATE")
            if not self._counting:
                if format_of(database) < FORMAT:
                    migrate(database, self.results.setting)
                row_counts.start_counting(database)
            yield
        self._counting = True

    def set_league(
        self,
        summary: LeagueSummary,
        file: str,
        secret: bytes | None,
        entries: Iterable[StoredEntry],
    ) -> None:
        """Store the league as it is now, with its file's path and the folder's own secret."""
        settings: dict[str, object] = {"season": summary._asdict(), "file": file}
        if secret is not None:
            settings |= {"secret": secret.hex(), "secret_checksum": checksum(secret.hex())}
        rows = [(key, json.dumps(value)) for key, value in settings.items()]
        self.database.executemany("INSERT OR REPLACE INTO league VALUES (?, ?)", rows)
        self.database.execute("UPDATE entries SET current = 0 WHERE current")
        self.database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?, ?)", entries)
        self.database.execute("UPDATE voids SET given_up = 0 WHERE given_up")

    def renumber(
        self,
        games: Iterable[tuple[int | None, str]],
        deals: Iterable[tuple[int | None, int]] = (),
        dealt_again: Iterable[Deal] = (),
    ) -> None:
        """Give numbers to games by id, and to deals by key. A game with none does not count."""
        self.database.execute("PRAGMA cache_size = -64000")  # in KiB, so that no page is read twice
        self.database.executemany("UPDATE games SET number = ? WHERE id = ?", games)
        self.database.executemany("UPDATE deals SET number = ? WHERE key = ?", deals)
        write_deals(self.database, dealt_again)
        row_counts.accept_missing_games(self.database)
        row_counts.count_set_aside(self.database)
        self.database.execute("PRAGMA cache_size = -2000")

    def remove_bot(self, bot: str) -> None:
        self.database.execute("UPDATE entries SET current = 0 WHERE bot = ?", (bot,))
        set_aside_games_of(self.database, bot)
        row_counts.count_set_aside(self.database)

    def add_deals(self, schedule: Schedule, deals: Sequence[Deal], *, last: bool) -> None:
        """Store the schedule's next deals, which may be its `last`."""
        known = self.database.execute("SELECT 1 FROM revisions WHERE id = ?", (schedule.revision,))
        if not known.fetchone() or last:
            write_revision(self.database, schedule, finished=last)
        write_deals(self.database, deals)

    def add_indexes(self) -> None:
        """Make it quick to find the games of one bot or one deal, as a server's pages do."""
        for table, column in (("seats", "bot"), ("games", "deal"), ("deals", "deal")):
            index = f"{table}_by_{column}"
            self.database.execute(f"CREATE INDEX IF NOT EXISTS {index} ON {table} ({column})")

    def add_event(self, event: LeagueEvent) -> None:
        self.database.execute("INSERT INTO events (kind, data) VALUES (?, ?)", event.to_row())

    def add_void(self, game: str, reason: str, *, given_up: bool = False) -> None:
        self._insert("voids", game=game, reason=reason, given_up=given_up)

    def add_game(self, game: ScheduledGame, played: MatchResult, worker: str | None = None) -> None:
        match, result = game.match, played.result
        map_json = json.dumps(match.setup.map.to_dict())
        map_hash = checksum(map_json)
        self.database.execute("INSERT OR IGNORE INTO maps VALUES (?, ?)", (map_hash, map_json))
        self._insert(
            "games",
            id=game.id,
            number=game.number,
            deal=game.deal,
            map=game.map,
            map_hash=map_hash,
            players=len(match.bots),
            rounds=played.rounds,
            at_round_limit=result.at_round_limit,
            conditions=json.dumps(stored_conditions(match.conditions)),
            enforcement=json.dumps(played.enforcement._asdict()),
            rules_version=RULES_VERSIONS[match.setup.map.rules],
            worker=worker,
        )
        replay = Replay(match.setup, played.moves, played.notes)
        self._insert("replays", game=game.id, packed=replay.pack())
        for seat, bot in enumerate(match.bots):
            self._insert(
                "seats",
                game=game.id,
                seat=seat,
                start=match.setup.order.index(seat) + 1,
                bot=bot.name,
                version=bot.version,
                seed=match.seeds[seat],
                rank=result.ranks[seat],
                forfeit=seat in forfeits(played.faults),
                powered=result.powered[seat],
                money=result.money[seat],
                cities=result.cities[seat],
                **played.timings[seat]._asdict(),
            )
            if played.logs[seat]:
                packed = self._pack_log(bot.name, played.logs[seat])
                self._insert("logs", game=game.id, seat=seat, packed=packed)
        for fault in played.faults:
            self._insert("faults", game=game.id, **fault._asdict())

    @cached_property
    def _log_bytes(self) -> Counter[str]:
        query = (
            "SELECT bot, total(length(packed)) FROM logs JOIN seats USING (game, seat) GROUP BY 1"
        )
        return Counter(dict(self.database.execute(query)))

    def _pack_log(self, bot: str, log: str) -> bytes | None:
        packed = zlib.compress(log.encode())
        if self._log_bytes[bot] + len(packed) > LOG_BYTES_A_BOT:
            return None
        self._log_bytes[bot] += len(packed)
        return packed

    def _insert(self, table: str, **row: object) -> None:
        columns, marks = ", ".join(row), ", ".join("?" * len(row))
        self.database.execute(f"INSERT INTO {table} ({columns}) VALUES ({marks})", (*row.values(),))


def set_aside_games_of(database: sqlite3.Connection, bot: str) -> list[str]:
    """Take a bot's games out of the standings, and return their ids."""
    database.create_function("casefold", 1, str.casefold)
    query = """SELECT DISTINCT id FROM games CROSS JOIN seats ON game = id
        WHERE +number IS NOT NULL AND casefold(bot) = casefold(?)"""
    games = database.execute(query, (bot,)).fetchall()
    database.executemany("UPDATE games SET number = NULL WHERE id = ?", games)
    return [game for (game,) in games]


def _try_lock(descriptor: int, kind: int) -> bool:
    with suppress(BlockingIOError):
        fcntl.flock(descriptor, kind | fcntl.LOCK_NB)
        return True
    return False


def _leave_wal_mode(database: sqlite3.Connection) -> None:
    """Go back to one plain file, unless a reader has it open at this very moment."""
    with suppress(sqlite3.Error):
        database.execute("PRAGMA busy_timeout = 0")
        database.execute("PRAGMA journal_mode = DELETE")
