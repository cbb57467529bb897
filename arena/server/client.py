"""Uploads a bot to a server, and follows its build and its check."""

import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import httpx2

from arena.bots.find import Repository, find_bot, find_repository, source_name
from arena.bots.repository import fetch
from arena.bots.snapshot import freeze
from arena.inputs.errors import InputError, quoted

TOKEN_VARIABLE = "ARENA_TOKEN"
POLL_SECONDS = 0.5
PATIENCE_SECONDS = 120
"""How long a server that has the upload may be out of reach, as while it restarts."""


def submit_to(url: str, token: str, reference: str, show: Callable[[str], None]) -> bool:
    """Returns whether the bot was accepted. `show` is given the queue and the log as they go."""
    if not (token := token.strip()).isascii() or not token.isprintable() or not token:
        fix = f"Make one under Account at {url}, and run: export {TOKEN_VARIABLE}=..."
        raise InputError(f"{TOKEN_VARIABLE} does not hold a token", fix)
    try:
        api = httpx2.URL(url).copy_with(path="/api/v1/", query=None, fragment=None)
    except httpx2.InvalidURL:
        raise InputError(f"{quoted(url)} is not an address", "Copy it from a browser.") from None
    headers = {"Authorization": f"Bearer {token}"}
    with (
        httpx2.Client(base_url=api, headers=headers, timeout=120) as client,
        tempfile.TemporaryDirectory(prefix="arena-") as folder,
    ):
        with _pack(reference, Path(folder), show).open("rb") as file:
            try:
                upload = _answer(client.post("submissions", files={"file": file}))["id"]
            except httpx2.HTTPError as error:
                cause = f"cannot reach {url} ({error})"
                raise InputError(cause, "Check the address, and try again.") from None
        show(f"The server has it, as upload {upload}. If you stop this command, it carries on.")
        return _follow(client, f"submissions/{upload}", show)


def _pack(reference: str, folder: Path, show: Callable[[str], None]) -> Path:
    """Pack what a league would take of the bot, which leaves out such things as `.git`."""
    source = find_repository(reference) or find_bot(reference, Path())
    name = source.name if isinstance(source, Repository) else source_name(source)
    if isinstance(source, Repository):
        show(f"Fetched commit {fetch(source, files := folder / 'files', lambda: None, show)}")
        source = files
    freeze(source, copy := folder / "copy", assumed=show)
    return Path(shutil.make_archive(str(folder / Path(name).name), "gztar", copy))


def _follow(client: httpx2.Client, upload: str, show: Callable[[str], None]) -> bool:
    shown, place, heard = 0, None, time.monotonic()
    while True:
        try:
            state = client.get(upload).raise_for_status().json()
            log = client.get(f"{upload}/log", params={"offset": shown}).raise_for_status().content
        except httpx2.HTTPError as error:
            if time.monotonic() - heard > PATIENCE_SECONDS:
                cause = f"the server has stopped answering ({error})"
                raise InputError(cause, "It has the upload: see your team's page later.") from None
        else:
            if state["place"] not in (None, place):
                show(f"Place in the queue: {state['place']}")
            if lines := log[: log.rfind(b"\n") + 1]:
                show(lines.decode(errors="replace").removesuffix("\n"))
            shown, place, heard = shown + len(lines), state["place"], time.monotonic()
            if state["status"] in ("accepted", "rejected"):
                return bool(state["status"] == "accepted")
        time.sleep(POLL_SECONDS)


def _answer(response: httpx2.Response) -> Any:
    if response.headers.get("content-type") != "application/json":
        cause = f"{response.url} answered {response.status_code} {response.reason_phrase}"
        raise InputError(cause, "Check that this is the server's address, with its https://.")
    if response.is_error:
        cause, _, fix = str(response.json().get("detail")).partition(". ")
        raise InputError(cause[:1].lower() + cause[1:], fix)
    return response.json()
