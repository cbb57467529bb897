"""Serves the people's seats of one `arena play`, to this machine alone."""

import os
import secrets
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from http import HTTPStatus

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.types import ASGIApp

from arena.host.confine.cores import CAN_PIN
from arena.referee.live_game import LiveGame
from arena.server.listening import address_of, listen
from arena.server.refusals import RefusedError, not_found
from arena.server.web import asset_files
from arena.server.web.guards import Guards, refuse_other_sites
from arena.server.web.seat_routes import HumanSeat, seat_router

_HOST = "127.0.0.1"
_CORES = os.sched_getaffinity(0) if CAN_PIN else None
"""The cores that this process had before its referee pinned it."""


def seats_app(live: LiveGame, seats: dict[str, int]) -> ASGIApp:
    """`seats` has each person's seat, under the secret in its address."""

    def find_seat(request: Request, game: str) -> HumanSeat:
        refuse_other_sites(request, None)
        for secret, number in seats.items():
            if secrets.compare_digest(secret.encode(), game.encode()):
                return HumanSeat(live, number, "Your game")
        raise not_found("seat")

    def refuse(_: Request, error: RefusedError) -> Response:
        return JSONResponse({"detail": error.message}, HTTPStatus(error.status))

    app = FastAPI(openapi_url=None)
    app.include_router(seat_router(find_seat))
    app.include_router(asset_files.router)
    app.exception_handler(RefusedError)(refuse)
    # Another site could point its own name at this machine, and so pass for the page itself.
    return Guards(TrustedHostMiddleware(app, [_HOST, "localhost"]), None)


@contextmanager
def serving_seats(live: LiveGame, people: Sequence[int], port: int) -> Iterator[list[str]]:
    """Serve these seats during the block, from a thread. Gives the address of each."""
    seats = {secrets.token_urlsafe(16): number for number in people}
    config = uvicorn.Config(
        seats_app(live, seats),
        ws="none",
        lifespan="off",
        log_level="error",
        access_log=False,
        proxy_headers=False,
        timeout_graceful_shutdown=1,
    )
    server = uvicorn.Server(config)
    with listen(_HOST, port, "Choose another --port.") as listener:
        addresses = [f"{address_of(listener)}/play/{secret}/" for secret in seats]
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield addresses
        finally:
            server.should_exit = True
            thread.join()


def open_browser(address: str) -> None:
    """Open a page in a process that is not pinned with the game, and that no Ctrl-C reaches."""

    def start() -> None:
        if _CORES is not None:
            os.sched_setaffinity(0, _CORES)  # This frees only the thread, and what it starts.
        nowhere = subprocess.DEVNULL
        command = [sys.executable, "-P", "-m", "webbrowser", "-t", address]
        subprocess.run(
            command, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True
        )

    threading.Thread(target=start, daemon=True).start()
