"""One request, and who has made it. Pages take only a cookie, and the API takes only a token."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from http import HTTPStatus
from typing import Annotated

from fastapi import Depends, Path, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from arena.server.membership import Visitor, visitor_with
from arena.server.refusals import RefusedError, forbidden, not_found
from arena.server.served_league import Part, ServedLeague
from arena.server.state import credentials, messages, status, teams
from arena.server.state.accounts import Account
from arena.server.state.database import Database, open_state
from arena.server.state.status import Status
from arena.server.state.teams import Team
from arena.server.web.guards import refuse_other_sites
from arena.server.web.rate_limits import RateLimits

Number = Annotated[int, Path(ge=0, lt=1 << 53)]
"""An id in an address."""


@dataclass
class Visit:
    request: Request
    served: ServedLeague
    db: Database
    visitor: Visitor | None = None

    @cached_property
    def status(self) -> Status:
        return status.read(self.db)

    @property
    def limits(self) -> RateLimits:
        limits: RateLimits = self.request.app.state.limits
        return limits

    @property
    def who(self) -> Visitor:
        """The visitor, who must be known."""
        if self.visitor is None:
            raise RefusedError("you are not logged in", "Log in first.", HTTPStatus.UNAUTHORIZED)
        return self.visitor

    @property
    def account(self) -> Account:
        account = self.who.account
        assert account is not None  # A session always has one.
        return account

    @property
    def finals_are_public(self) -> bool:
        return self.served.spec.server.finals == "live" or self.status.finals_released

    @property
    def parts(self) -> list[Part]:
        """The rated parts that the visitor may see, with the latest last."""
        allowed = self.finals_are_public or (self.visitor is not None and self.visitor.organiser)
        finals = allowed and self.status.finals_began and self.served.has_results(Part.FINALS)
        return [Part.LADDER, Part.FINALS] if finals else [Part.LADDER]

    def team(self, number: int) -> Team:
        """A team whose private pages are open to the visitor."""
        if not self.who.may_see(number) or (team := teams.get(self.db, number)) is None:
            raise not_found("team of yours")
        return team

    def log_act(self, text: str) -> None:
        messages.add(self.db, "act", self.who.name, text)

    def cookie(self, name: str) -> str:
        return self.request.cookies.get(self._cookie_name(name), "")

    def set_cookie(self, response: Response, name: str, value: str, seconds: float) -> None:
        """With no `seconds`, this deletes the cookie."""
        name, secure = self._cookie_name(name), self._is_secure
        response.set_cookie(name, value, int(seconds), secure=secure, httponly=True, samesite="lax")

    @property
    def _is_secure(self) -> bool:
        return (self.served.spec.server.url or "").startswith("https:")

    def _cookie_name(self, name: str) -> str:
        """A browser lets no other host set a cookie with this prefix."""
        return f"__Host-arena-{name}" if self._is_secure else f"arena-{name}"


def _visit(request: Request) -> Iterator[Visit]:
    with open_state((served := request.app.state.served).folder) as db:
        yield Visit(request, served, db)


def _page_visit(visit: Annotated[Visit, Depends(_visit)]) -> Visit:
    refuse_other_sites(visit.request, visit.served.spec.server.url)
    if secret := visit.cookie("session"):
        visit.visitor = visitor_with(visit.db, credentials.find(visit.db, "session", secret))
    return visit


def _api_visit(
    visit: Annotated[Visit, Depends(_visit)],
    token: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
) -> Visit:
    if token is not None:
        found = credentials.find(visit.db, "token", token.credentials)
        visit.visitor = visitor_with(visit.db, found)
    return visit


Anyone = Annotated[Visit, Depends(_page_visit)]
AnyClient = Annotated[Visit, Depends(_api_visit)]
NoClient = Annotated[Visit, Depends(_visit)]


async def _logged_in(visit: Anyone) -> Visit:
    _ = visit.who
    return visit


async def _organiser(visit: Anyone) -> Visit:
    if not visit.who.organiser:
        raise forbidden("this page is for the organiser", "Log in with an organiser's account.")
    return visit


async def _known_client(visit: AnyClient) -> Visit:
    if visit.visitor is None:
        cause, fix = "the token is missing, wrong or revoked", "Make a new one under Account."
        raise RefusedError(cause, fix, HTTPStatus.UNAUTHORIZED)
    return visit


LoggedIn = Annotated[Visit, Depends(_logged_in)]
Organiser = Annotated[Visit, Depends(_organiser)]
KnownClient = Annotated[Visit, Depends(_known_client)]
