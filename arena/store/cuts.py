"""The cuts between a league's stages, which are stored once they are decided."""

import json
from typing import NamedTuple

from arena.store.reader import Results
from arena.store.writer import ResultsWriter


class Cut(NamedTuple):
    ranking: list[str]
    """All the bots of the stage that it ends, best first."""
    deals: list[int]
    """The keys of that stage's deals, in the order of the schedule."""


def read_cuts(results: Results) -> dict[str, Cut]:
    """Every cut that has been made, by a hash of the settings that led to it."""
    return {key: Cut(**cut) for key, cut in (results.setting("cuts") or {}).items()}


def add_cut(writer: ResultsWriter, key: str, ranking: list[str], first_game: int) -> None:
    """Store the cut of the schedule's last stage, which began with the game of this number."""
    query = "SELECT key FROM deals WHERE number >= ? ORDER BY number"
    deals = [deal for (deal,) in writer.database.execute(query, (first_game,))]
    cuts = (writer.results.setting("cuts") or {}) | {key: Cut(ranking, deals)._asdict()}
    writer.database.execute("INSERT OR REPLACE INTO league VALUES ('cuts', ?)", (json.dumps(cuts),))
