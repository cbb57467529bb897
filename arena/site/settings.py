"""The settings that produced a league's results, in words. None of them is secret."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from arena.inputs.text import counted
from arena.matches.conditions import size
from arena.matches.replay import ReplayError
from arena.presentation.game_events import rules_name
from arena.store.reader import Results, Row, StoredGame
from powergrid import Game

_TRIES = 3  # how many of a map's games to try, to find one that can be read


def settings(results: Results, games: Mapping[str, Sequence[Row]]) -> list[tuple[str, str]]:
    """The settings as labels and texts, from the games that count."""
    firsts = [rows[0] for rows in games.values()]
    if not firsts:
        return []
    deals = counted(len({row.deal for row in firsts}), "deal")
    found = [
        ("Games", f"{len(firsts):,} of {results.summary().games:,} scheduled, on {deals}"),
        ("Table sizes", ", ".join(map(str, sorted({row.players for row in firsts})))),
    ]
    sample = None
    for name in sorted({row.map for row in firsts}):
        played = [row.game for row in firsts if row.map == name]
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
