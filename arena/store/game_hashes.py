"""A hash of each stored game, which changes if anything that can be shown of the game does."""

import hashlib
from collections.abc import Mapping, Sequence

from arena.store.reader import Results, Row
from arena.store.stored_values import checksum

_GAMES = """
SELECT id, CAST(packed AS BLOB), map_hash, rules_version, CAST((
    SELECT group_concat(seat || quote(decision) || quote(cause) || quote(detail) || forfeit)
    FROM faults WHERE faults.game = id
) AS BLOB)
FROM games LEFT JOIN replays ON replays.game = id WHERE +number IS NOT NULL
"""


def game_hashes(results: Results, rows: Mapping[str, Sequence[Row]]) -> dict[str, str]:
    """The hash of each game that has `rows`, by its id."""
    stored_maps = results.database.execute("SELECT hash, CAST(json AS BLOB) FROM maps")
    maps = {key: checksum((text or b"").decode(errors="replace")) for key, text in stored_maps}
    hashes = {}
    for game, packed, map_hash, *rest in results.database.execute(_GAMES):
        if game in rows:
            facts = repr([*map(tuple, rows[game]), maps.get(map_hash), *rest]).encode()
            hashes[game] = hashlib.blake2b(facts + (packed or b""), digest_size=8).hexdigest()
    return hashes
