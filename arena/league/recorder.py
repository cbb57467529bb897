"""Writes a league's results. Each game is one transaction, so a stopped run loses none."""

import fcntl
import hashlib
import json
import os
import secrets
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from arena.bots.freeze import RESULTS_FILE
from arena.bots.program import Program
from arena.inputs.errors import InputError, Place, quoted
from arena.league.deals import SECRET_BYTES, Fixture
from arena.league.replay import Replay
from arena.league.results import Results, Season
from arena.league.schema import connect
from arena.referee.match import Record, forfeits
from powergrid import RULES_VERSION


class Recorder:
    def __init__(self, database: sqlite3.Connection, folder: Path) -> None:
        self._database = database
        self._folder = folder

    @staticmethod
    @contextmanager
    def open(folder: Path) -> Iterator["Recorder"]:
        """Make or reopen the results in `folder`, which no other run may then write to."""
        with ExitStack() as stack:
            try:
                folder.mkdir(parents=True, exist_ok=True)
                lock = os.open(folder, os.O_RDONLY)
                stack.callback(os.close, lock)
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                database = stack.enter_context(closing(connect(folder / RESULTS_FILE, write=True)))
                database.execute("PRAGMA journal_mode = WAL")  # readers never hold up a run
            except BlockingIOError:
                cause = "another run is writing to this folder"
                raise InputError(cause, "Let it end, or use --out.", Place(folder)) from None
            except (OSError, sqlite3.Error) as error:
                cause = f"cannot keep results here ({getattr(error, 'strerror', error)})"
                raise InputError(
                    cause, "Choose another folder with --out.", Place(folder)
                ) from None
            try:
                yield Recorder(database, folder)
            finally:
                # Back to one plain file, which opens even from a read-only folder.
                with suppress(sqlite3.Error):
                    database.execute("PRAGMA busy_timeout = 0")
                    database.execute("PRAGMA journal_mode = DELETE")

    @staticmethod
    def check(folder: Path) -> None:
        """Refuse what is already at `folder` if it cannot be used, and create nothing."""
        if folder.is_file() or (folder / RESULTS_FILE).exists():
            with Recorder.open(folder):
                pass

    def secret(self) -> bytes:
        """This folder's own secret, from which deals follow unless the league has a seed."""
        with self._database as database:
            fresh = json.dumps(secrets.token_hex(SECRET_BYTES))
            database.execute("INSERT OR IGNORE INTO league VALUES ('secret', ?)", (fresh,))
            (stored,) = database.execute("SELECT value FROM league WHERE key = 'secret'").fetchone()
        return bytes.fromhex(json.loads(stored))

    def begin(self, season: Season, scheduled: Iterable[Fixture]) -> tuple[int, int]:
        """Make the stored games that are in this schedule the ones that count.

        Returns how many count, and how many do not. None is deleted.
        """
        with self._database as database:
            if database.execute("UPDATE games SET number = NULL").rowcount:
                database.executemany(
                    "UPDATE games SET number = ? WHERE id = ?",
                    ((fixture.number, fixture.game) for fixture in scheduled),
                )
            counted, stored = database.execute(
                "SELECT count(number), count() FROM games"
            ).fetchone()
            earlier = Results(database, self._folder).season().name
            if stored and not counted and earlier != season.name:
                cause = f"this folder holds another league, {quoted(earlier)}"
                raise InputError(cause, "Choose another folder with --out.", Place(self._folder))
            described = json.dumps(season._asdict())
            database.execute("INSERT OR REPLACE INTO league VALUES ('season', ?)", (described,))
        return counted, stored - counted

    def changed_bots(self, programs: Mapping[str, Program]) -> list[str]:
        """The bots that have stored games under a version other than this one."""
        stored = self._database.execute("SELECT DISTINCT bot, version FROM seats")
        return sorted({bot for bot, v in stored if bot in programs and programs[bot].version != v})

    def has(self, game: str) -> bool:
        return bool(self._database.execute("SELECT 1 FROM games WHERE id = ?", (game,)).fetchone())

    def add(self, fixture: Fixture, record: Record) -> None:
        match, result = fixture.match, record.result
        map_json = json.dumps(match.setup.map.to_dict())
        map_hash = hashlib.sha256(map_json.encode()).hexdigest()[:16]
        with self._database:
            self._database.execute("INSERT OR IGNORE INTO maps VALUES (?, ?)", (map_hash, map_json))
            self._insert(
                "games",
                id=match.id,
                number=fixture.number,
                deal=fixture.deal,
                map=fixture.map,
                map_hash=map_hash,
                players=len(match.programs),
                rounds=record.rounds,
                at_round_limit=result.at_round_limit,
                conditions=json.dumps(match.conditions._asdict()),
                rules_version=RULES_VERSION,
            )
            self._insert("replays", game=match.id, packed=Replay(match.setup, record.moves).pack())
            for seat, program in enumerate(match.programs):
                self._insert(
                    "seats",
                    game=match.id,
                    seat=seat,
                    start=match.setup.order.index(seat) + 1,
                    bot=program.name,
                    version=program.version,
                    rank=result.ranks[seat],
                    forfeit=seat in forfeits(record.faults),
                    powered=result.powered[seat],
                    money=result.money[seat],
                    cities=result.cities[seat],
                    **record.timings[seat]._asdict(),
                )
            for fault in record.faults:
                self._insert("faults", game=match.id, **fault._asdict())

    def _insert(self, table: str, **row: object) -> None:
        columns, marks = ", ".join(row), ", ".join("?" * len(row))
        self._database.execute(
            f"INSERT INTO {table} ({columns}) VALUES ({marks})", (*row.values(),)
        )
