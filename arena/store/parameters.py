"""The `args` and `env` of each version that has any. No export or page shows them."""

import json
from collections.abc import Mapping

from arena.bots.parameters import NO_PARAMETERS, Parameters
from arena.store.reader import Results
from arena.store.writer import ResultsWriter

_KEY = "parameters"


def parameters_of(results: Results, version: str) -> Parameters:
    stored = (results.setting(_KEY) or {}).get(version)
    if stored is None:
        return NO_PARAMETERS
    return Parameters(tuple(stored["args"]), tuple(sorted(stored["env"].items())))


def add_parameters(writer: ResultsWriter, by_version: Mapping[str, Parameters]) -> None:
    added = {v: {"args": p.args, "env": dict(p.env)} for v, p in by_version.items() if p}
    if added:
        value = json.dumps((writer.results.setting(_KEY) or {}) | added)
        writer.database.execute("INSERT OR REPLACE INTO league VALUES (?, ?)", (_KEY, value))
