"""`arena serve`, `arena token` and `arena backup`."""

import shlex
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

from arena.cli.run import need_dask
from arena.cli.session import notice
from arena.host.signals import SignalledError, run_until_signal
from arena.inputs.errors import InputError, Location, quoted, suggest
from arena.league.disqualifications import record_earlier_rulings
from arena.league.files.league_file import read_league
from arena.league.files.roster import read_roster
from arena.matches.errors import HostError
from arena.server import membership
from arena.server.backup import back_up
from arena.server.served_league import ServedLeague
from arena.server.state import credentials, messages, status
from arena.server.state.credentials import Credential
from arena.server.state.database import create_state, name_key, open_state, transaction
from arena.store.errors import DatabaseError
from arena.terminal.console import console, say


def serve(
    league: str, out: Path | None, address: tuple[str, int], jobs: int | None, cluster: str | None
) -> None:
    from arena.server.serve import serve

    need_dask(cluster)
    served = ServedLeague.read(league, out)
    record_earlier_rulings(served.file)
    notice(f"The league is {served.file}, and its results are in {served.out}")
    try:
        run_until_signal(partial(serve, served, address, jobs, cluster, _tell, _notice))
    except SignalledError:
        notice("Stopped. Nothing is lost: the same command carries on.")
    except (HostError, OSError, DatabaseError) as error:
        say(console(stderr=True), f"Error: the server cannot go on ({error}).", "red")
        sys.exit(1)


def _tell(text: str) -> None:
    console().print(text, soft_wrap=True)  # A link must stay in one piece.


def _notice(text: str) -> None:
    with suppress(SystemExit):  # The server outlives whatever reads its messages.
        notice(text)


def token(league: str, name: str, out: Path | None, *, admin: bool, link: bool) -> None:
    served = ServedLeague.read(league, out)
    create_state(served.folder)
    with open_state(served.folder) as db, transaction(db):
        if link and not status.read(db).address:
            cause = "no server has used this folder, so a link would have no address"
            raise InputError(cause, "Start the server first.", Location(served.out))
        team = membership.team_called(served, db, name)
        credential = Credential("invitation" if link else "token", team=team.id, organiser=admin)
        secret = membership.link_to(db, credential) if link else credentials.issue(db, credential)
        rights = ", with an organiser's rights" if admin else ""
        what = "an invitation" if link else "a token"
        messages.add(db, "act", "the command line", f"Made {what} for {team.name}{rights}.")
    if (roster := served.spec.roster) and not admin:
        listed = read_roster(roster).teams
        if name_key(team.name) not in map(name_key, listed):
            fix = suggest(team.name, listed, "teams")
            notice(f"Warning: {quoted(team.name)} is not on the roster. {fix}")
    print(secret)


def backup(league: str, target: Path, out: Path | None) -> None:
    served = ServedLeague.read(league, out)
    copy = back_up(served, target)
    try:
        read_league(copy, complete=False)
    except InputError as error:
        notice(f"Warning: the league names a file that the backup lacks. Copy it too. {error}")
    say(console(), f"The backup is in {target}. To restore, run this in that folder or in a copy:")
    say(console(), f"  arena serve {shlex.quote(served.file.name)}")
