"""What holds for every request: a limit on its size, and the headers that protect a browser."""

from http import HTTPStatus

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arena.server.refusals import forbidden
from arena.site.rendering import LIVE_POLICY

FORM_BYTES = 64 << 10

_HEADERS = {
    "Content-Security-Policy": f"{LIVE_POLICY}; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_LIMIT = "arena.body_limit"


def allow_body(scope: Scope, size: int, refusal: str) -> None:
    """Let this request's body be larger than a form's. Call it before reading the body."""
    scope["state"][_LIMIT] = size, refusal


def refuse_other_sites(request: Request, url: str | None) -> None:
    """A browser says where each form comes from, and no page can lie. `url` is a proxy's."""
    own = url or f"http://{request.headers.get('host')}"
    if request.method != "GET" and request.headers.get("origin") != own:
        fix = f"Use the pages at {own}. Behind a proxy, the league needs 'url' under 'server'."
        raise forbidden("this form did not come from this server's own pages", fix)


class Guards:
    def __init__(self, app: ASGIApp, url: str | None) -> None:
        self._app, self._headers = app, dict(_HEADERS)
        if (url or "").startswith("https:"):
            self._headers["Strict-Transport-Security"] = "max-age=31536000"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        state, received = scope.setdefault("state", {}), 0
        state[_LIMIT] = FORM_BYTES, "The request is too large."

        def refuse_over_limit(size: int) -> None:
            if size > state[_LIMIT][0]:
                raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, state[_LIMIT][1])

        async def receive_within_limit() -> Message:
            nonlocal received
            refuse_over_limit(int(Headers(scope=scope).get("content-length", 0)))
            message = await receive()
            refuse_over_limit(received := received + len(message.get("body", b"")))
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in self._headers.items():
                    headers.setdefault(name, value)
            await send(message)

        if scope["method"] == "HEAD":  # Monitors send it. The server leaves out the body.
            scope = {**scope, "method": "GET"}
        await self._app(scope, receive_within_limit, send_with_headers)
