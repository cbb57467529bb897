"""The file in a private zip from which `arena debug` plays a bot's faults again."""

import json
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from arena.inputs.errors import InputError, Location, quoted, suggest
from arena.inputs.paths import RESULTS_FILE
from arena.matches.conditions import Conditions
from arena.matches.identity import stored_conditions
from arena.matches.match import BotId, Cause, Fault
from arena.matches.public_setup import public_setup
from arena.matches.replay import Replay, ReplayError
from arena.store.reader import StoredGame
from arena.store.stored_values import checksum
from powergrid._editions import RULES_VERSIONS

FAULT_FILE = "faults.json"
FORMAT = 1

_MAX_BYTES = 64 << 20
_README_START = b"Written by powergrid-arena for the author of "
_ASK_AGAIN = "Ask the organiser for a new zip from 'arena site --private'."
_UPGRADE = "Install the release of the arena that the organiser has."
_DAMAGE = (
    ReplayError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, TypeError,
    LookupError,
)  # fmt: skip


class PlayedGame(NamedTuple):
    """What it takes to put a game's requests to a bot again. `bots` and `seeds` are by seat."""

    id: str
    bots: Sequence[BotId]
    seeds: tuple[int, ...]
    faults: Sequence[Fault]
    replay: Replay
    conditions: Conditions

    @staticmethod
    def of(stored: StoredGame) -> "PlayedGame":
        game, bots = stored.rows[0].game, [BotId(row.bot, row.version) for row in stored.rows]
        return PlayedGame(game, bots, stored.seeds, stored.faults, stored.replay, stored.conditions)


class FaultFile(NamedTuple):
    """The games in one bot's private zip. Its rivals have no versions, seeds or faults there."""

    path: Path
    league: str
    bot: str
    games: dict[str, PlayedGame]

    def find(self, reference: str) -> str:
        """The id of the game whose id starts like this."""
        found = [game for game in self.games if game.startswith(reference.strip().lower())]
        if len(found) == 1:
            return found[0]
        cause = f"{'more than one' if found else 'no'} game here is called {quoted(reference)}"
        fix = suggest(reference, self.games, "games with faults") if self.games else "It has none."
        raise InputError(cause, fix, Location(self.path))


def pack_fault_file(league: str, bot: str, games: Iterable[dict[str, Any]]) -> bytes:
    """The file's bytes. Each game comes from `as_seen_from`."""
    content = {"league": league, "bot": bot, "games": list(games)}
    whole = {"format": FORMAT, "checksum": checksum(json.dumps(content)), **content}
    return json.dumps(whole, separators=(",", ":")).encode()


def as_seen_from(seat: int, played: PlayedGame, rules_version: int) -> dict[str, Any]:
    """A game as the file holds it: what is public, and this seat's own. Raises `ReplayError`."""
    setup = public_setup(played.replay)
    return {
        "id": played.id,
        "bots": [bot.name for bot in played.bots],
        "seat": seat,
        "version": played.bots[seat].version,
        "seed": played.seeds[seat],
        "faults": [fault._asdict() for fault in played.faults if fault.seat == seat],
        "conditions": stored_conditions(played.conditions),
        "rules_version": rules_version,
        "map": setup.map.to_dict(),
        "replay": Replay(setup, played.replay.moves).to_dict(),
    }


def read_fault_file(path: Path) -> FaultFile | None:
    """Read a private zip, packed or not. Returns None if `path` means results."""
    try:
        if path.is_dir():
            ours = not (path / RESULTS_FILE).exists() and _is_ours(path)
            return _read(path, path) if ours else None
        if path.name == RESULTS_FILE or not (path.exists() or path.suffix.lower() == ".zip"):
            return None
        if path.suffix.lower() == ".zip" or zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                top = zipfile.Path(archive)  # It has a folder more if it was packed again.
                for folder in filter(_is_ours, [top, *top.iterdir()]):
                    return _read(folder, path)
        fix = "Give a results folder, or the zip that 'arena site --private' wrote for your bot."
        raise InputError("this is not a bot's private zip", fix, Location(path))
    except _DAMAGE as error:
        cause = f"this private zip is damaged ({str(error)[:200]})"
        raise InputError(cause, _ASK_AGAIN, Location(path)) from None
    except OSError as error:
        cause = f"cannot read this ({error.strerror})"
        raise InputError(cause, "Check the path and its permissions.", Location(path)) from None


def _is_ours(folder: Path | zipfile.Path) -> bool:
    readme = folder / "README.txt"
    return _has(folder / FAULT_FILE) or (_has(readme) and _bytes(readme).startswith(_README_START))


def _has(file: Path | zipfile.Path) -> bool:
    return file.exists() and file.is_file()  # In a zip, `is_file` may look only at the name.


def _bytes(file: Path | zipfile.Path) -> bytes:
    with file.open("rb") as opened:
        return opened.read(_MAX_BYTES)


def _read(folder: Path | zipfile.Path, path: Path) -> FaultFile:
    if not _has(folder / FAULT_FILE):
        cause = f"this private zip lacks {FAULT_FILE}: it is from an earlier release, or incomplete"
        raise InputError(cause, _ASK_AGAIN, Location(path))
    data = json.loads(_bytes(folder / FAULT_FILE))
    if (found := int(data["format"])) != FORMAT:
        cause = f"this private zip has format {found}, and this release reads format {FORMAT}"
        raise InputError(cause, _UPGRADE, Location(path))
    content = {key: data[key] for key in ("league", "bot", "games")}
    if checksum(json.dumps(content)) != data["checksum"]:
        raise ValueError(f"{FAULT_FILE} does not match its checksum")
    if any(g["rules_version"] != RULES_VERSIONS.get(g["map"]["rules"]) for g in data["games"]):
        cause = "its games were played under another version of the rules"
        raise InputError(cause, _UPGRADE, Location(path))
    games = {game["id"]: _played(game) for game in data["games"]}
    return FaultFile(path, data["league"], data["bot"], games)


def _played(game: dict[str, Any]) -> PlayedGame:
    own, seats = game["seat"], list(enumerate(game["bots"]))
    return PlayedGame(
        game["id"],
        [BotId(name, game["version"] if seat == own else "") for seat, name in seats],
        tuple(game["seed"] if seat == own else 0 for seat, _ in seats),
        [Fault(**fault | {"cause": Cause(fault["cause"])}) for fault in game["faults"]],
        Replay.from_dict(game["replay"], game["map"]),
        Conditions(**game["conditions"]),
    )
