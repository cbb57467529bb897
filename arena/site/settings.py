"""The settings that produced a league's results, in words. None of them is secret."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from arena.inputs.text import counted
from arena.matches.conditions import size
from arena.matches.replay import ReplayError
from arena.presentation.game_events import rules_name
from arena.standings.games import Games
from arena.store.reader import Results, StoredGame
from powergrid import Game

_TRIES = 3  # how many of a map's games to try, to find one that can be read


def settings(results: Results, games: Games) -> list[tuple[str, str]]:
    """The settings as labels and texts, from the games that count."""
    if not len(games.id):
        return []
    deals, summary = counted(len(np.unique(games.finishes.deal)), "deal"), results.summary()
    scheduled = "" if summary.placing else f" of {summary.games:,} scheduled"
    found = [
        ("Games", f"{len(games.id):,}{scheduled}, on {deals}"),
        ("Table sizes", ", ".join(map(str, games.sizes()))),
    ]
    sample = None
    for name in games.maps_played():
        played = games.id[games.on_map(name)]
        facts = [counted(len(played), "game")]
        for game in played[:_TRIES]:
            with suppress(ReplayError, ValueError, TypeError):
                sample = results.game(game)
                rules = Game(sample.replay.setup).view(0).rules
                facts += [rules_name(rules), f"at most {counted(rules.round_limit, 'round')}"]
                break
        found.append((f"Map: {name}", ", ".join(facts)))
    found += _conditions(sample) if sample else ()
    several_clocks = len(set(results.conditions_by_stage().values())) > 1  # The notes give each.
    return [(label, text) for label, text in found if label != "Clock" or not several_clocks]


def _conditions(game: StoredGame) -> Iterator[tuple[str, str]]:
    terms = game.conditions
    yield (
        "Clock",
        f"{terms.move:g} s a move, {terms.bank:g} s in the bank, {terms.startup:g} s to start",
    )
    yield "Forfeit", f"At strike {terms.strikes}, on a crash, or {terms.grace:g} s over time"
    yield (
        "Limits asked for",
        f"{counted(terms.cores, 'core')}, {size(terms.memory)}, {terms.processes} processes",
    )
    yield "Version of the rules", str(game.rules_version)
