"""`arena play`."""

import secrets
from functools import partial
from pathlib import Path

from arena.authoring.play import Person, find_player, open_match
from arena.cli.replay import save_game
from arena.cli.session import Options, as_fields, open_session, run_job
from arena.matches.match import Match, MatchResult
from arena.matches.replay import Replay
from arena.referee.game import play_match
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
    port: int,
    *,
    browser: bool,
) -> None:
    session = open_session(league, isolation)
    players = [find_player(bot, session) for bot in bots]
    if html is not None:
        check_page_file(html)
    seed = str(secrets.randbelow(1_000_000)) if seed is None else seed
    title = f"Game with --seed {seed}"
    opening = partial(open_match, players, as_fields(options), seed, session)

    def narrator_of(match: Match) -> Narrator:
        return Narrator(console(), console(stderr=True), title, [bot.name for bot in match.bots])

    def conclude(match: Match, played: MatchResult, narrator: Narrator) -> None:
        narrator.conclude(played.result, played.rounds)
        narrator.tell_timings(played.timings)
        if html is not None:
            names = [bot.name for bot in match.bots]
            replay = Replay(match.setup, played.moves, played.notes)
            save_game(html, title, names, replay, played.faults, private=True)

    async def play_narrated() -> tuple[Match, MatchResult, Narrator]:
        async with opening() as (match, referee):
            narrator = narrator_of(match)
            return match, await play_match(match, referee, narrator), narrator

    def tell_afterwards(match: Match, played: MatchResult) -> None:
        """The seed, the notes and the prints would give a person the deck and the bots' plans."""
        narrator = narrator_of(match)
        Replay(match.setup, played.moves, played.notes).play(played.faults, narrator.watch)
        for seat, log in enumerate(played.logs):
            for line in log.splitlines():
                narrator.on_output(seat, line)
        conclude(match, played, narrator)

    if people := [seat for seat, player in enumerate(players) if isinstance(player, Person)]:
        from arena.cli.human_seats import play_in_browser  # Only this needs a web server.

        play_in_browser(opening, people, seed, tell_afterwards, port, browser=browser)
    else:
        conclude(*run_job(play_narrated))
