"""The site's download: every game that is not held back, as lines of JSON in a zip."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from arena.matches.replay import ReplayError
from arena.site.folder import Folder
from arena.store.game_lines import json_lines
from arena.store.reader import Results

_NAME = "games.zip"
_ABOUT = """for the readers of a league's site.
Each line of games.jsonl is a whole game. To load one in Python:
powergrid.GameRecord.from_dict(json.loads(line))"""


class Download(NamedTuple):
    address: str
    games: int
    size: int


def write_download(
    results: Results,
    folder: Folder,
    games: Sequence[str],
    on_damage: Callable[[str, ReplayError], None],
) -> Download:
    size_before, written = folder.size, 0
    with (
        folder.write_zip(_NAME, _ABOUT) as archive,
        archive.open("games.jsonl", "w", force_zip64=True) as file,
    ):
        for line in json_lines(results, games, on_damage):
            file.write(line.encode())
            written += 1
    return Download(_NAME, written, folder.size - size_before)
