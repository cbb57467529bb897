"""Signing up, with or without an invitation, and logging in and out."""

import json
import re
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Form, Response
from pydantic import BaseModel

from arena.server import membership
from arena.server.passwords import hash_password, is_password
from arena.server.providers import Identity
from arena.server.refusals import RefusedError, forbidden
from arena.server.state import accounts, credentials, messages, teams
from arena.server.state.accounts import Account
from arena.server.state.credentials import LIFETIMES, Credential
from arena.server.state.database import name_key, transaction
from arena.server.web.answers import page, see
from arena.server.web.rate_limits import Limit, address_of
from arena.server.web.turns import PASSWORD_TURN
from arena.server.web.visits import Anyone, Visit

_NO_INVITATION = "Check that you have the whole link. Otherwise log in, or ask for a new one."

router = APIRouter()


class SignUp(BaseModel):
    name: str = ""
    password: str = ""
    team: str = ""
    code: str = ""


class LogIn(BaseModel):
    name: str = ""
    password: str = ""
    next: str = ""


def own_page(address: str) -> str:
    """The address if it is a page of this server, and otherwise the team's page."""
    return address if re.fullmatch(r"(/\w[\w.-]*)+/?", address, re.ASCII) else "/team"


def start_session(visit: Visit, account: Account, address: str) -> Response:
    secret = membership.open_session(visit.db, account)
    visit.set_cookie(response := see(address), "session", secret, LIFETIMES["session"])
    if visit.cookie("identity"):  # The next person at this browser must not sign up with it.
        visit.set_cookie(response, "identity", "", 0)
    return response


@router.get("/sign-up")
def sign_up_form(visit: Anyone) -> Response:
    return see("/team") if visit.visitor else _form(visit, SignUp(), None)


@router.post("/sign-up", dependencies=[PASSWORD_TURN])
def sign_up(visit: Anyone, form: Annotated[SignUp, Form()]) -> Response:
    address, is_open = address_of(visit.request), visit.served.spec.server.sign_up == "open"
    try:
        visit.limits.hit(Limit.SIGN_UP, address)
        visit.limits.test(Limit.OPEN_SIGN_UP, address)
        visit.limits.test(Limit.JOIN_CODE, address)
        try:
            membership.refuse_uninvited(visit.served, form.code)
        except RefusedError:
            visit.limits.hit(Limit.JOIN_CODE, address)
            raise
        proof = _proof(visit, form)
        with transaction(visit.db):
            account = membership.add_account(visit.db, form.name, *proof)
            if form.team.strip():
                membership.found_team(visit.served, visit.db, account, form.team)
            if is_open:  # A mistake in the form does not count here.
                visit.limits.hit(Limit.OPEN_SIGN_UP, address)
    except RefusedError as error:
        return _form(visit, form, None, error)
    return start_session(visit, account, "/team")


@router.get("/join/{secret}")
def join_form(visit: Anyone, secret: str) -> Response:
    return _form(visit, SignUp(), _invitation(visit, secret))


@router.post("/join/{secret}", dependencies=[PASSWORD_TURN])
def join(visit: Anyone, secret: str, form: Annotated[SignUp, Form()]) -> Response:
    invitation, db = _invitation(visit, secret), visit.db
    try:
        visit.limits.hit(Limit.SIGN_UP, address_of(visit.request))
        proof = None if visit.visitor else _proof(visit, form)
        with transaction(db):
            account = membership.add_account(db, form.name, *proof) if proof else visit.account
            membership.accept_invitation(visit.served, db, account, _invitation(visit, secret))
            if invitation.organiser:
                messages.add(db, "act", account.name, "Became an organiser, by invitation.")
    except RefusedError as error:
        return _form(visit, form, invitation, error)
    return start_session(visit, account, "/organiser" if invitation.organiser else "/team")


def _invitation(visit: Visit, secret: str) -> Credential:
    if invitation := credentials.find(visit.db, "invitation", secret):
        return invitation
    cause = "this invitation has been used, or has expired"
    raise RefusedError(cause, _NO_INVITATION, HTTPStatus.NOT_FOUND)


def _identity(visit: Visit) -> Identity | None:
    """Who a provider has just said the visitor is."""
    found = credentials.find(visit.db, "identity", visit.cookie("identity"))
    identity = Identity(*json.loads(found.label)) if found else None
    return None if identity and accounts.with_identity(visit.db, identity.id) else identity


def _proof(visit: Visit, form: SignUp) -> tuple[str | None, str | None]:
    """The password's hash or the identity by which a new account will be recognised."""
    identity = _identity(visit)
    return (None, identity.id) if identity else (hash_password(form.password), None)


def _form(
    visit: Visit, form: SignUp, invitation: Credential | None, error: RefusedError | None = None
) -> Response:
    identity = _identity(visit)
    return page(
        visit,
        "sign_up",
        error.status if error else HTTPStatus.OK,
        form=form,
        error=error,
        invitation=invitation,
        team=invitation and teams.get(visit.db, invitation.team),
        identity=identity,
        path=visit.request.url.path,
    )


@router.get("/log-in")
def log_in_form(visit: Anyone, next: str = "") -> Response:
    return page(visit, "log_in", form=LogIn(next=own_page(next)), error=None)


@router.post("/log-in", dependencies=[PASSWORD_TURN])
def log_in(visit: Anyone, form: Annotated[LogIn, Form()]) -> Response:
    try:
        account = check_password(visit, form.name, form.password)
        return start_session(visit, account, own_page(form.next))
    except RefusedError as error:
        return page(visit, "log_in", error.status, form=form, error=error)


def check_password(visit: Visit, name: str, password: str) -> Account:
    address, key = address_of(visit.request), name_key(name)[:100]
    visit.limits.test(Limit.LOG_IN_BY_ADDRESS, address)  # Or each new name would take memory.
    visit.limits.hit(Limit.LOG_IN, key, address)
    visit.limits.hit(Limit.LOG_IN_BY_ADDRESS, address)
    visit.limits.hit(Limit.LOG_IN_BY_ACCOUNT, key)
    account = accounts.named(visit.db, name)
    if not is_password(password, account.password if account else None) or account is None:
        fix = "If you have forgotten it, ask the organiser for a reset link."
        raise forbidden("the name or the password is wrong", fix)
    visit.limits.clear(Limit.LOG_IN, key, address)
    return account


@router.post("/log-out")
def log_out(visit: Anyone) -> Response:
    if session := credentials.find(visit.db, "session", visit.cookie("session")):
        credentials.revoke(visit.db, session)
    visit.set_cookie(response := see("/"), "session", "", 0)
    return response
