"""Logging in through GitHub and OpenID Connect, against a provider on the loopback address."""

import base64
import hashlib
import json
import secrets
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest

from arena.server.state import accounts
from tests.server.people import (
    Person,
    WebApp,
    account_named,
    errors_of,
    leads_to,
    log_in,
    said,
    sign_up,
    team_of,
    unique,
)

CLIENT_ID, CLIENT_SECRET = "the-client", "the-clients-secret"
NAMES = {"github": "GitHub", "oidc": "Single sign-on"}
AUTHORIZE = {"github": "/login/oauth/authorize", "oidc": "/authorize"}
NOT_BEGUN = 403, "This log-in did not begin in this browser, or took too long"

each_kind = pytest.mark.parametrize("kind", NAMES)


class Provider(HTTPServer):
    """Acts as both kinds. It checks the client's secret, the callback and the PKCE verifier."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.codes, self.tokens, self.broken = {}, {}, {}

    def approve(self, kind, address, person):
        """The address to which a browser is sent back, once this person has agreed."""
        assert address.startswith(f"{self.url}{AUTHORIZE[kind]}?")
        asked = dict(parse_qsl(urlsplit(address).query))
        assert (asked["client_id"], asked["code_challenge_method"]) == (CLIENT_ID, "S256")
        assert asked.get("scope") == {"github": None, "oidc": "openid profile"}[kind]
        self.codes[code := secrets.token_hex()] = asked, person
        return f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"

    def answer(self, path, authorization, form):
        if path == "/.well-known/openid-configuration":
            ends = {"authorization": "authorize", "token": "token", "userinfo": "userinfo"}
            return 200, {f"{name}_endpoint": f"{self.url}/{end}" for name, end in ends.items()}
        if path in ("/userinfo", "/api/v3/user"):
            return 200, self.tokens[authorization.removeprefix("Bearer ")]
        if path == "/token":
            client = base64.b64decode(authorization.removeprefix("Basic ")).decode().split(":")
            return self._exchange(client, form, refusal=400)
        assert path == "/login/oauth/access_token"
        return self._exchange([form["client_id"], form["client_secret"]], form, refusal=200)

    def _exchange(self, client, form, refusal):
        asked, person = self.codes.pop(form["code"], ({}, None))
        digest = hashlib.sha256(form["code_verifier"].encode()).digest()
        given = client, form["redirect_uri"], base64.urlsafe_b64encode(digest).decode().rstrip("=")
        wanted = [CLIENT_ID, CLIENT_SECRET], asked.get("redirect_uri"), asked.get("code_challenge")
        if given != wanted:
            return refusal, {"error": "invalid_grant"}
        self.tokens[token := secrets.token_hex()] = person
        return 200, {"access_token": token, "token_type": "bearer"}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"] or 0)).decode()))
        status, content = self.server.broken.get(self.path) or self.server.answer(
            self.path, self.headers["Authorization"], form
        )
        if self.path.startswith("/login/") and "json" not in self.headers["Accept"]:
            content = urlencode(content)  # GitHub answers like this unless it is asked for JSON.
        self.send_response(status)
        self.end_headers()
        self.wfile.write((content if isinstance(content, str) else json.dumps(content)).encode())

    def do_POST(self):
        self.do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def provider():
    with Provider() as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def cup(tmp_path_factory, provider):
    (folder := tmp_path_factory.mktemp("providers")).joinpath("key").write_text(
        f"{CLIENT_SECRET}\n"
    )
    keys = f"{{url: '{provider.url}', client_id: {CLIENT_ID}, secret_file: key}}"
    return WebApp(folder, f"join_code: heron, github: {keys}, oidc: {keys}")


def someone(kind):
    """What the provider says of a new person, and that person's name."""
    name, number = unique("person"), int(unique(""))
    if kind == "github":
        return {"id": number, "login": name, "name": None}, name
    return {"sub": str(number), "preferred_username": name}, name


def begin(client, provider, kind, person, **query):
    return provider.approve(kind, leads_to(client.get(f"/log-in/{kind}", params=query)), person)


def through(client, provider, kind, person, **query):
    return client.get(begin(client, provider, kind, person, **query))


@each_kind
def test_a_newcomer_signs_up_as_the_league_says_and_is_known_from_then_on(cup, provider, kind):
    (person, name), client = someone(kind), cup.client()
    assert f'href="/log-in/{kind}' in client.get("/log-in").text
    assert leads_to(through(client, provider, kind, person)) == "/sign-up"
    assert f'value="{name}"' in client.get("/sign-up").text
    assert client.get("/account").status_code == 303
    assert said(client.post("/sign-up", data={"name": name})) == (403, "That is not the join code")
    leads_to(client.post("/sign-up", data={"name": name, "code": "heron"}))
    assert [*client.cookies] == ["arena-session"]
    assert account_named(cup, name).password is None
    assert log_in(cup.client(), name, "").status_code == 403

    renamed, client = person | {"login": "new", "preferred_username": "new"}, cup.client()
    assert leads_to(through(client, provider, kind, renamed, next="/account")) == "/account"
    assert name in client.get("/account").text

    Person(cup, organiser=True).change(account_named(cup, name), "suspend")
    assert said(through(cup.client(), provider, kind, person)) == (403, "This account is suspended")


def test_an_invitation_is_kept_through_the_visit_to_the_provider(cup, provider):
    (person, name), client, ada = someone("github"), cup.client(), Person(cup, unique("team"))
    link = ada.invitation()
    assert leads_to(through(client, provider, "github", person, next=link)) == link
    leads_to(client.post(link, data={"name": name}))
    assert team_of(cup, name) == ada.team.name


def test_having_the_name_of_an_account_does_not_open_it(cup, provider):
    ada, client = Person(cup), cup.client()
    person = someone("github")[0] | {"login": ada.name}
    assert leads_to(through(client, provider, "github", person)) == "/sign-up"
    assert sign_up(client, ada.name, code="heron").status_code == 409
    assert account_named(cup, ada.name).identity is None


def test_a_callback_works_once_and_only_in_the_browser_that_began(cup, provider):
    (person, name), ada, other = someone("oidc"), cup.client(), cup.client()
    with cup.state() as db:
        accounts.add(db, name, None, f"{provider.url} {person['sub']}")
    callback = begin(ada, provider, "oidc", person, next="//elsewhere.invalid")
    assert said(other.get(callback)) == NOT_BEGUN
    assert said(other.get(callback.partition("&state")[0])) == NOT_BEGUN
    own = begin(other, provider, "oidc", person)
    assert said(other.get(callback)) == NOT_BEGUN
    assert leads_to(ada.get(callback)) == "/team"
    assert said(ada.get(callback)) == NOT_BEGUN

    state = own.partition("&")[2]
    declined = other.get(f"/log-in/oidc/callback?error=access_denied&{state}")
    assert said(declined) == (403, "Single sign-on did not log you in")
    code_of_another = begin(ada, provider, "oidc", person).partition("&")[0]
    assert other.get(f"{code_of_another}&{state}").status_code == 502
    assert other.get("/account").status_code == 303


@pytest.mark.parametrize(
    ("kind", "path", "answer"),
    [
        ("github", "/login/oauth/access_token", (200, {"error": "bad_verification_code"})),
        ("github", "/api/v3/user", (401, {"id": 1})),
        ("github", "/api/v3/user", (200, {"id": None})),
        ("oidc", "/.well-known/openid-configuration", (200, {})),
        ("oidc", "/token", (500, "<h1>Down</h1>")),
        ("oidc", "/token", (200, [])),
        ("oidc", "/userinfo", (200, {"sub": ""})),
        ("oidc", "/userinfo", (200, '{"sub": "\\ud800"}')),
    ],
)
def test_a_failing_provider_lets_nobody_in_and_the_organiser_is_told(
    cup, provider, monkeypatch, kind, path, answer
):
    callback = begin(client := cup.client(), provider, kind, someone(kind)[0])
    with cup.state() as db:
        db.execute("DELETE FROM messages")
    monkeypatch.setitem(provider.broken, path, answer)
    assert said(client.get(callback)) == (502, f"{NAMES[kind]} did not say who you are")
    assert [*client.cookies] == [f"arena-{kind}"]
    (error,) = errors_of(cup, "Logging in")
    assert CLIENT_SECRET not in error


def test_an_odd_name_from_the_provider_is_offered_as_text(cup, provider):
    person, client = someone("oidc")[0] | {"preferred_username": '"><b>\ud800'}, cup.client()
    page = client.get(leads_to(through(client, provider, "oidc", person)))
    assert (page.status_code, '"><b>' in page.text) == (200, False)
