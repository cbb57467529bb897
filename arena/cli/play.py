"""`arena play`."""

import secrets
from functools import partial
from pathlib import Path

from arena.authoring.play import play_game
from arena.cli.replay import save_game
from arena.cli.session import Options, as_fields, open_session, run_job
from arena.matches.replay import Replay
from arena.site.folder import check_page_file
from arena.terminal.console import console
from arena.terminal.narration import Narrator


def play(
    bots: list[str],
    seed: str | None,
    options: Options,
    league: str | None,
    isolation: str | None,
    html: Path | None,
) -> None:
    session = open_session(league, isolation)
    sources = list(map(session.find_bot_or_address, bots))
    if html is not None:
        check_page_file(html)
    seed = str(secrets.randbelow(1_000_000)) if seed is None else seed
    title = f"Game with --seed {seed}"
    narrate = partial(Narrator, console(), console(stderr=True), title)
    job = partial(play_game, sources, as_fields(options), seed, session, narrate)
    match, played, narrator = run_job(job)
    narrator.conclude(played.result, played.rounds)
    narrator.tell_timings(played.timings)
    if html is not None:
        names = [bot.name for bot in match.bots]
        replay = Replay(match.setup, played.moves, played.notes)
        save_game(html, title, names, replay, played.faults, private=True)
