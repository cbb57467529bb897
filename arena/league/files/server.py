"""The `server` section of a league file."""

import re
from pathlib import Path
from typing import Annotated

from arena.inputs.errors import quoted
from arena.inputs.keys import Keys, kept, one_of, read_by, whole
from arena.inputs.values import Value
from arena.league.files.limits import Size, size_from
from arena.league.server_settings import Provider, ServerSettings

_USUAL = ServerSettings()
_SIGN_UPS = ("open", "code", "roster", "closed")


def _address(value: Value) -> str:
    if not re.fullmatch(r"https?://[^\s/?#@]+(/[^\s?#]*)?", value.text(), re.IGNORECASE):
        fix = "Write it like 'https://arena.example.org'."
        raise value.error(f"{quoted(value.text())} is not a web address", fix)
    return value.text().rstrip("/")


def _origin(value: Value) -> str:
    """The address as a browser writes it in the header `Origin`."""
    if (address := _address(value).lower()).count("/") > 2:
        fix = "Give it a host name of its own, and leave out the path."
        raise value.error("the server cannot live under a path", fix)
    return address.removesuffix(":443" if address.startswith("https") else ":80")


def _paragraphs(value: Value) -> str:
    return value.content if isinstance(value.content, str) else value.text()


class ProviderKeys(Keys):
    client_id: Annotated[str, read_by(Value.text)]
    secret_file: Annotated[Path, read_by(lambda v: v.place.file.parent / v.text())]
    url: Annotated[str, read_by(_address)] = "https://github.com"
    name: Annotated[str | None, read_by(Value.name)] = None


class ServerKeys(Keys):
    url: Annotated[str | None, read_by(_origin)] = None
    sign_up: Annotated[str | None, one_of(_SIGN_UPS, "way to sign up")] = None
    join_code: Annotated[str | None, read_by(Value.text, str | int)] = None
    team_size: Annotated[int, whole(1, 100)] = _USUAL.team_size
    ladder_games: Annotated[int, whole(1, 2000)] = _USUAL.ladder_games
    finals: Annotated[str, one_of(("live", "released"), "way to show finals")] = _USUAL.finals
    uploads_a_day: Annotated[int, whole(1, 100_000)] = _USUAL.uploads_a_day
    challenges_a_day: Annotated[int, whole(0, 100_000)] = _USUAL.challenges_a_day
    human_games: Annotated[int, whole(0, 200)] = _USUAL.human_games
    upload_size: Annotated[Size, size_from(1 << 10)] = _USUAL.upload_size
    build_disk: Annotated[Size, size_from(1 << 20)] = _USUAL.build_disk
    team_disk: Annotated[Size, size_from(1 << 10)] = _USUAL.team_disk
    disk: Annotated[Size, size_from(1 << 20)] = _USUAL.disk
    rules: Annotated[str, read_by(_paragraphs)] = _USUAL.rules
    github: Annotated[Value | None, kept(ProviderKeys | None)] = None
    oidc: Annotated[Value | None, kept(ProviderKeys | None)] = None

    @classmethod
    def _fix_for_unknown(cls, name: str) -> str:
        if name in ("deadline", "stages", "roster", "bots", "maps", "players", "clock"):
            return "It is a key of the league itself, so write it outside 'server:', unindented."
        return super()._fix_for_unknown(name)


def read_server(section: Value | None, *, has_roster: bool) -> ServerSettings:
    keys = ServerKeys.read(given := ServerKeys.given(section) if section else {})
    sign_up = keys.sign_up or ("code" if keys.join_code else "roster" if has_roster else "open")
    if sign_up == "code" and not keys.join_code:
        raise given["sign_up"].error("there is no join code", "Add 'join_code: ...' beside it.")
    if sign_up == "open" and keys.join_code:
        cause = "anyone can sign up, so the join code would not be asked for"
        raise given["sign_up"].error(cause, "Write 'sign_up: code', or remove 'join_code'.")
    if sign_up == "roster" and not has_roster:
        raise given["sign_up"].error("the league has no roster", "Add 'roster: class.csv' to it.")
    providers = tuple(_provider(kind, given[kind]) for kind in ("github", "oidc") if kind in given)
    plain = {name: value for name, value in keys if name in ServerSettings._fields}
    return ServerSettings(**plain)._replace(sign_up=sign_up, providers=providers)


def _provider(kind: str, section: Value) -> Provider:
    keys = ProviderKeys.read(ProviderKeys.given(section, url=kind == "oidc"))
    name = keys.name or {"github": "GitHub", "oidc": "single sign-on"}[kind]
    return Provider(kind, name, keys.url, keys.client_id, keys.secret_file)
