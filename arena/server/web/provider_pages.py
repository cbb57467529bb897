"""Logging in through GitHub or an OpenID Connect provider."""

import hmac
import json
import secrets
from http import HTTPStatus

from fastapi import APIRouter, Response

from arena.league.server_settings import Provider
from arena.matches.errors import HostError
from arena.server import providers
from arena.server.error_log import log_error
from arena.server.refusals import RefusedError, forbidden, not_found
from arena.server.state import accounts, credentials
from arena.server.state.credentials import LIFETIMES, Credential
from arena.server.web.answers import see
from arena.server.web.rate_limits import Limit, address_of
from arena.server.web.sign_up_pages import own_page, start_session
from arena.server.web.turns import PROVIDER_TURN
from arena.server.web.visits import Anyone, Visit

router = APIRouter()


@router.get("/log-in/{kind}", dependencies=[PROVIDER_TURN])
def begin(visit: Anyone, kind: str, next: str = "") -> Response:
    provider, callback = _provider(visit, kind)
    state, verifier = secrets.token_hex(16), secrets.token_hex(32)
    try:
        response = see(providers.authorization_url(provider, callback, state, verifier))
    except HostError as error:
        raise _failed(visit, provider, error) from None
    visit.set_cookie(response, kind, f"{state}.{verifier}.{own_page(next)}", LIFETIMES["identity"])
    return response


@router.get("/log-in/{kind}/callback", dependencies=[PROVIDER_TURN])
def finish(visit: Anyone, kind: str, code: str = "", state: str = "") -> Response:
    provider, callback = _provider(visit, kind)
    expected, verifier, wanted = [*visit.cookie(kind).split(".", 2), "", ""][:3]
    if not expected or not hmac.compare_digest(expected.encode(), state.encode()):
        raise forbidden("this log-in did not begin in this browser, or took too long", "Try again.")
    if not code:
        raise forbidden(f"{provider.name} did not log you in", "Try again.")
    try:
        identity = providers.identify(provider, callback, code, verifier)
    except HostError as error:
        raise _failed(visit, provider, error) from None
    if account := accounts.with_identity(visit.db, identity.id):
        response = start_session(visit, account, own_page(wanted))
    else:  # The league's own way to sign up still decides.
        response = see(own_page(wanted) if wanted.startswith("/join/") else "/sign-up")
        secret = credentials.issue(visit.db, Credential("identity", label=json.dumps(identity)))
        visit.set_cookie(response, "identity", secret, LIFETIMES["identity"])
    visit.set_cookie(response, kind, "", 0)
    return response


def _provider(visit: Visit, kind: str) -> tuple[Provider, str]:
    """The provider, and the address to which it sends people back."""
    visit.limits.hit(Limit.LOG_IN_BY_ADDRESS, address_of(visit.request))
    for provider in visit.served.spec.server.providers:
        if provider.kind == kind:
            return provider, f"{visit.status.address}/log-in/{kind}/callback"
    raise not_found("way to log in")


def _failed(visit: Visit, provider: Provider, error: HostError) -> RefusedError:
    log_error(visit.served, "Logging in", error)
    fix = "Try again, or tell the organiser."
    return RefusedError(f"{provider.name} did not say who you are", fix, HTTPStatus.BAD_GATEWAY)
