"""Who may have an account, and who is in which team."""

import hmac
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from arena.inputs.errors import quoted
from arena.inputs.text import clean_name, counted
from arena.inputs.values import Value
from arena.league.files.history import history
from arena.league.files.roster import Person, read_roster
from arena.schedule import is_filler
from arena.server.refusals import RefusedError, conflict, forbidden
from arena.server.served_league import ServedLeague
from arena.server.state import accounts, credentials, status, teams, uploads
from arena.server.state.accounts import Account
from arena.server.state.credentials import Credential
from arena.server.state.database import Database, name_key, transaction
from arena.server.state.teams import Team

MAX_NAME_LENGTH = 40

_FIRST_ORGANISER = "the first organiser"
# These show nothing, though Unicode does not class them as formatting.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)
_AS_LATIN = str.maketrans(
    "АВЕІЈКМНОРСЅТУХԚԜаеһіјӏорԛѕсԁԝхуΑΒΕΖΗΙΚΜΝΟΡΤΥΧονɑɡı",
    "ABEIJKMHOPCSTYXQWaehijlopqscdwxyABEZHIKMNOPTYXovagi",
)


class Visitor(NamedTuple):
    """Whoever holds a session or a token. One that `arena token` made has no account."""

    name: str
    account: Account | None
    team: Team | None
    organiser: bool

    def may_see(self, team: int) -> bool:
        """Whether this team's private pages are open to the visitor."""
        return self.organiser or (self.team is not None and self.team.id == team)


def visitor_with(db: Database, credential: Credential | None) -> Visitor | None:
    if credential is None:
        return None
    if (account := accounts.get(db, credential.account)) is None:
        team = teams.get(db, credential.team)
        return Visitor(f"token {credential.id}", None, team, credential.organiser)
    visitor = Visitor(account.name, account, teams.get(db, account.team), account.organiser)
    return None if account.suspended else visitor


def still_admitted(db: Database, account: Account) -> Account:
    """The account as it is now. Call this in the transaction that acts on it.

    Raises `RefusedError` if it is suspended, or has had a new password since it was read.
    """
    present = accounts.get(db, account.id)
    if present is None or present.password != account.password:
        raise forbidden("this account's password has just been changed", "Log in again.")
    if present.suspended:
        raise forbidden("this account is suspended", "Ask the organiser why.")
    return present


def open_session(db: Database, account: Account) -> str:
    """Issue a session, and return its secret."""
    with transaction(db):
        return credentials.issue(db, Credential("session", still_admitted(db, account).id))


def link_to(db: Database, credential: Credential) -> str:
    """Issue an invitation or a reset link, and return its address."""
    page = {"invitation": "join", "reset": "reset"}[credential.kind]
    return f"{status.read(db).address}/{page}/{credentials.issue(db, credential)}"


def invitations_by(db: Database, account: Account, team: int | None) -> list[Credential]:
    """The open invitations to a team that this person has made, oldest first."""
    return [c for c in credentials.every(db, "invitation", account.id) if c.team == team]


def first_organiser_link(db: Database) -> str | None:
    """A link in place of any earlier one, unless an organiser has an account."""
    with transaction(db):
        _revoke_invitations(db, _FIRST_ORGANISER)
        if any(account.organiser and not account.suspended for account in accounts.every(db)):
            return None
        return link_to(db, Credential("invitation", organiser=True, label=_FIRST_ORGANISER))


def roster_links(served: ServedLeague, db: Database) -> Iterator[tuple[Person, str]]:
    """A new link for each person of the roster, or no link for one who has an account."""
    joined, seen = {account.note for account in accounts.every(db)}, Counter[str]()
    for person in read_roster(served.spec.roster).people if served.spec.roster else ():
        label, team = ", ".join(person.columns.values()), team_called(served, db, person.team)
        seen[label] += 1  # Two people can have the same row.
        label += f" ({seen[label]})" if seen[label] > 1 else ""
        invitation = Credential("invitation", team=team.id, label=label)
        yield person, "" if label in joined else link_to(db, invitation)


def refuse_uninvited(served: ServedLeague, code: str) -> None:
    """Raises `RefusedError` unless this join code lets someone sign up without an invitation."""
    settings = served.spec.server
    if settings.sign_up not in ("open", "code"):
        raise forbidden("this league is by invitation", "Ask the organiser for your link.")
    typed, wanted = (name_key(text).encode() for text in (code, settings.join_code or ""))
    if settings.sign_up == "code" and not hmac.compare_digest(typed, wanted):
        raise forbidden("that is not the join code", "Ask the organiser for it.")


def add_account(db: Database, typed: str, password: str | None, identity: str | None) -> Account:
    """`password` is its hash."""
    name = _chosen_name(typed, "your name")
    if _passes_for(name, (account.name for account in accounts.every(db))):
        raise conflict(f"the name {quoted(name)} is taken", "Choose another, or log in.")
    if identity and accounts.with_identity(db, identity):
        raise conflict("you have an account already", "Log in.")
    return accounts.add(db, name, password, identity)


def found_team(served: ServedLeague, db: Database, account: Account, typed: str) -> None:
    """Make a new team with this one member. A name that the league knows needs an invitation."""
    if served.spec.server.sign_up not in ("open", "code") and not account.organiser:
        raise forbidden("the organiser makes this league's teams", "Ask for an invitation.")
    name = _chosen_name(typed, "the team's name")
    if "@" in name or is_filler(name):
        raise RefusedError("a team's name cannot have '@' or end in '(fill 1)'", "Choose another.")
    league = served.spec
    known = [entry.name for entry in league.entries] + _recorded_names(served)
    known += read_roster(league.roster).teams if league.roster else []
    with transaction(db):
        if (account := still_admitted(db, account)).team is not None:
            raise conflict("you are in a team already", "A person can be in one team.")
        if _passes_for(name, [*known, *(team.name for team in teams.every(db))]):
            fix = "Choose another. If it is your own team's, ask for an invitation."
            raise conflict(f"the team name {quoted(name)} is taken", fix)
        accounts.save(db, account._replace(team=teams.add(db, name).id))


def team_called(served: ServedLeague, db: Database, typed: str) -> Team:
    """The team that an organiser names. It is made if need be, and takes over an entry so named."""
    if not name_key(typed):
        raise RefusedError("the team has no name", "Give one.")
    key = name_key(name := Value.option("TEAM", typed).name())
    with transaction(db):
        if team := teams.named(db, name):
            return team
        if key in (name_key(entry.name) for entry in served.listed()) or is_filler(name):
            cause = f"the league file itself enters a bot called {quoted(name)}"
            raise conflict(cause, "Give the team another name.")
        return teams.add(db, next((n for n in _recorded_names(served) if name_key(n) == key), name))


def accept_invitation(
    served: ServedLeague, db: Database, account: Account, invitation: Credential
) -> None:
    """Call this in the transaction that has found the invitation."""
    account = still_admitted(db, account)
    from_roster = invitation.label if invitation.team else ""
    if invitation.team not in (None, account.team):
        _refuse_to_move(served, db, account, invitation)
        credentials.revoke(db, *invitations_by(db, account, account.team))
    elif not invitation.organiser and (account.note or not from_roster):
        raise conflict("you are in that team already", "Pass the link on to whom it is for.")
    accounts.save(
        db,
        account._replace(
            team=invitation.team or account.team,
            organiser=account.organiser or invitation.organiser,
            note=from_roster or account.note,
        ),
    )
    credentials.revoke(db, invitation)
    if from_roster:
        _revoke_invitations(db, from_roster)


def _refuse_to_move(
    served: ServedLeague, db: Database, account: Account, invitation: Credential
) -> None:
    """The roster's teams are as large as it says."""
    most = served.spec.server.team_size
    by_roster = served.spec.server.sign_up == "roster" or invitation.label
    if not by_roster and len(accounts.members(db, invitation.team or 0)) >= most:
        raise conflict(f"that team is full, at {counted(most, 'member')}", "Ask the organiser.")
    if account.team and uploads.of_team(db, account.team, 1):
        cause = "you are in a team that has uploaded a bot"
        raise conflict(cause, "Ask the organiser to take you out of that team first.")


def _revoke_invitations(db: Database, label: str) -> None:
    credentials.revoke(db, *(c for c in credentials.every(db, "invitation") if c.label == label))


def _recorded_names(served: ServedLeague) -> list[str]:
    return [line.name for line in history(served.file) if line.name]


def _passes_for(name: str, others: Iterable[str]) -> bool:
    key, look = name_key(name), _look(name)
    return any(name_key(other) == key or _look(other) == look for other in others)


def _look(name: str) -> str:
    """A name without what is invisible, and with Latin letters for those that look the same."""
    return name_key(_BLANKS.sub("", unicodedata.normalize("NFKC", name)).translate(_AS_LATIN))


def _chosen_name(typed: str, what: str) -> str:
    name = clean_name(" ".join(typed.split()))
    if len(name) > MAX_NAME_LENGTH or not any(map(str.isalnum, _BLANKS.sub("", name))):
        fix = f"Give up to {MAX_NAME_LENGTH} characters, with a letter or a digit among them."
        raise RefusedError(f"{what} is too long, or has no letter or digit", fix)
    return name
