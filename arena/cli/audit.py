"""`arena audit`."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from arena.audit.league import Audit
from arena.bots.find import find_bot
from arena.cli.session import notice, run_job
from arena.store.reader import Results
from arena.terminal import audit as terminal
from arena.terminal.console import console


def audit(
    folder: Path,
    handouts: Sequence[str],
    names: tuple[str, str] | None,
    games: int,
    jobs: int | None,
    *,
    moves: bool,
    as_json: bool,
) -> None:
    given = [find_bot(handout, Path()) for handout in handouts]
    with Results.open(folder) as results:
        league = Audit(results, notice, jobs)
        pair = names and league.find_pair(names)
        copies = run_job(partial(league.copies, given, moves=moves))
        collusion = league.collusion()
        if pair:
            on_game = terminal.game_counter(console(stderr=True), games)
            collusion.append(run_job(partial(league.extra_games, pair, games, on_game)))
    if as_json:
        terminal.print_json(copies, collusion)
    else:
        terminal.show_audit(console(), folder, copies, collusion)
