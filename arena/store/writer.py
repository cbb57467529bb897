"""Writes a league's results. Each game is one transaction, so a stopped run loses none."""

import fcntl
import json
import os
import secrets
import sqlite3
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any

import trio

from arena.bots.program import Program
from arena.inputs.errors import InputError, Location, quoted
from arena.inputs.paths import RESULTS_FILE
from arena.league.unresponsive import SeatResult
from arena.matches.conditions import Conditions
from arena.matches.deals import SECRET_BYTES, ScheduledGame
from arena.matches.identity import stored_conditions
from arena.matches.match import Cause, MatchResult, forfeits
from arena.matches.replay import Replay
from arena.store import row_counts
from arena.store.damage import refuse_damaged
from arena.store.errors import explaining
from arena.store.reader import LeagueSummary, Results
from arena.store.schema import connect
from arena.store.stored_values import checksum
from powergrid._editions import RULES_VERSIONS

LOG_BYTES_A_BOT = 32 << 20
"""Compressed, over all its games in one folder."""


@contextmanager
def writing(folder: Path) -> Iterator[sqlite3.Connection]:
    """Make or reopen the results in `folder`, which nothing else may then write to.

    Damaged results are refused, as whatever was added would be lost when a copy is restored.
    """
    file = folder / RESULTS_FILE
    with ExitStack() as stack:
        with explaining(file, opening=True):
            folder.mkdir(parents=True, exist_ok=True)
            lock = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, lock)
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                cause = "another run is writing to this folder"
                raise InputError(cause, "Let it end, or use --out.", Location(folder)) from None
            database = stack.enter_context(closing(connect(file, write=True)))
            refuse_damaged(database, file)
            database.execute("PRAGMA journal_mode = WAL")  # readers never hold up a run
            stack.callback(_leave_wal_mode, database)
            row_counts.start_counting(database)
        yield database


def _leave_wal_mode(database: sqlite3.Connection) -> None:
    """Go back to one plain file, unless a reader has it open at this very moment."""
    with suppress(sqlite3.Error):
        database.execute("PRAGMA busy_timeout = 0")
        database.execute("PRAGMA journal_mode = DELETE")


class ResultsWriter:
    def __init__(self, database: sqlite3.Connection, folder: Path) -> None:
        self._database = database
        self.results = Results(database, folder)
        query = (
            "SELECT bot, total(length(packed)) FROM logs JOIN seats USING (game, seat) GROUP BY 1"
        )
        self._log_bytes = Counter(dict(database.execute(query)))

    def secret(self) -> bytes:
        """This folder's own secret, which is made if it has none."""
        secret = self.results.secret() or secrets.token_bytes(SECRET_BYTES)
        with self._database:
            self._set("secret", secret.hex())
            self._set("secret_checksum", checksum(secret.hex()))
        return secret

    async def begin(
        self,
        summary: LeagueSummary,
        scheduled: Iterable[ScheduledGame],
        settings: Mapping[str, Any],
    ) -> tuple[int, int]:
        """Make the stored games among these the ones that count, and store `settings`.

        Returns how many count, and how many do not. None is deleted.
        """
        with self._database as database:
            reset = database.execute("UPDATE games SET number = NULL WHERE annulled IS NULL")
            stored, counted = reset.rowcount, 0
            for fixture in scheduled:
                query = "UPDATE games SET number = ? WHERE id = ?"
                counted += database.execute(query, (fixture.number, fixture.game)).rowcount
                await trio.lowlevel.checkpoint()
            if stored and not counted:
                self._refuse_another_league(summary.name, settings["file"])
            database.execute("UPDATE voids SET given_up = 0")
            for key, value in {"season": summary._asdict(), "reached": 0, **settings}.items():
                self._set(key, value)
            row_counts.accept_missing_games(database)
            row_counts.count_set_aside(database)
        return counted, stored - counted

    def changes(self, programs: Mapping[str, Program], conditions: Conditions) -> Counter[str]:
        """How many stored games do not count, by the first thing known to set each apart."""
        query = """SELECT conditions, json_group_object(bot, version) FROM games
            JOIN seats ON game = id WHERE number IS NULL AND annulled IS NULL GROUP BY id"""
        games = Counter[str]()
        for stored, seats in self._database.execute(query):
            then = Conditions(**json.loads(stored))._asdict()
            settings = sorted(key for key in then if then[key] != getattr(conditions, key))
            seated = sorted(json.loads(seats).items())
            causes = chain(
                [f"other settings of {', '.join(settings)}"] if settings else [],
                (f"the absent {bot}" for bot, _ in seated if bot not in programs),
                (f"other versions of {bot}" for bot, v in seated if programs[bot].version != v),
            )
            games[next(causes, "maps, rules, tables or deals that the league no longer has")] += 1
        return games

    def versions_played(self, conditions: Conditions) -> set[str]:
        """Those that have finished a game under these conditions."""
        query = """SELECT DISTINCT version FROM games CROSS JOIN seats ON game = id
            WHERE conditions = ? AND NOT forfeit"""
        found = self._database.execute(query, (json.dumps(stored_conditions(conditions)),))
        return {version for (version,) in found}

    def seat_results(self, game: str | None = None) -> Iterator[SeatResult]:
        """Of this game, or else of all that count, in the order in which they ended."""
        which, values = ("id = ?", [game]) if game else ("number IS NOT NULL", [])
        query = f"""
            SELECT bot, max(CASE WHEN faults.forfeit THEN cause END),
                decisions - total(decision > 0)
            FROM games JOIN seats ON seats.game = id LEFT JOIN faults USING (game, seat)
            WHERE {which} GROUP BY games.rowid, seat ORDER BY games.rowid
        """
        for bot, cause, moves in self._database.execute(query, values):
            yield SeatResult(bot, cause and Cause(cause), moves)

    def add_void(self, game: str, reason: object, *, given_up: bool = False) -> None:
        with self._database:
            self._insert("voids", game=game, reason=str(reason), given_up=given_up)

    def add(self, fixture: ScheduledGame, record: MatchResult, worker: str | None = None) -> None:
        match, result = fixture.match, record.result
        map_json = json.dumps(match.setup.map.to_dict())
        map_hash = checksum(map_json)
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
                conditions=json.dumps(stored_conditions(match.conditions)),
                enforcement=json.dumps(record.enforcement._asdict()),
                rules_version=RULES_VERSIONS[match.setup.map.rules],
                worker=worker,
            )
            replay = Replay(match.setup, record.moves, record.notes)
            self._insert("replays", game=match.id, packed=replay.pack())
            for seat, program in enumerate(match.programs):
                self._insert(
                    "seats",
                    game=match.id,
                    seat=seat,
                    start=match.setup.order.index(seat) + 1,
                    bot=program.name,
                    version=program.version,
                    seed=match.seeds[seat],
                    rank=result.ranks[seat],
                    forfeit=seat in forfeits(record.faults),
                    powered=result.powered[seat],
                    money=result.money[seat],
                    cities=result.cities[seat],
                    **record.timings[seat]._asdict(),
                )
                if record.logs[seat]:
                    packed = self._pack_log(program.name, record.logs[seat])
                    self._insert("logs", game=match.id, seat=seat, packed=packed)
            for fault in record.faults:
                self._insert("faults", game=match.id, **fault._asdict())

    def _refuse_another_league(self, name: str, file: str) -> None:
        folder, earlier = self.results.folder, self.results.summary().name
        its_file = self.results.setting("file") or file
        if earlier != name or (its_file != file and (folder / its_file).exists()):
            origin = os.path.normpath(folder / its_file)
            cause = f"this folder holds another league, {quoted(earlier)} from {origin}"
            raise InputError(cause, "Choose another folder with --out.", Location(folder))

    def _pack_log(self, bot: str, log: str) -> bytes | None:
        packed = zlib.compress(log.encode())
        if self._log_bytes[bot] + len(packed) > LOG_BYTES_A_BOT:
            return None
        self._log_bytes[bot] += len(packed)
        return packed

    def _set(self, key: str, value: object) -> None:
        query = "INSERT OR REPLACE INTO league VALUES (?, ?)"
        self._database.execute(query, (key, json.dumps(value)))

    def _insert(self, table: str, **row: object) -> None:
        columns, marks = ", ".join(row), ", ".join("?" * len(row))
        self._database.execute(
            f"INSERT INTO {table} ({columns}) VALUES ({marks})", (*row.values(),)
        )
