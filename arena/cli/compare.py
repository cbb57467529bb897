"""`arena compare`."""

from arena.authoring.compare import Comparison, compare_bots
from arena.cli.session import Options, as_fields, notice, open_session, run_job
from arena.matches.conditions import Launch
from arena.terminal.compare import show_verdict, showing_progress
from arena.terminal.console import console


def compare(
    new: str,
    old: str,
    options: Options,
    league: str | None,
    isolation: str | None,
    gain: float,
    games: int,
    seed: str | None,
    jobs: int | None,
    launch: Launch | None,
    as_json: bool,
) -> None:
    session, comparison = open_session(league, isolation), Comparison(new, old, gain)
    spec = session.league._replace(games=games, seed=seed, launch=launch or session.league.launch)
    session = session._replace(league=spec)
    progress = showing_progress(console(stderr=True), comparison)
    try:
        run_job(lambda: compare_bots(comparison, as_fields(options), session, jobs, progress))
    except SystemExit:  # What was played is still worth seeing.
        if comparison.games:
            notice("Stopped early. So far:")
            show_verdict(console(), comparison, as_json=as_json)
        raise
    show_verdict(console(), comparison, as_json=as_json)
