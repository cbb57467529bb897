"""Makes the answers to a browser: pages with the server's menu, downloads and redirections."""

from http import HTTPStatus

from fastapi import Response
from fastapi.responses import HTMLResponse, RedirectResponse

from arena.inputs.times import written
from arena.server.served_league import Part
from arena.server.state import messages
from arena.server.web.visits import Visit
from arena.site.rendering import MENU, render


def page(visit: Visit, template: str, status: int = HTTPStatus.OK, **values: object) -> Response:
    values |= {"league": visit.served.spec, "visitor": visit.visitor}
    content = render(f"server/{template}.html", "/", live=True, **values)
    return HTMLResponse(with_menu(content, menu(visit)), status)


def with_menu(content: bytes, own_menu: bytes) -> bytes:
    return content.replace(MENU.encode(), own_menu, 1)


def menu(visit: Visit) -> bytes:
    visitor, path, parts = visit.visitor, visit.request.url.path, visit.parts
    links = [(part.capitalize(), f"/{part}/") for part in reversed(parts)]
    links.append(("Take part", "/start"))
    links += [("Play", "/play")] if visit.served.spec.server.human_games else []
    if visitor is not None:
        links.append(("My team", f"/teams/{visitor.team.id}" if visitor.team else "/team"))
        links += [("Organiser", "/organiser")] if visitor.organiser else []
    links.append(("Account", "/account") if visitor else ("Log in", "/log-in"))
    if path.startswith("/uploads/") and visitor and visitor.team:
        path = f"/teams/{visitor.team.id}"
    return render(
        "server/menu.html",
        "/",
        links=links,
        path=f"/{parts[-1]}/" if path == "/" else path,
        situation=situation(visit),
        announcements=messages.latest(visit.db, "announcement", 1),
    )


def situation(visit: Visit) -> str:
    """What the competition is doing, in a sentence or two."""
    status, deadline, closed = visit.status, visit.served.deadline(), visit.served.is_closed()
    if status.finals_began and closed:
        state = "are over" if status.activity == "done" else "are being played"
        state = "are paused" if status.paused and status.activity != "done" else state
        if visit.finals_are_public:
            return f"The finals {state}."
        only = "Only organisers can see them until they are released"
        later = only if Part.FINALS in visit.parts else "The organiser will release the results"
        return f"The finals {state}. {later}."
    if closed and visit.served.spec.stages:
        return "The deadline has passed. The finals begin once the last uploads are checked."
    doing = {
        "admitting": "The ladder is starting.",
        "playing": "The ladder is playing.",
        "stalled": "The ladder is waiting for more bots.",
        "done": "The ladder is resting, as every bot has its games.",
        "failing": "The ladder is held up by a fault of the server.",
    }[status.activity]
    doing = "The organiser has paused the games." if status.paused else doing
    if deadline is None:
        return doing
    return f"{doing} Uploads {'closed' if closed else 'close'} at {written(deadline)}."


def see(address: str) -> Response:
    return RedirectResponse(address, HTTPStatus.SEE_OTHER)


def secret_page(visit: Visit, title: str, secret: str, advice: str, back: str) -> Response:
    return page(visit, "secret", title=title, secret=secret, advice=advice, back=back)


def download(name: str, content: bytes, media_type: str = "application/zip") -> Response:
    """`name` must need no escapes."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=headers, media_type=media_type)
