"""Prints the evidence that `arena audit` found."""

import json
import shlex
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from pathlib import Path

from rich.console import Console

from arena.audit.league import Collusion, Copy
from arena.inputs.text import counted
from arena.terminal.console import data_stream, paragraph, say

_EXAMPLES = 3


def game_counter(out: Console, games: int) -> Callable[[], None]:
    """A function to call after each extra game. It prints a line for each tenth of them."""
    played = count(1)

    def on_game() -> None:
        if (number := next(played)) * 10 // games > (number - 1) * 10 // games:
            say(out, f"{number:,}/{games:,} extra games", "dim")

    return on_game


def print_json(copies: Sequence[Copy], collusion: Sequence[Collusion]) -> None:
    data = {
        "copies": list(map(_copy_data, copies)),
        "collusion": [_collusion_data(pair) for pair in collusion if pair.finding.flagged],
    }
    print(json.dumps(data, indent=2), file=data_stream())


def _copy_data(copy: Copy) -> dict[str, object]:
    kinds = [kind for kind in ("content", "source", "moves") if getattr(copy, kind)]
    data: dict[str, object] = {"bots": copy.bots, "same": kinds, "paths": [*map(str, copy.paths)]}
    if source := copy.source:
        passages = [[passage._asdict() for passage in own] for own in source.passages]
        data["source"] = {"shares": [round(s, 3) for s in source.shares], "passages": passages}
    if moves := copy.moves:
        data["moves"] = moves._asdict() | {"unusual": [at._asdict() for at in moves.unusual]}
    return data


def _collusion_data(pair: Collusion) -> dict[str, object]:
    return {
        "bots": pair.bots,
        "extra_games": pair.extra,
        "together": pair.together,
        "elo_change": {effect.bot: round(effect.elo) for effect in pair.finding.effects},
        "p_value": float(f"{pair.finding.chance:.2g}"),
        "games": pair.games,
    }


def show_audit(
    out: Console, folder: Path, copies: Sequence[Copy], collusion: Sequence[Collusion]
) -> None:
    flagged, place = [pair for pair in collusion if pair.finding.flagged], shlex.quote(str(folder))
    say(out, f"Copies: {_flags(len(copies))}", "bold")
    for copy in copies:
        say(out, "\n  ".join([f"\n{' and '.join(copy.bots)}", *_copy_lines(copy, place)]))
    say(out, f"\nCollusion: {_flags(len({pair.bots for pair in flagged}))}", "bold")
    for pair in collusion:
        say(out, "\n  ".join([f"\n{' and '.join(pair.bots)}", *_collusion_lines(pair, place)]))
    out.print()
    if copies or flagged:
        paragraph(out, "This is evidence, not a verdict. Look at it, and ask the authors.")
    else:
        paragraph(out, "This does not clear anyone: docs/audit.md says what an audit can miss.")


def _flags(pairs: int) -> str:
    return f"{counted(pairs, 'pair')} flagged" if pairs else "nothing flagged"


def _copy_lines(copy: Copy, folder: str) -> Iterator[str]:
    for bot, path in zip(copy.bots, copy.paths, strict=True):
        yield f"{bot} is at {path}"
    if copy.content:
        yield "Their files are the same, leaving bot.yaml aside."
    elif copy.source:
        yield "They share source code, allowing for names, layout, numbers and comments:"
        for bot, share, passages in zip(copy.bots, *copy.source, strict=True):
            longest = sorted(passages, key=lambda p: p.first_line - p.last_line)[:_EXAMPLES]
            places = ", ".join(f"{file}:{first}-{last}" for file, first, last in longest)
            more = " and elsewhere" if len(passages) > _EXAMPLES else ""
            yield f"  {share:.0%} of {bot}'s own code, in {places}{more}"
    if moves := copy.moves:
        yield f"They make the same move in {moves.same} of {moves.asked} positions."
        yield f"{len(moves.unusual)} of those moves are unusual. To ask for one again:"
        game, move = moves.unusual[0]
        for path in copy.paths:
            yield f"  arena debug {folder} {game} --decision {move} --with {shlex.quote(str(path))}"


def _collusion_lines(pair: Collusion, folder: str) -> Iterator[str]:
    games = counted(pair.together, "extra game" if pair.extra else "league game")
    yield f"In {games} together, compared with their games apart:"
    for bot, _, elo, _ in pair.finding.effects:
        yield f"  {bot} does {abs(elo):.0f} Elo {'worse' if elo < 0 else 'better'}."
    chance = "under 0.1%" if pair.finding.chance < 0.001 else f"{pair.finding.chance:.1%}"
    where = "an honest pair" if pair.extra else "some pair of an honest league"
    yield f"The chance of so clear a change in {where} is {chance}."
    if not pair.finding.flagged:
        yield "That is not enough for a flag."
    elif pair.games:
        yield "League games to look at:"
        yield from (f"  arena replay {folder} {game}" for game in pair.games[:_EXAMPLES])
