"""A whole game as plain data: one line of `arena export --format jsonl`."""

from typing import Any

from arena.matches.public_setup import public_setup
from arena.store.reader import StoredGame

FORMAT = 1


def game_line(stored: StoredGame) -> dict[str, Any]:
    """The line has no more than the game's page on a site shows. Raises `ReplayError`."""
    setup, rows = public_setup(stored.replay), stored.rows
    replay = stored.replay._replace(setup=setup).to_dict()
    by_seat = {"ranks": "rank", "powered": "powered", "money": "money", "cities": "cities"}
    return {
        "format": FORMAT,
        "game": rows[0].game,
        "deal": rows[0].deal,
        "map": rows[0].map,
        "rules_version": stored.rules_version,
        "bots": [row.bot for row in rows],
        "versions": [row.version for row in rows],
        "setup": {"map": setup.map.to_dict(), **replay["setup"]},
        "moves": replay["moves"],
        "notes": replay.get("notes", []),
        "faults": [
            {"seat": f.seat, "decision": f.decision, "cause": f.cause, "forfeit": f.forfeit}
            for f in stored.faults
        ],
        "result": {
            **{key: [getattr(row, field) for row in rows] for key, field in by_seat.items()},
            "rounds": rows[0].rounds,
            "at_round_limit": bool(rows[0].at_round_limit),
        },
    }
