"""The settings that only `arena serve` uses."""

from pathlib import Path
from typing import NamedTuple


class Provider(NamedTuple):
    """A service through which people can log in."""

    kind: str
    """Either `github` or `oidc`."""
    name: str
    url: str
    """GitHub's address, or the OpenID Connect issuer."""
    client_id: str
    secret_file: Path


class ServerSettings(NamedTuple):
    """The defaults are those of a league file that leaves the key out. Sizes are in bytes."""

    url: str | None = None
    """The address at which people reach the server, if that is through a proxy."""
    sign_up: str = "open"
    join_code: str | None = None
    team_size: int = 5
    ladder_games: int = 200
    finals: str = "live"
    uploads_a_day: int = 30
    challenges_a_day: int = 20
    human_games: int = 8
    """How many games people may be playing against the bots at a time."""
    upload_size: int = 20 << 20
    build_disk: int = 2 << 30
    team_disk: int = 500 << 20
    disk: int = 50 << 30
    rules: str = ""
    """The organiser's own text for the start page."""
    providers: tuple[Provider, ...] = ()
