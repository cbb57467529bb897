"""`arena site`, and the `--html` of `arena play` and `arena replay`."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from arena.inputs.errors import InputError, Location
from arena.inputs.text import counted
from arena.matches.match import Fault
from arena.matches.replay import Replay
from arena.site.folder import open_folder, write_page_file
from arena.site.game_page import game_page
from arena.store.reader import Results
from arena.terminal.console import console, say


def site(folder: Path, out: Path, replays: int, megabytes: float, private: Path | None) -> None:
    from arena.site.private_zips import write_bundles
    from arena.site.publish import ReplayLimit, publish  # SciPy takes half a second to import

    stderr = console(stderr=True)
    with Results.open(folder) as results, ExitStack() as stack:
        _check_apart(results.folder, out, private)
        bundles = stack.enter_context(open_folder(private, "private bundles")) if private else None
        with open_folder(out, "site") as pages:
            say(stderr, f"Writing the pages of {results.summary().name}")
            written = publish(results, pages, ReplayLimit(replays, megabytes * 10**6))
        for warning in written.warnings:
            say(stderr, f"Warning: {warning}")
        shown = f"{counted(written.bots, 'bot')} and {counted(written.replays, 'replay')}"
        say(stderr, f"The site has {shown}, in {pages.size / 1e6:,.1f} MB.")
        if written.held:
            held = counted(written.held, "replay")
            say(stderr, f"Held back, as their deals may have games still to play: {held}.")
        if written.capped:
            capped = counted(written.capped, "replay")
            say(stderr, f"Left out: {capped}. For more, raise --replays or --replay-mb.")
        if bundles is not None:
            count = counted(write_bundles(results, bundles), "private bundle")
            say(stderr, f"Wrote {count} to {private}. Send each only to its bot's author.")
    say(console(), str(out / "index.html"))


def _check_apart(results: Path, out: Path, private: Path | None) -> None:
    """Whatever is in `out` gets published."""
    if results.resolve().is_relative_to(out.resolve()):
        cause = "this folder holds the results, so it would publish the league's secret"
        raise InputError(cause, "Choose a new folder with --out.", Location(out))
    if private is not None and private.resolve().is_relative_to(out.resolve()):
        cause = "the private bundles would be published with the site"
        raise InputError(cause, f"Give --private a folder outside {out}.", Location(private))


def save_game(
    file: Path,
    title: str,
    names: Sequence[str],
    replay: Replay,
    faults: Sequence[Fault],
    *,
    private: bool,
) -> None:
    write_page_file(file, game_page(title, names, replay, faults, private=private))
    say(console(stderr=True), f"The game is in {file}: open it in a browser.")
    if private:
        caution = "The page holds what a bot printed before any fault, so read it before sharing."
        say(console(stderr=True), caution)
