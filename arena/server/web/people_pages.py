"""The organiser's pages for accounts, teams, invitations and tokens."""

import io
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Form, Response

from arena.inputs.spreadsheet import write_spreadsheet
from arena.server import membership
from arena.server.refusals import conflict, not_found
from arena.server.state import accounts, credentials, teams
from arena.server.state.credentials import Credential
from arena.server.state.database import transaction
from arena.server.web.answers import download, page, secret_page, see
from arena.server.web.organiser_pages import shown_in_full
from arena.server.web.visits import Number, Organiser

_PAGE = "/organiser/people"
_CHANGES: dict[str, tuple[str, Any, str]] = {
    "suspend": ("suspended", True, "Suspended {}."),
    "restore": ("suspended", False, "Ended the suspension of {}."),
    "promote": ("organiser", True, "Made {} an organiser."),
    "demote": ("organiser", False, "Took the organiser's rights from {}."),
    "remove": ("team", None, "Took {} out of their team."),
}
"""For each act on an account: the field that it sets, the new value, and the log's words."""

Change = Literal["reset", "suspend", "restore", "promote", "demote", "remove"]

router = APIRouter(prefix=_PAGE)


@router.get("")
def people(visit: Organiser) -> Response:
    db = visit.db
    return page(
        visit,
        "people",
        accounts={account.id: account for account in accounts.every(db)},
        teams={team.id: team for team in teams.every(db)},
        credentials=[*credentials.every(db, "token"), *credentials.every(db, "invitation")],
    )


@router.post("/accounts/{number}")
def change_account(visit: Organiser, number: Number, change: Annotated[Change, Form()]) -> Response:
    with transaction(db := visit.db):
        if (account := accounts.get(db, number)) is None:
            raise not_found("account")
        if change == "reset":
            credentials.revoke(db, *credentials.every(db, "reset", account.id))
            link = membership.link_to(db, Credential("reset", account.id))
            visit.log_act(f"Made a reset link for {account.name}.")
            advice = f"Send it only to {account.name}. It works once, within two days."
            return secret_page(visit, "A reset link", link, advice, _PAGE)
        if account.id == visit.account.id and change in ("suspend", "demote"):
            raise conflict("that would lock you out", "Another organiser can do it.")
        field, value, words = _CHANGES[change]
        accounts.save(db, account._replace(**{field: value}))
        if change == "remove":
            credentials.revoke(db, *membership.invitations_by(db, account, account.team))
        elif change in ("suspend", "demote"):
            credentials.revoke(db, *credentials.every(db, "invitation", account.id))
            if account.organiser:  # They may have kept a reset link that is for someone else.
                credentials.revoke(db, *credentials.every(db, "reset"))
        visit.log_act(words.format(account.name))
    return see(_PAGE)


@router.post("/invitations")
def invite(visit: Organiser, team: Annotated[str, Form()] = "") -> Response:
    with shown_in_full(), transaction(db := visit.db):
        found = membership.team_called(visit.served, db, team)
        link = membership.link_to(db, Credential("invitation", visit.account.id, found.id))
        visit.log_act(f"Made an invitation to {found.name}.")
    advice = f"Send it to one person, who can use it once within 30 days to join {found.name}."
    return secret_page(visit, "An invitation", link, advice, _PAGE)


@router.post("/roster")
def invite_roster(visit: Organiser) -> Response:
    with shown_in_full(), transaction(visit.db):
        if not (invited := list(membership.roster_links(visit.served, visit.db))):
            raise conflict("the league has no roster", "Add 'roster: class.csv' to it.")
        visit.log_act("Made invitations for the roster.")
    rows = ([*person.columns.values(), link] for person, link in invited)
    write_spreadsheet(text := io.StringIO(), [*invited[0][0].columns, "invitation"], rows, ",")
    return download("invitations.csv", text.getvalue().encode(), "text/csv")


@router.post("/credentials/{number}/revoke")
def revoke(visit: Organiser, number: Number) -> Response:
    with transaction(db := visit.db):
        for found in (*credentials.every(db, "token"), *credentials.every(db, "invitation")):
            if found.id == number:
                whose = accounts.get(db, found.account) or teams.get(db, found.team)
                credentials.revoke(db, found)
                visit.log_act(
                    f"Revoked {found.kind} {number} of {whose.name if whose else 'no team'}."
                )
                return see(_PAGE)
    raise not_found("token or invitation")
