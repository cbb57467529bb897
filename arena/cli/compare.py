"""`arena compare`."""

from collections.abc import Sequence
from typing import NamedTuple

from arena.authoring.compare import Comparison, compare_bots
from arena.authoring.compare_faults import BotFaults
from arena.bots.written_parameters import split_list
from arena.cli.session import Options, as_fields, notice, open_session, run_job
from arena.inputs.errors import InputError
from arena.matches.conditions import Launch
from arena.matches.errors import HostError
from arena.terminal.compare import (
    debug_command,
    show_faults,
    show_json,
    show_next_step,
    show_verdict,
    showing_progress,
)
from arena.terminal.console import console

_USUAL_MAX_GAMES = 10_000


class GameLimit(NamedTuple):
    games: int
    stops_early: bool


def game_limit(max_games: int | None, games: int | None) -> GameLimit:
    if games is None:
        return GameLimit(max_games or _USUAL_MAX_GAMES, stops_early=True)
    if max_games is not None:
        fix = "Keep --games to play exactly so many, or --max-games to stop at a verdict."
        raise InputError("--games and --max-games cannot both be given", fix)
    if games % 2:
        cause = f"--games cannot be {games}, since each deal is played twice"
        raise InputError(cause, "Give an even number.")
    return GameLimit(games, stops_early=False)


def compare(
    new: str,
    old: str,
    opponents: Sequence[str],
    options: Options,
    league: str | None,
    isolation: str | None,
    gain: float,
    limit: GameLimit,
    seed: str | None,
    jobs: int | None,
    launch: Launch | None,
    as_json: bool,
) -> None:
    session = open_session(league, isolation)
    launch = launch or session.league.launch
    spec = session.league._replace(games=limit.games, seed=seed, launch=launch)
    session = session._replace(league=spec)
    rivals = [bot for text in opponents for bot in split_list(text, session.is_bot)] or ["greedy"]
    comparison = Comparison([new, old, *rivals], gain, stops_early=limit.stops_early)
    # The bot is to be asked again where it played, and in process that was outside the sandbox.
    same = {"--league": league, "--isolation": "none" if launch is Launch.IN_PROCESS else isolation}
    debug_options = [word for option, text in same.items() if text for word in (option, text)]

    def show() -> None:
        commands = {side: _keep(f, debug_options) for side, f in comparison.faults.items()}
        if as_json:
            show_json(comparison, commands)
        else:
            show_verdict(console(), comparison)
            show_next_step(console(stderr=True), comparison)
        show_faults(console(stderr=as_json), comparison, commands, reused=launch.reuses)

    progress = showing_progress(console(stderr=True), comparison)
    try:
        run_job(lambda: compare_bots(comparison, as_fields(options), session, jobs, progress))
    except SystemExit:  # What was played is still worth seeing.
        if comparison.games:
            notice("Stopped early. So far:")
            show()
        raise
    show()


def _keep(faults: BotFaults, options: Sequence[str]) -> str | None:
    """Save a bot's faults, and return the command that shows the first, unless the disk fails."""
    try:
        return debug_command(faults.save(), faults, options)
    except HostError as error:
        notice(f"The games with faults are not kept, as {error}.")
        return None
