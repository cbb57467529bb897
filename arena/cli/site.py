"""`arena site`."""

from functools import partial
from pathlib import Path

from arena.inputs.text import counted
from arena.site.game_files import ReplayLimit
from arena.site.publish import SiteSummary, publish
from arena.terminal.console import console, say


def site(folder: Path, out: Path, replays: int, megabytes: float, private: Path | None) -> None:
    tell, limit = partial(say, console(stderr=True)), ReplayLimit(replays, megabytes * 10**6)

    def show(written: SiteSummary) -> None:
        for warning in written.warnings:
            tell(f"Warning: {warning}")
        shown = f"{counted(written.bots, 'bot')} and {counted(written.replays, 'replay')}"
        tell(f"The site has {shown}, in {written.size / 1e6:,.1f} MB.")
        held, capped = counted(written.held, "replay"), counted(written.capped, "replay")
        if written.held:
            tell(f"Held back, as their deals may have games still to play: {held}.")
        if written.capped:
            tell(f"Left out: {capped}. For more, raise --replays or --replay-mb.")

    zips = counted(publish(folder, out, private, limit, tell, show), "private bundle")
    if private is not None:
        tell(f"Wrote {zips} to {private}. Send each only to its bot's author.")
    say(console(), str(out / "index.html"))
