"""`arena play` with people in some of the seats."""

import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, suppress

import trio

from arena.cli.session import run_job
from arena.host.signals import SignalledError, run_until_signal
from arena.matches.match import Match, MatchResult
from arena.presentation.game_events import seat_names
from arena.referee.live_game import LocalGame
from arena.referee.people import play_with_people
from arena.referee.referee import Referee
from arena.server.local_seats import open_browser, serving_seats
from arena.terminal.console import console

_LAST_WORD_SECONDS = 1.5
"""How long a game that was left is still served, so that its page can say so."""


def play_in_browser(
    opening: Callable[[], AbstractAsyncContextManager[tuple[Match, Referee]]],
    people: Sequence[int],
    seed: str,
    tell_game: Callable[[Match, MatchResult], None],
    port: int,
    *,
    browser: bool,
) -> None:
    """Play the game, tell it, and then serve its replay until a signal comes."""
    live = LocalGame()
    with serving_seats(live, people, port) as addresses:

        async def play() -> tuple[Match, MatchResult | None]:
            async with opening() as (match, referee):
                names = [bot.name for bot in match.bots]
                for seat, address in zip(people, addresses, strict=True):
                    _tell(f"{seat_names(names)[seat]} plays at {address}")
                    if browser:
                        open_browser(address)
                _tell("The game is told here once it is over. Ctrl-C ends it early.")
                if (played := await play_with_people(match, names, people, live, referee)) is None:
                    await trio.sleep(_LAST_WORD_SECONDS)
                return match, played

        played = None
        try:
            match, played = run_job(play)
        finally:
            if played is None and live.progress() is not None:
                _tell(f"The game was not played to its end. It had --seed {seed}")
        if played is not None:
            tell_game(match, played)
            sys.stdout.flush()
            _tell(f"\nThe replay is at {addresses[0]}replay until you press Ctrl-C.")
            with suppress(SignalledError):
                run_until_signal(trio.sleep_forever)


def _tell(text: str) -> None:
    """The line is never wrapped, so that an address in it can be copied."""
    console(stderr=True).print(text, soft_wrap=True)
