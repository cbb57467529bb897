"""Puts the routes together, and turns each kind of error into an answer."""

from http import HTTPStatus
from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exception_handlers import request_validation_exception_handler
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp

from arena.server.error_log import HOST_FAILURES, log_error
from arena.server.refusals import RefusedError
from arena.server.served_league import ServedLeague
from arena.server.web import (
    account_pages,
    api,
    asset_files,
    human_game_pages,
    organiser_pages,
    people_pages,
    private_game_pages,
    provider_pages,
    public_pages,
    sign_up_pages,
    team_pages,
)
from arena.server.web.guards import Guards
from arena.server.web.rate_limits import RateLimits
from arena.site.rendering import MENU, render

PAGES = (
    sign_up_pages,
    provider_pages,
    account_pages,
    team_pages,
    private_game_pages,
    organiser_pages,
    people_pages,
    human_game_pages,
    asset_files,
    public_pages,
)


class _GuardedApp(FastAPI):
    def build_middleware_stack(self) -> ASGIApp:
        """The answer to a defect would not pass through a middleware added in the usual way."""
        return Guards(super().build_middleware_stack(), self.state.served.spec.server.url)


def make_app(served: ServedLeague) -> FastAPI:
    app = _GuardedApp(
        title="Power Grid Arena",
        version=version("powergrid-arena"),
        docs_url=None,  # Those pages load scripts from elsewhere.
        redoc_url=None,
        redirect_slashes=False,
    )
    app.state.served, app.state.limits = served, RateLimits()
    app.include_router(api.router)
    for pages in PAGES:
        app.include_router(pages.router, include_in_schema=False)
    for kind in (Exception, HTTPException, ClientDisconnect, RefusedError, *HOST_FAILURES):
        app.add_exception_handler(kind, _answer)
    app.exception_handler(RequestValidationError)(_answer_invalid)
    app.add_middleware(GZipMiddleware, compresslevel=3)
    return app


def _is_api(request: Request) -> bool:
    return request.url.path.startswith(("/api/", "/healthz"))


async def _answer_invalid(request: Request, error: RequestValidationError) -> Response:
    if _is_api(request):
        return await request_validation_exception_handler(request, error)
    where, field = error.errors()[0]["loc"][:2]
    if where == "path":
        return _answer(request, HTTPException(HTTPStatus.NOT_FOUND))
    return _answer(request, RefusedError(f"'{field}' is missing or not valid", "Fill it in."))


def _answer(request: Request, error: Exception) -> Response:
    served: ServedLeague = request.app.state.served
    headers: dict[str, str] = {}
    if isinstance(error, RefusedError):
        status, message = error.status, error.message
    elif isinstance(error, HTTPException):
        status, message, headers = error.status_code, error.detail, dict(error.headers or {})
        message = "There is no such page." if status == HTTPStatus.NOT_FOUND else message
    elif isinstance(error, ClientDisconnect):
        status, message = HTTPStatus.BAD_REQUEST, "The request was cut short."
    else:  # Its text may name the host's files.
        log_error(served, "Web application", error)
        known = isinstance(error, HOST_FAILURES)
        status = HTTPStatus.SERVICE_UNAVAILABLE if known else HTTPStatus.INTERNAL_SERVER_ERROR
        message = "The server could not do this. Try again later, or tell the organiser."
    if _is_api(request) and status == HTTPStatus.UNAUTHORIZED:
        headers["WWW-Authenticate"] = "Bearer"
    if _is_api(request) or request.headers.get("accept") == "application/json":
        return JSONResponse({"detail": message}, status, headers)
    if status == HTTPStatus.UNAUTHORIZED and request.method == "GET":
        log_in = request.url.replace(scheme="", netloc="", path="/log-in", query="")
        log_in = log_in.include_query_params(next=request.url.path)
        return RedirectResponse(log_in, HTTPStatus.SEE_OTHER)
    values = {"league": served.spec, "message": message, "status": status}
    page = render("server/error.html", "/", live=True, **values)
    return HTMLResponse(page.replace(MENU.encode(), b""), status, headers)
