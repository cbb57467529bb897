"""Asks GitHub or an OpenID Connect provider who a person is, by OAuth 2 with PKCE."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import httpx2
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.httpx_client import OAuth2Client

from arena.inputs.text import read_text
from arena.league.server_settings import Provider
from arena.matches.errors import HostError

_SECONDS = 10
_MALFORMED_ANSWER = (ValueError, LookupError, TypeError, AttributeError, httpx2.InvalidURL)


class Identity(NamedTuple):
    id: str
    """The provider's address, a space, and its lasting id for the person."""
    name: str


class _Endpoints(NamedTuple):
    authorization_endpoint: str
    token_endpoint: str
    userinfo_endpoint: str


def client_secret(provider: Provider) -> str:
    return read_text(provider.secret_file, 1 << 12).strip()


def authorization_url(provider: Provider, callback: str, state: str, verifier: str) -> str:
    with _client(provider, callback) as (client, endpoints):
        url = endpoints.authorization_endpoint
        return str(client.create_authorization_url(url, state, code_verifier=verifier)[0])


def identify(provider: Provider, callback: str, code: str, verifier: str) -> Identity:
    with _client(provider, callback) as (client, endpoints):
        client.fetch_token(endpoints.token_endpoint, code=code, code_verifier=verifier)
        person = client.get(endpoints.userinfo_endpoint).raise_for_status().json()
        subject = person["id" if provider.kind == "github" else "sub"]
        if type(subject) not in (str, int) or subject == "" or not str(subject).isprintable():
            raise ValueError("its answer has no id for the person")
        name = person.get("login") or person.get("preferred_username") or person.get("name")
        return Identity(f"{provider.url} {subject}", str(name or ""))


@contextmanager
def _client(provider: Provider, callback: str) -> Iterator[tuple[OAuth2Client, _Endpoints]]:
    """Raises `HostError` if the provider cannot be reached, or refuses."""
    try:
        with OAuth2Client(
            provider.client_id,
            client_secret(provider),
            "client_secret_post" if provider.kind == "github" else "client_secret_basic",
            scope=None if provider.kind == "github" else "openid profile",
            redirect_uri=callback,
            code_challenge_method="S256",
            timeout=_SECONDS,
        ) as client:
            yield client, _endpoints(provider)
    except (httpx2.HTTPError, AuthlibBaseError, *_MALFORMED_ANSWER) as error:
        raise HostError(f"logging in with {provider.name} failed ({error!r})") from None


def _endpoints(provider: Provider) -> _Endpoints:
    url = provider.url
    if provider.kind == "github":
        api = "https://api.github.com" if url == "https://github.com" else f"{url}/api/v3"
        oauth = f"{url}/login/oauth"
        return _Endpoints(f"{oauth}/authorize", f"{oauth}/access_token", f"{api}/user")
    answer = httpx2.get(f"{url}/.well-known/openid-configuration", timeout=_SECONDS)
    described = answer.raise_for_status().json()
    return _Endpoints._make(described[name] for name in _Endpoints._fields)
