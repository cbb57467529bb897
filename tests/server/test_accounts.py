"""Signing up, teams, passwords, sessions and tokens."""

import csv
import io
import re
import time
from html.parser import HTMLParser

import pytest
from argon2 import Type, extract_parameters

from arena.server import membership
from arena.server.passwords import hash_password, is_password
from arena.server.state import messages, uploads
from tests.server.people import (
    PASSWORD,
    Person,
    WebApp,
    account_named,
    leads_to,
    link_in,
    log_in,
    said,
    sign_up,
    team_of,
    unique,
)

DAY = 86400
WRONG = 403, "The name or the password is wrong"
USED_INVITATION = 404, "This invitation has been used, or has expired"
USED_RESET = 404, "This reset link has been used, or has expired"
BY_INVITATION = 403, "This league is by invitation"
ORGANISERS_TEAMS = 403, "The organiser makes this league's teams"
MARKUP = "\"'><evil onload=x>{{7*7}}"


@pytest.fixture(scope="module")
def cup(tmp_path_factory):
    return WebApp(tmp_path_factory.mktemp("accounts"), "team_size: 2")


def test_anyone_can_sign_up_to_an_open_league_and_then_log_out_and_in(cup):
    client = cup.client()
    assert leads_to(sign_up(client, " Ada  Byron ", team="Engines")) == "/team"
    page = client.get(leads_to(client.get("/team"))).text
    assert ("Engines" in page, "Ada Byron" in page) == (True, True)

    copied = {"Cookie": f"arena-session={client.cookies['arena-session']}"}
    assert cup.get("/account", headers=copied).status_code == 200
    client.post("/log-out")
    assert not client.cookies
    assert leads_to(cup.get("/account", headers=copied)) == "/log-in?next=%2Faccount"

    assert said(log_in(client, "Ada Byron", "not her password")) == WRONG
    assert said(log_in(client, "Nobody")) == WRONG
    assert leads_to(log_in(client, "ada byron", next="/account")) == "/account"
    assert client.get("/account").status_code == 200


@pytest.mark.parametrize(
    ("form", "refusal"),
    [
        ({"password": "seven.."}, (400, "That password is too short or too long")),
        ({"password": "x" * 201}, (400, "That password is too short or too long")),
        ({"team": "x" * 41}, (400, "The team's name is too long, or has no letter or digit")),
        ({"team": "\u3164.."}, (400, "The team's name is too long, or has no letter or digit")),
        ({"team": "greedy@1"}, (400, "A team's name cannot have '@' or end in '(fill 1)'")),
        ({"team": "x (fill 1)"}, (400, "A team's name cannot have '@' or end in '(fill 1)'")),
        ({"team": "Greedy"}, (409, "The team name 'Greedy' is taken")),
    ],
)
def test_a_refused_sign_up_makes_no_account_and_keeps_the_name_but_not_the_password(
    cup, form, refusal
):
    answer = sign_up(cup.client(), name := unique("person"), **form)
    assert said(answer) == refusal
    assert account_named(cup, name) is None
    assert name in answer.text
    assert form.get("password", PASSWORD) not in answer.text


def test_a_name_that_would_pass_for_another_is_taken(cup):
    leads_to(sign_up(cup.client(), "Rosé Team", team="Rosé Team"))
    for name in (
        "ROSÉ  team",
        "Rose\u0301\u00a0Team",
        "\uff32osé Team",
        "Ro\u200bsé Team",
        "Rosé Team\u3164",
        "R\u043esé \u03a4eam",
        "Ros\u0435\u0301 Team",
    ):
        assert sign_up(cup.client(), name).status_code == 409, ascii(name)
        assert sign_up(cup.client(), "Rival", team=name).status_code == 409, ascii(name)
    leads_to(sign_up(cup.client(), "Совы", team="Совы"))


def test_a_join_code_is_needed_where_the_league_has_one(tmp_path):
    cup = WebApp(tmp_path, "join_code: Blue Heron")
    for code in ("", "blue", "héron"):
        assert said(sign_up(cup.client(), "Ada", code=code)) == (403, "That is not the join code")
    leads_to(sign_up(client := cup.client(), "Ada", code=" blue  heron", team="owls"))
    leads_to(sign_up(cup.client(), "Bo", link_in(client.post("/teams/1/invitations"))))
    assert (team_of(cup, "Ada"), team_of(cup, "Bo")) == ("owls", "owls")


def test_the_roster_decides_who_joins_which_team(tmp_path):
    (tmp_path / "class.csv").write_text("student,team\nAda,owls\nBo,owls\nCy,larks\n")
    cup = WebApp(tmp_path, "team_size: 1", "roster: class.csv")
    olga = Person(cup, organiser=True)

    def links():
        text = olga.post("/organiser/people/roster").content.decode("utf-8-sig")
        return {row["student"]: row["invitation"] for row in csv.DictReader(io.StringIO(text))}

    assert said(sign_up(cup.client(), "Ada")) == BY_INVITATION
    first, ada = links(), cup.client()
    assert "Ada, owls" in ada.get(first["Ada"]).text
    leads_to(sign_up(ada, "ada", first["Ada"], team="larks"))
    second = links()
    assert second["Ada"] == ""
    leads_to(sign_up(cup.client(), "bo", second["Bo"]))
    leads_to(sign_up(cup.client(), "cy", first["Cy"]))
    assert [team_of(cup, name) for name in ("ada", "bo", "cy")] == ["owls", "owls", "larks"]
    for used in (first["Ada"], first["Bo"], second["Cy"]):
        assert said(sign_up(cup.client(), "eve", used)) == USED_INVITATION
    assert "Ada, owls" in olga.get("/organiser/people").text
    assert said(ada.post("/teams/1/invitations")) == ORGANISERS_TEAMS
    assert said(Person(cup).post("/team", name="wrens")) == ORGANISERS_TEAMS


def test_a_closed_league_takes_only_those_whom_the_organiser_invites(tmp_path):
    cup = WebApp(tmp_path, "sign_up: closed")
    assert said(sign_up(cup.client(), "Ada")) == BY_INVITATION
    invited = Person(cup, organiser=True).post("/organiser/people/invitations", team="owls")
    leads_to(sign_up(cup.client(), "Ada", link_in(invited)))
    assert team_of(cup, "Ada") == "owls"
    assert not account_named(cup, "Ada").organiser


def test_only_the_latest_link_makes_the_first_organiser_and_only_once(tmp_path):
    cup = WebApp(tmp_path)
    with cup.state() as db:
        earlier, link = (membership.first_organiser_link(db) for _ in range(2))
        assert said(sign_up(cup.client(), "Eve", earlier)) == USED_INVITATION
        assert sign_up(cup.client(), "Olga", link, password="short").status_code == 400
        assert leads_to(sign_up(olga := cup.client(), "Olga", link)) == "/organiser"
        assert "Became an organiser" in olga.get("/organiser/log").text
        assert said(sign_up(cup.client(), "Eve", link)) == USED_INVITATION
        assert membership.first_organiser_link(db) is None


def test_members_share_a_team_up_to_its_size(cup):
    ada, bo = Person(cup, unique("team")), Person(cup)
    first, second = ada.invitation(), ada.invitation()
    assert said(ada.post(first)) == (409, "You are in that team already")
    leads_to(bo.post(first))
    assert said(cup.get(first)) == USED_INVITATION
    assert said(sign_up(cup.client(), "Third", second)) == (409, "That team is full, at 2 members")
    assert account_named(cup, "Third") is None

    upload = cup.upload(bo.token, b"a bot").json()["id"]
    assert bo.name in ada.get(f"/uploads/{upload}").text
    assert said(bo.post("/team", name="Second")) == (409, "You are in a team already")
    elsewhere = Person(cup, unique("team")).invitation()
    assert said(bo.post(elsewhere)) == (409, "You are in a team that has uploaded a bot")


def test_someone_who_changes_team_keeps_no_way_back(cup):
    ada, bo = Person(cup, unique("team")), Person(cup, unique("team"))
    way_back = ada.invitation()
    leads_to(ada.post(bo.invitation()))
    assert team_of(cup, ada.name) == bo.team.name
    assert ada.get(f"/teams/{ada.team.id}").status_code == 404
    assert said(ada.post(way_back)) == USED_INVITATION


def test_a_new_password_ends_every_other_way_in(cup):
    ada, new = Person(cup, unique("team")), "a better password"
    invitation = ada.invitation()
    leads_to(log_in(client := cup.client(), ada.name))
    assert said(ada.post("/account/password", old="a guess", password=new)) == WRONG
    assert ada.ways_in() == (True, True)

    changed = client.post("/account/password", data={"old": PASSWORD, "password": new})
    assert client.get(leads_to(changed)).status_code == 200
    assert ada.ways_in() == (False, False)
    assert said(cup.get(invitation)) == USED_INVITATION
    assert said(log_in(cup.client(), ada.name)) == WRONG
    leads_to(log_in(cup.client(), ada.name, new))


def test_the_latest_reset_link_sets_a_password_once(cup):
    olga, ada, client = Person(cup, organiser=True), Person(cup), cup.client()
    earlier, link = (link_in(olga.change(ada, "reset")) for _ in range(2))
    assert said(client.get(earlier)) == USED_RESET
    assert ada.name in client.get(link).text
    assert client.post(link, data={"password": "short"}).status_code == 400
    assert ada.ways_in() == (True, True)

    assert ada.name in client.get(leads_to(client.post(link, data={"password": "brand new"}))).text
    assert ada.ways_in() == (False, False)
    assert said(cup.client().post(link, data={"password": "someone else's"})) == USED_RESET
    leads_to(log_in(cup.client(), ada.name, "brand new"))


def test_links_and_sessions_expire_but_tokens_do_not(cup, monkeypatch):
    ada, now = Person(cup, unique("team")), time.time()
    links = link_in(Person(cup, organiser=True).change(ada, "reset")), ada.invitation()
    working = {}
    for days in (1, 3, 31):
        monkeypatch.setattr(time, "time", lambda days=days: now + days * DAY)
        working[days] = (*(cup.get(link).is_success for link in links), *ada.ways_in())
    assert working == {
        1: (True, True, True, True),
        3: (False, True, True, True),
        31: (False, False, False, True),
    }


def test_a_token_is_shown_once_and_can_be_revoked_alone(cup):
    ada = Person(cup, unique("team"))
    token = re.search(r"pga_\w+", ada.post("/account/tokens", label="My laptop").text)[0]
    assert cup.upload(token, b"a bot").status_code == 200
    page = ada.get("/account").text
    assert ("My laptop" in page, token in page) == (True, False)
    leads_to(ada.post(re.findall(r"/account/tokens/\d+/revoke", page)[-1]))
    assert said(cup.upload(token, b"a bot")) == (401, "The token is missing, wrong or revoked")
    assert ada.ways_in() == (True, True)


def test_no_file_holds_a_password_or_a_secret(cup):
    olga, name = Person(cup, unique("team"), organiser=True), unique("person")
    leads_to(sign_up(client := cup.client(), name))
    pages = client.post("/account/tokens").text, olga.change(olga, "reset").text, olga.invitation()
    secrets = [re.search(r"pga_(\w{48})", text)[1] for text in pages]
    secrets += [client.cookies["arena-session"], PASSWORD]
    stored = b"".join(file.read_bytes() for file in cup.folder.rglob("*") if file.is_file())
    assert name.encode() in stored
    assert [secret for secret in secrets if secret.encode() in stored] == []
    assert is_password(PASSWORD, account_named(cup, name).password)


def test_a_password_is_hashed_with_argon2id_in_whatever_form_a_keyboard_gives_it():
    hashed = hash_password("café au lait")
    cost = extract_parameters(hashed)
    assert (cost.type, cost.memory_cost >= 64 << 10, cost.time_cost >= 3) == (Type.ID, True, True)
    assert is_password("cafe\u0301 au lait", hashed)


@pytest.mark.parametrize(
    ("settings", "name", "secure"),
    [("", "arena-session", False), ("url: 'https://cup.invalid'", "__Host-arena-session", True)],
)
def test_the_cookie_is_kept_from_scripts_and_other_sites(tmp_path, settings, name, secure):
    answer = sign_up(client := WebApp(tmp_path, settings).client(), "Ada")
    cookie, *flags = answer.headers["set-cookie"].split("; ")
    assert cookie.startswith(f"{name}=pga_")
    usual = {"HttpOnly", "SameSite=lax", "Path=/", f"Max-Age={30 * DAY}"}
    assert {*flags} == (usual | {"Secure"} if secure else usual)
    assert ("strict-transport-security" in answer.headers) == secure
    assert client.get("/account").status_code == 200


def test_behind_a_proxy_only_the_leagues_address_may_send_forms(tmp_path):
    client = (cup := WebApp(tmp_path, "url: 'https://cup.invalid'")).client()
    for origin in ("http://cup.invalid", "https://other.invalid", "https://cup.invalid.invalid"):
        client.headers.update({"Origin": origin, "Host": origin.partition("//")[2]})
        assert sign_up(client, "Ada").status_code == 403
    client.headers.update({"Origin": cup.url, "Host": "behind-the-proxy.invalid"})
    leads_to(sign_up(client, "Ada"))


def test_logging_in_leads_only_to_this_servers_pages(cup):
    ada = Person(cup)
    for address in ("//x.invalid", "https://x.invalid", "/\\x.invalid", "/.//x.invalid", "/a\n"):
        assert leads_to(log_in(cup.client(), ada.name, next=address)) == "/team"


class Page(HTMLParser):
    """A page's `text`, with its attributes' values, and the `names` of its tags and attributes."""

    def __init__(self, answer):
        super().__init__()
        self.text, self.names = "", set()
        self.feed(answer.text)

    def handle_starttag(self, tag, attrs):
        self.names |= {tag, *dict(attrs)}
        self.text += "".join(value or "" for _, value in attrs)

    def handle_data(self, data):
        self.text += data


def test_names_notes_and_logs_stay_text(tmp_path):
    (tmp_path / "class.csv").write_text(f"note,team\nx{MARKUP},owls\n")
    cup = WebApp(tmp_path, "sign_up: open", "roster: class.csv")
    olga, client = Person(cup, organiser=True), cup.client()
    leads_to(sign_up(client, MARKUP, team=MARKUP))
    client.post("/account/tokens", data={"label": MARKUP})
    leads_to(client.post("/teams/1/uploads", files={"file": (MARKUP, b"a bot")}))
    (log := cup.served.log_file(1)).parent.mkdir()
    log.write_text(f"</pre>{MARKUP}")
    cup.served.audit_file.write_text(f"</pre>{MARKUP}")
    with cup.state() as db:
        uploads.conclude(db, uploads.get(db, 1), None, MARKUP, 0)
        messages.add(db, "error", "Games", MARKUP)
    olga.post("/organiser/people/roster")
    reset = olga.change(account_named(cup, MARKUP), "reset")

    answers = [reset, cup.get(link_in(reset)), invitation := client.post("/teams/1/invitations")]
    answers += [cup.get(link_in(invitation)), sign_up(cup.client(), MARKUP, team=MARKUP)]
    answers += [log_in(cup.client(), MARKUP, "wrong"), Person(cup).post("/team", name=MARKUP)]
    answers += map(client.get, ("/account", "/teams/1", "/uploads/1"))
    answers += [olga.get(f"/organiser{end}") for end in ("", "/log", "/people", "/audit")]
    leads_to(olga.post("/organiser/announcements", text=MARKUP))
    for answer in (*answers, cup.get("/start")):
        page = Page(answer)
        assert "<evil onload=x>{{7*7}}" in page.text, answer.url
        assert page.names.isdisjoint({"evil", "onload", "style"}), answer.url
    assert client.get("/uploads/1/log").headers["content-type"] == "text/plain; charset=utf-8"
