"""Logged-in people for a server, what they read on its pages, and a server of pages alone."""

import html
import re
from itertools import count
from unittest.mock import patch

from argon2 import PasswordHasher
from argon2.profiles import CHEAPEST
from starlette.testclient import TestClient

from arena.server import passwords
from arena.server.served_league import Part, ServedLeague
from arena.server.state import accounts, credentials, messages, status, teams
from arena.server.state.credentials import Credential
from arena.server.web.app import make_app
from arena.store.writer import ResultsWriter
from tests.server.servers import LEAGUE, Server

PASSWORD = "a good password"

_numbers = count(1)
_CHEAP_HASHER = PasswordHasher.from_parameters(CHEAPEST)


class WebApp(Server):
    """The web application alone, in this process. It starts at once, and its uploads stay queued.

    `settings` are the keys under `server`, and `league` has more keys for the league file.
    """

    def __init__(self, folder, settings="", league=""):
        super().__init__(folder)
        self.file.write_text(f"{LEAGUE}{league}\nserver: {{{settings}}}\n")
        self.served = ServedLeague.read(str(self.file), self.out)
        self.url = self.served.spec.server.url or "http://cup.invalid"
        with self.state() as db, ResultsWriter.open(self.served.results(Part.LADDER)):
            status.update(db, address=self.url)
        self.served.uploads.mkdir(exist_ok=True)
        self.app = make_app(self.served)

    def client(self, token=None, address="192.0.2.1"):
        """`address` is only what the application is told. No socket is opened."""
        headers = {"Authorization": f"Bearer {token}"} if token else {"Origin": self.url}
        return TestClient(
            self._hashing_cheaply,
            self.url,
            headers=headers,
            follow_redirects=False,
            client=(address, 1),
        )

    async def _hashing_cheaply(self, scope, receive, send):
        with patch.object(passwords, "_HASHER", _CHEAP_HASHER):
            await self.app(scope, receive, send)


def unique(word):
    """A name that no other test on a shared server has used."""
    return f"{word}{next(_numbers)}"


class Person:
    """Someone with a session and a token. Signing up would cost a password's hash each time."""

    def __init__(self, server, team=None, *, organiser=False):
        self.server, self.name = server, unique("person")
        with server.state() as db:
            self.team = team and (teams.named(db, team) or teams.add(db, team))
            account = accounts.add(db, self.name, _CHEAP_HASHER.hash(PASSWORD), None)
            accounts.save(db, account._replace(team=team and self.team.id, organiser=organiser))
            self.id = account.id
            self.session = credentials.issue(db, Credential("session", self.id))
            self.token = credentials.issue(db, Credential("token", self.id))
        self.client = server.client()
        self.client.headers["Cookie"] = f"arena-session={self.session}"

    def get(self, path):
        return self.client.get(path)

    def post(self, path, **form):
        return self.client.post(path, data=form)

    def change(self, other, change):
        """An organiser's act on an account."""
        return self.post(f"/organiser/people/accounts/{other.id}", change=change)

    def invitation(self):
        return link_in(self.post(f"/teams/{self.team.id}/invitations"))

    def ways_in(self):
        """Whether the session works, and whether the token does."""
        through_api = self.server.get("/api/v1/submissions/0", self.token)
        return self.get("/account").status_code == 200, through_api.status_code != 401


def sign_up(client, name, path="/sign-up", **form):
    return client.post(path, data={"name": name, "password": PASSWORD, **form})


def log_in(client, name, password=PASSWORD, **form):
    return client.post("/log-in", data={"name": name, "password": password, **form})


def link_in(answer):
    """The path of the invitation or the reset link on a page."""
    return re.search(r"/(join|reset)/pga_\w+", answer.text)[0]


def said(answer):
    """The status of a refusal, and the first sentence of its message."""
    if answer.headers.get("content-type") == "application/json":
        message = answer.json().get("detail", "")
    else:
        found = re.search(r'role="alert"[^>]*>([^<]*)', answer.text)
        message = html.unescape(found[1]) if found else ""
    return answer.status_code, message.partition(". ")[0]


def leads_to(answer):
    assert answer.status_code == 303, said(answer)
    return answer.headers["location"]


def account_named(server, name):
    with server.state() as db:
        return accounts.named(db, name)


def team_of(server, name):
    """The name of an account's team, if it has one."""
    with server.state() as db:
        team = teams.get(db, accounts.named(db, name).team)
    return team and team.name


def acts_of(server, author):
    """What the log says that someone did, oldest first."""
    with server.state() as db:
        return [act.text for act in messages.latest(db, "act")[::-1] if act.author == author]


def errors_of(server, source):
    with server.state() as db:
        return [error.text for error in messages.latest(db, "error") if error.author == source]
