"""Reads a league's results, during its run or after it."""

import json
import sqlite3
import zlib
from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from arena.inputs.errors import InputError, Location, quoted
from arena.inputs.paths import LADDER, RESULTS_FILE
from arena.matches.conditions import Conditions
from arena.matches.deals import Deal
from arena.matches.match import Cause, Fault
from arena.matches.replay import Replay, ReplayError
from arena.schedule import Revision
from arena.store.damage import damage_in_game, damaged_setting, refuse_damaged
from arena.store.deals import read_history
from arena.store.errors import Problem, explaining
from arena.store.events import LeagueEvent
from arena.store.migration import provide_table
from arena.store.read_only import open_to_read
from arena.store.stored_values import COLUMNS, SETTINGS, checksum, obeys


class StageSummary(NamedTuple):
    """One stage of a league. Its games follow those of the stage before in the schedule."""

    name: str
    top: int | None
    pooled: bool
    games: int
    bots: Sequence[str] = ()
    """Its bots, if it has been reached. Once its cut is made, they are in that cut's order."""
    promoted: Sequence[str] = ()


class LeagueSummary(NamedTuple):
    """The league as it was last run."""

    name: str
    games: int
    """How many games are scheduled."""
    not_admitted: dict[str, str]
    """Why each bot was refused, by its name."""
    pin: tuple[str, float] | None = None
    """A bot, and the Elo that it is to have."""
    unranked: tuple[str, ...] = ()
    """The bots that only fill empty seats, or have left: after a cut, or as a ladder's versions."""
    stages: tuple[StageSummary, ...] = ()
    placing: int = 0
    """On a ladder, how many games a version needs for a rating that is not provisional."""

    def last_games(self) -> list[int]:
        """The number of each stage's last game."""
        return list(accumulate(stage.games for stage in self.stages))


class StoredEntry(NamedTuple):
    bot: str
    version: str
    """Its version, or nothing if that is not known."""
    owner: str | None
    source: str
    """A shipped bot's name, or a path from the results folder that starts with `./`."""
    current: bool = True


class Row(NamedTuple):
    """One seat of one game. These are the columns of an export, in order."""

    game: str
    deal: str
    map: str
    players: int
    seat: int
    start: int
    bot: str
    version: str
    rank: int
    forfeit: int
    faults: int
    powered: int
    money: int
    cities: int
    rounds: int
    at_round_limit: int
    unranked: int = 0
    pinned_elo: float | None = None
    stage: str = ""


class FaultCount(NamedTuple):
    """A bot's faults of one cause, with the game and the detail of the first of them."""

    bot: str
    cause: str
    faults: int
    game: str
    detail: str


class StoredGame(NamedTuple):
    rows: list[Row]
    """Its rows, by seat."""
    faults: list[Fault]
    seeds: tuple[int, ...]
    replay: Replay
    conditions: Conditions
    rules_version: int
    worker: str | None
    """Which worker of a cluster played it."""


_ROWS = """
SELECT id, deal, map, players, seat, start, {bot}, version, rank, forfeit,
    (SELECT count() FROM faults WHERE faults.game = id AND faults.seat = seats.seat),
    powered, money, cities, rounds, at_round_limit, number
FROM games JOIN seats ON seats.game = id
"""
_RETIRED_OR_NOT = """iif(
    bot || '@' || version IN
        (SELECT u.value FROM league, json_each(league.value, '$.unranked') u
        WHERE league.key = 'season'),
    bot || '@' || version, bot)"""


class Results:
    def __init__(self, database: sqlite3.Connection, folder: Path) -> None:
        self.database = database
        self.folder = folder

    @staticmethod
    @contextmanager
    def open(path: Path, *, briefly: bool = False) -> Iterator["Results"]:
        """The results in a folder, or else those of its ladder, as they stand at this moment.

        They are read from a temporary copy, so that no run waits for the reader. One that opens
        them only `briefly`, and prints nothing meanwhile, is spared the time of copying.
        If the block fails and the results prove to be damaged, the error says so instead.
        """
        file = path if path.name == RESULTS_FILE else path / RESULTS_FILE
        with explaining(file, opening=True):
            if not file.exists() and (path / LADDER / RESULTS_FILE).exists():
                file = path / LADDER / RESULTS_FILE
            if not file.is_file():
                raise _no_results(path)
            database = open_to_read(file, copy=not briefly)
        with explaining(file), closing(database):
            try:
                yield Results(database, file.parent)
            except (InputError, ReplayError, OSError):
                raise
            except Exception:
                refuse_damaged(database, file)
                raise

    def setting(self, key: str) -> Any:
        row = self.database.execute("SELECT value FROM league WHERE key = ?", (key,)).fetchone()
        if row and key in SETTINGS and not obeys(SETTINGS[key], row[0]):
            raise Problem.DAMAGED.error(self.folder / RESULTS_FILE, damaged_setting(key))
        return row and json.loads(row[0])

    def secret(self) -> bytes:
        """The secret from which deals follow, unless the league has a seed."""
        return bytes.fromhex(self.setting("secret") or "")

    def query(self, table: str, query: str, *values: object) -> sqlite3.Cursor:
        """Run a query that needs `table`, which results of format 1 may lack."""
        provide_table(self.database, self.setting, table)
        return self.database.execute(query, values)

    def history(self) -> tuple[list[Revision], list[Deal]]:
        provide_table(self.database, self.setting, "deals")
        return read_history(self.database)

    def events(
        self, after: int = 0, kind: type[LeagueEvent] | None = None
    ) -> list[tuple[int, LeagueEvent]]:
        """The stored events with higher numbers than `after`, each with its number."""
        query = "SELECT id, kind, data FROM events WHERE id > ? AND kind = coalesce(?, kind)"
        found = self.query("events", query, after, kind and kind.__name__)
        return [(number, LeagueEvent.from_row(*row)) for number, *row in found]

    def last_event(self) -> int:
        return int(self.query("events", "SELECT max(id) FROM events").fetchone()[0] or 0)

    def last_ruling(self) -> int:
        return int(self.database.execute("SELECT max(id) FROM rulings").fetchone()[0] or 0)

    def numbers(self) -> dict[str, int | None]:
        """The number in the schedule of each stored game that is not annulled, by its id."""
        return dict(self.database.execute("SELECT id, number FROM games WHERE annulled IS NULL"))

    def has(self, game: str) -> bool:
        return bool(self.database.execute("SELECT 1 FROM games WHERE id = ?", (game,)).fetchone())

    def conditions(self, first_game: int = 1) -> Conditions | None:
        """The conditions of the first counted game from this number on. A stage's are all alike."""
        query = "SELECT conditions FROM games WHERE number >= ? ORDER BY number LIMIT 1"
        row = self.database.execute(query, (first_game,)).fetchone()
        return Conditions(**json.loads(row[0])) if row else None

    def conditions_by_stage(self) -> dict[str, Conditions]:
        """The conditions of each stage that has a counted game. A plain league's name is empty."""
        summary, found = self.summary(), {}
        firsts = (1 + last for last in (0, *summary.last_games()))
        for name, first in zip(
            [stage.name for stage in summary.stages] or [""], firsts, strict=False
        ):
            if conditions := self.conditions(first):
                found[name] = conditions
        return found

    def entries(self) -> list[StoredEntry]:
        """Each version of each bot that has been entered, as far as these results know of it."""
        query = "SELECT bot, version, owner, source, current FROM entries ORDER BY rowid"
        rows, rules = self.query("entries", query).fetchall(), COLUMNS["entries"].values()
        if not all(all(map(obeys, rules, row)) for row in rows):
            raise Problem.DAMAGED.error(self.folder / RESULTS_FILE, "an entry cannot be read")
        return list(map(StoredEntry._make, rows))

    def sources(self) -> dict[str, str]:
        """The `StoredEntry.source` of each bot that is entered now."""
        return {entry.bot: entry.source for entry in self.entries() if entry.current}

    def bots(self) -> list[str]:
        """The bots that have played or are entered, but for those that only fill seats."""
        played = {bot for (bot,) in self.database.execute("SELECT DISTINCT bot FROM seats")}
        return sorted((played | self.sources().keys()) - set(self.summary().unranked))

    def disqualified(self) -> set[str]:
        """The case-folded names of the bots that are disqualified now."""
        query = (
            "SELECT bot, kind FROM rulings WHERE kind IN ('disqualify', 'reinstate') ORDER BY id"
        )
        latest = {bot.casefold(): kind for bot, kind in self.database.execute(query)}
        return {bot for bot, kind in latest.items() if kind == "disqualify"}

    def logs(self, game: str) -> dict[int, str | None]:
        """What each seat printed, if anything. A log that was not kept is None."""
        query = "SELECT seat, CAST(packed AS BLOB) FROM logs WHERE game = ?"
        found = self.database.execute(query, (game,))
        try:
            return {
                seat: None if packed is None else zlib.decompress(packed).decode()
                for seat, packed in found
            }
        except (zlib.error, ValueError) as error:
            raise ReplayError(f"its record is damaged (a log cannot be read: {error})") from None

    def summary(self) -> LeagueSummary:
        stored = self.setting("season")
        if stored is None:
            return LeagueSummary(self.folder.name, 0, {})
        for key, value in stored.items():
            stored[key] = tuple(value) if isinstance(value, list) else value
        stored["stages"] = tuple(map(StageSummary._make, stored.get("stages", ())))
        return LeagueSummary(**{key: stored[key] for key in LeagueSummary._fields if key in stored})

    def rated_name(self) -> str:
        """The SQL for a seat's name in the ratings. A ladder's retired version has its own."""
        return _RETIRED_OR_NOT if self.summary().placing else "bot"

    def rows(self, games: Collection[str] | None = None) -> Iterator[Row]:
        """The games that count, or those of these `games`, in the order of the schedule."""
        name, counted = self.rated_name(), "number IS NOT NULL ORDER BY number, seat"
        if games is None:
            return self._rows(name, counted)
        chosen = f"id IN (SELECT value FROM json_each(?)) AND +{counted}"
        return self._rows(name, chosen, json.dumps([*games]))

    def _rows(self, name: str, condition: str, *values: str) -> Iterator[Row]:
        summary = self.summary()
        unranked, query = set(summary.unranked), f"{_ROWS.format(bot=name)} WHERE {condition}"
        pins = dict([summary.pin] if summary.pin else [])
        bot = Row._fields.index("bot")
        stages, ends = [*(stage.name for stage in summary.stages), ""], summary.last_games()
        for *row, number in self.database.execute(query, values):
            stage = stages[bisect_left(ends, number)] if number else ""
            yield Row._make((*row, int(row[bot] in unranked), pins.get(row[bot]), stage))

    def game_columns(self) -> dict[str, str]:
        """The games that count, with a JSON array for each column. A key is not for keeping."""
        return self._columns("games", key="rowid", id="id", deal="deal", map="map", number="number")

    def seat_columns(self) -> dict[str, str]:
        """`game_columns` for the seats, with times in microseconds. Far quicker than `rows`."""
        plain = ("seat", "rank", "start", "forfeit", "decisions")
        timed = ("seconds", "slowest", "bank_left")
        return self._columns(
            "games CROSS JOIN seats ON game = id",
            key="games.rowid",
            bot=self.rated_name(),
            **{name: f"seats.{name}" for name in plain},
            **{name: f"CAST({name} * 1e6 + 0.5 AS INTEGER)" for name in timed},
        )

    def fault_columns(self) -> dict[str, str]:
        """`game_columns` for the faults."""
        return self._columns("faults CROSS JOIN games ON game = id", key="games.rowid", seat="seat")

    def _columns(self, source: str, **columns: str) -> dict[str, str]:
        arrays = ", ".join(f"json_group_array({column})" for column in columns.values())
        # The plus keeps SQLite from the index by number, which is slower than reading straight on.
        found = self.database.execute(f"SELECT {arrays} FROM {source} WHERE +number IS NOT NULL")
        return dict(zip(columns, found.fetchone(), strict=True))

    def fault_counts(self, map_id: str | None, players: int | None) -> list[FaultCount]:
        # Beside min(), SQLite takes the bare columns from the row that has the minimum.
        query = f"""
            SELECT {self.rated_name()}, cause, count(), id, detail, min(number * 100000 + decision)
            FROM faults JOIN seats USING (game, seat) JOIN games ON id = game
            WHERE number IS NOT NULL AND map = coalesce(?, map) AND players = coalesce(?, players)
            GROUP BY 1, cause ORDER BY 1, cause
        """
        return [FaultCount(*row[:-1]) for row in self.database.execute(query, (map_id, players))]

    def game_ids(self) -> list[str]:
        """Every stored game, whether or not it still counts."""
        return [game for (game,) in self.database.execute("SELECT id FROM games ORDER BY number")]

    def find(self, reference: str) -> str:
        """The id of the game with this number in the schedule, or whose id starts like this."""
        wanted = reference.strip().lower()
        query = """SELECT id, annulled IS NULL FROM games WHERE number = ?1 OR instr(id, ?1) = 1
            ORDER BY 2 DESC LIMIT 2"""
        plain = wanted.replace("-", "").isalnum()
        found = self.database.execute(query, (wanted,)).fetchall() if plain else []
        found = [game for game in found if game[1]] or found  # annulled ones only if no other
        games = self.summary().games
        if (
            not found
            and wanted.isascii()
            and wanted[:12].isdigit()
            and 0 < int(wanted[:12]) <= games
        ):
            cause = f"game {wanted} is not played yet, or a ruling has set it aside"
            raise InputError(
                cause, "A game that is set aside still opens by its id.", Location(self.folder)
            )
        if len(found) != 1:
            raise InputError(
                f"{'more than one' if found else 'no'} stored game is called {quoted(reference)}",
                "Give an id from the 'game' column of 'arena export', or a number from 1 to "
                f"{games:,}.",
                Location(self.folder),
            )
        return str(found[0][0])

    def game(self, game: str) -> StoredGame:
        """Raises `ReplayError` if it cannot be read."""
        if damage := damage_in_game(self.database, game):
            raise ReplayError(f"its record is damaged ({damage.what})")
        execute = self.database.execute
        packed, map_bytes, map_hash, conditions, rules_version, worker = execute(
            """SELECT CAST(packed AS BLOB), CAST(json AS BLOB), map_hash, conditions, rules_version,
                worker
            FROM games LEFT JOIN replays ON game = id LEFT JOIN maps ON hash = map_hash
            WHERE id = ?""",
            (game,),
        ).fetchone()
        map_json = (map_bytes or b"").decode(errors="replace")
        if checksum(map_json) != map_hash:
            raise ReplayError("its record is damaged (its map is missing or altered)")
        if packed is None:
            raise ReplayError("its record is damaged (its replay is missing)")
        faults = execute(
            """SELECT seat, decision, cause, detail, forfeit, output, reply FROM faults
            WHERE game = ? ORDER BY decision, seat""",
            (game,),
        )
        seeds = execute("SELECT seed FROM seats WHERE game = ? ORDER BY seat", (game,))
        stored = StoredGame(
            rows=list(self._rows("bot", "id = ? ORDER BY seat", game)),
            faults=[Fault(s, at, Cause(c), d, bool(f), *rest) for s, at, c, d, f, *rest in faults],
            seeds=tuple(seed for (seed,) in seeds),
            replay=Replay.unpack(packed, map_json),
            conditions=Conditions(**json.loads(conditions)),
            rules_version=rules_version,
            worker=worker,
        )
        if len(stored.replay.setup.order) != len(stored.rows):
            raise ReplayError("its record is damaged (its replay has another number of players)")
        return stored


def _no_results(path: Path) -> InputError:
    nearby = (*path.glob(f"*/{RESULTS_FILE}"), *Path().glob(f"results/*/{RESULTS_FILE}"))
    folders = ", ".join(sorted({str(found.parent) for found in nearby})[:5])
    fix = f"Try {folders}." if folders else "Give a folder that 'arena run' wrote."
    return InputError("there are no results here", fix, Location(path))
