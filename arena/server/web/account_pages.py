"""A person's own password and tokens."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Form, Response

from arena.inputs.text import clean_name
from arena.server import membership
from arena.server.passwords import hash_password
from arena.server.refusals import RefusedError, conflict, not_found
from arena.server.state import accounts, credentials
from arena.server.state.accounts import Account
from arena.server.state.credentials import Credential
from arena.server.state.database import transaction
from arena.server.web.answers import page, secret_page, see
from arena.server.web.sign_up_pages import check_password, start_session
from arena.server.web.turns import PASSWORD_TURN
from arena.server.web.visits import Anyone, LoggedIn, Number, Visit

MAX_TOKENS = 20

Text = Annotated[str, Form()]

router = APIRouter()


@router.get("/account")
def account(visit: LoggedIn, changed: bool = False) -> Response:
    tokens = credentials.every(visit.db, "token", visit.account.id)
    return page(visit, "account", tokens=tokens, changed=changed)


@router.post("/account/password", dependencies=[PASSWORD_TURN])
def change_password(visit: LoggedIn, old: Text = "", password: Text = "") -> Response:
    check_password(visit, visit.account.name, old)
    return _set_password(visit, visit.account, hash_password(password))


@router.post("/account/tokens")
def make_token(visit: LoggedIn, label: Text = "") -> Response:
    if len(credentials.every(visit.db, "token", visit.account.id)) >= MAX_TOKENS:
        raise conflict(f"you have {MAX_TOKENS} tokens", "Revoke one first.")
    token = Credential("token", visit.account.id, label=clean_name(label)[:60])
    command = f"export ARENA_TOKEN={credentials.issue(visit.db, token)}"
    advice = f"Then upload with: arena submit {visit.status.address} mybot"
    return secret_page(visit, "Your new token", command, advice, "/account")


@router.post("/account/tokens/{number}/revoke")
def revoke_token(visit: LoggedIn, number: Number) -> Response:
    own = credentials.every(visit.db, "token", visit.account.id)
    if not (found := [token for token in own if token.id == number]):
        raise not_found("token of yours")
    credentials.revoke(visit.db, *found)
    return see("/account")


@router.get("/reset/{secret}")
def reset_form(visit: Anyone, secret: str) -> Response:
    return page(visit, "reset", account=_to_reset(visit, secret))


@router.post("/reset/{secret}", dependencies=[PASSWORD_TURN])
def reset(visit: Anyone, secret: str, password: Text = "") -> Response:
    _to_reset(visit, secret)
    hashed = hash_password(password)
    with transaction(visit.db):  # Only now is it sure that nobody else has used the link.
        return _set_password(visit, _to_reset(visit, secret), hashed)


def _to_reset(visit: Visit, secret: str) -> Account:
    link = credentials.find(visit.db, "reset", secret)
    if found := link and accounts.get(visit.db, link.account):
        return found
    cause = "this reset link has been used, or has expired"
    fix = "Check that you have the whole link, or ask the organiser for a new one."
    raise RefusedError(cause, fix, HTTPStatus.NOT_FOUND)


def _set_password(visit: Visit, whose: Account, hashed: str) -> Response:
    """Whoever knew the old password loses every way in that it gave them."""
    with transaction(visit.db):
        whose = membership.still_admitted(visit.db, whose)._replace(password=hashed)
        accounts.save(visit.db, whose)
        credentials.revoke_all(visit.db, whose.id)
        return start_session(visit, whose, "/account?changed=1")
