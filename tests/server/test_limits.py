"""Rate limits, quotas, and the bounds on what uploads can take."""

import socket
import time
from contextlib import ExitStack
from http.client import HTTPResponse
from random import Random
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from arena.server import intake
from arena.server.state import teams, uploads
from arena.server.web.account_pages import MAX_TOKENS
from arena.server.web.guards import FORM_BYTES
from arena.server.web.rate_limits import Limit
from arena.server.web.receiving import MAX_AT_A_TIME
from arena.server.web.team_pages import MAX_INVITATIONS
from tests.harness import eventually
from tests.server.people import (
    PASSWORD,
    Person,
    WebApp,
    account_named,
    errors_of,
    leads_to,
    log_in,
    said,
    sign_up,
    unique,
)
from tests.server.servers import LEAGUE, bot_zip, serving

KB = 1 << 10
HERE, ELSEWHERE = "192.0.2.1", "192.0.2.2"


def too_many(limit):
    return 429, f"There have been too many {limit.value[0]}"


def use_up(cup, limit, *keys, leaving):
    """Count as if nearly all the requests that a limit allows had been made."""
    for _ in range(int(limit.value[1].split()[0]) - leaving):
        cup.app.state.limits.hit(limit, *keys)


def skip_ahead(monkeypatch, hours):
    monkeypatch.setattr(time, "time", lambda clock=time.time: clock() + hours * 3600)


def kept_files(cup):
    return sorted(path.name for path in cup.served.uploads.iterdir())


def test_ten_wrong_passwords_lock_out_that_address_for_a_while(tmp_path, monkeypatch):
    cup = WebApp(tmp_path)
    ada, bo, client = Person(cup), Person(cup), cup.client()
    assert log_in(client, ada.name, "a slip").status_code == 403
    leads_to(log_in(cup.client(), ada.name))
    assert {log_in(client, ada.name.upper(), "a guess").status_code for _ in range(10)} == {403}

    assert said(log_in(client, ada.name)) == too_many(Limit.LOG_IN)
    changed = ada.post("/account/password", old=PASSWORD, password="another one")
    assert said(changed) == too_many(Limit.LOG_IN)
    leads_to(log_in(cup.client(address=ELSEWHERE), ada.name))
    leads_to(log_in(cup.client(), bo.name))
    skip_ahead(monkeypatch, 0.3)
    leads_to(log_in(client, ada.name))


def test_log_ins_are_also_limited_by_account_and_by_address(tmp_path):
    cup = WebApp(tmp_path)
    use_up(cup, Limit.LOG_IN_BY_ACCOUNT, "ada", leaving=1)
    assert log_in(cup.client(address=ELSEWHERE), "Ada").status_code == 403
    assert said(log_in(cup.client(), "Ada")) == too_many(Limit.LOG_IN_BY_ACCOUNT)

    use_up(cup, Limit.LOG_IN_BY_ADDRESS, "2001:db8::/64", leaving=1)
    assert log_in(cup.client(address="2001:db8::1"), "Bo").status_code == 403
    assert said(log_in(cup.client(address="2001:db8::2"), "Cy")) == too_many(
        Limit.LOG_IN_BY_ADDRESS
    )
    assert log_in(cup.client(address="2001:db8:0:1::1"), "Cy").status_code == 403


def test_one_address_makes_only_so_many_accounts_without_an_invitation(tmp_path):
    cup = WebApp(tmp_path)
    use_up(cup, Limit.OPEN_SIGN_UP, HERE, leaving=1)
    assert sign_up(cup.client(), "Ada", team="greedy").status_code == 409
    leads_to(sign_up(cup.client(), "Ada"))
    assert said(sign_up(cup.client(), "Bo")) == too_many(Limit.OPEN_SIGN_UP)
    assert account_named(cup, "Bo") is None
    leads_to(sign_up(cup.client(address=ELSEWHERE), "Bo"))

    host = Person(cup, "owls")
    leads_to(sign_up(cup.client(), "Cy", host.invitation()))
    use_up(cup, Limit.SIGN_UP, ELSEWHERE, leaving=1)
    refused = sign_up(cup.client(address=ELSEWHERE), "Di", host.invitation())
    assert said(refused) == too_many(Limit.SIGN_UP)


def test_only_wrong_join_codes_count_against_an_address(tmp_path):
    cup = WebApp(tmp_path, "join_code: heron")
    use_up(cup, Limit.JOIN_CODE, HERE, leaving=1)
    leads_to(sign_up(cup.client(), "Ada", code="heron"))
    assert sign_up(cup.client(), "Bo", code="egret").status_code == 403
    assert said(sign_up(cup.client(), "Bo", code="heron")) == too_many(Limit.JOIN_CODE)


def test_a_teams_members_share_its_uploads_of_the_day(tmp_path, monkeypatch):
    cup = WebApp(tmp_path, "uploads_a_day: 2")
    ada, bo, rival = Person(cup, "owls"), Person(cup, "owls"), Person(cup, "larks")
    assert cup.upload(ada.token, b"").status_code == 400
    assert cup.upload(ada.token, b"one").status_code == 200
    leads_to(bo.client.post("/teams/1/uploads", files={"file": ("bot.py", b"two")}))
    refusal = "The team has made its 2 uploads of the last 24 hours"
    assert said(cup.upload(bo.token, b"three")) == (429, refusal)
    assert refusal in ada.get("/teams/1").text

    use_up(cup, Limit.UPLOAD, rival.team.id, leaving=2)
    assert [cup.upload(rival.token, content).status_code for content in (b"x", b"")] == [200, 400]
    assert said(cup.upload(rival.token, b"x")) == too_many(Limit.UPLOAD)
    skip_ahead(monkeypatch, 23)
    assert [cup.upload(person.token, b"x").status_code for person in (ada, rival)] == [429, 200]
    skip_ahead(monkeypatch, 2)
    assert cup.upload(ada.token, b"x").status_code == 200


def test_challenges_have_a_quota_and_go_on_after_the_deadline(tmp_path, monkeypatch):
    cup = WebApp(tmp_path, "challenges_a_day: 2", "deadline: 2020-01-01 12:00 UTC")
    # These teams have the names of the league's bots, so they need no upload.
    ada, bo = Person(cup, "greedy"), Person(cup, "random")

    def challenge(person, rival, board="usa"):
        return said(person.post(f"/teams/{person.team.id}/challenges", map=board, rival=rival))

    assert challenge(ada, "nobody") == (409, "'nobody' has no bot in the league")
    assert challenge(Person(cup, "owls"), "random") == (409, "'owls' has no bot in the league")
    assert challenge(ada, "greedy") == (400, "A game needs 1 to 5 rivals")
    assert challenge(ada, "random", "mars") == (400, "The league has no map 'mars' for 2 players")
    assert [challenge(ada, "random")[0] for _ in range(2)] == [303, 303]
    assert challenge(ada, "random") == (
        429,
        "The team has had its 2 challenges of the last 24 hours",
    )
    assert challenge(bo, "greedy")[0] == 303
    skip_ahead(monkeypatch, 25)
    assert challenge(ada, "random")[0] == 303


def test_a_league_can_have_no_challenges(tmp_path):
    ada = Person(WebApp(tmp_path, "challenges_a_day: 0"), "greedy")
    answer = ada.post("/teams/1/challenges", map="usa", rival="random")
    assert said(answer) == (403, "This league has no challenges")


def test_an_account_holds_only_so_many_tokens_and_invitations(tmp_path):
    ada = Person(cup := WebApp(tmp_path), "owls")
    assert {ada.post("/account/tokens").status_code for _ in range(MAX_TOKENS - 1)} == {200}
    assert said(ada.post("/account/tokens")) == (409, f"You have {MAX_TOKENS} tokens")
    links = [ada.invitation() for _ in range(MAX_INVITATIONS + 1)]
    assert [cup.get(link).status_code for link in links[:2]] == [404, 200]


def test_uploads_are_bounded_in_size_for_each_team_and_in_all(tmp_path):
    cup = WebApp(tmp_path, "upload_size: 400 KB, team_disk: 600 KB, disk: 1 MB")
    ada, bo = cup.token("owls"), cup.token("larks")

    def upload(token, size):
        return said(cup.upload(token, bytes(size)))

    over = "With this, {} would take over {}".format
    assert upload(ada, 400 * KB + 1) == (413, "The upload is over the limit of 400 KB")
    assert upload(ada, 400 * KB) == (200, "")
    assert upload(ada, 200 * KB + 1) == (413, over("the team's versions and logs", "600 KB"))
    rest = 400 * KB - cup.served.results_bytes()
    assert upload(ada, 200 * KB) == upload(bo, rest) == (200, "")
    assert upload(bo, 24 * KB + 1) == (413, over("all teams' versions, logs and games", "1 MB"))
    assert kept_files(cup) == ["1", "2", "3"]
    leads_to(Person(cup, organiser=True).post("/organiser/uploads/1/reject"))
    assert upload(bo, 24 * KB + 1) == (200, "")


def test_the_games_count_towards_the_limit_for_all_teams(tmp_path):
    ada = Person(cup := WebApp(tmp_path, "disk: 1 MB"), "greedy")
    (folder := cup.out / "challenges").mkdir()
    (folder / "results.sqlite").write_bytes(bytes(1025 * KB))
    assert cup.upload(ada.token, b"bot").status_code == 413
    assert ada.post("/teams/1/challenges", map="usa", rival="random").status_code == 413


def test_uploads_stop_before_the_disk_is_full(tmp_path, monkeypatch):
    cup, nearly_full = WebApp(tmp_path), SimpleNamespace(free=intake.MIN_FREE_BYTES - 1)
    monkeypatch.setattr(intake.shutil, "disk_usage", lambda _: nearly_full)
    refusal = 503, "This server takes no uploads, as its disk is nearly full"
    assert said(cup.upload(cup.token("owls"), b"a bot")) == said(cup.get("/healthz")) == refusal
    assert kept_files(cup) == []


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    league = LEAGUE + "server: {ladder_games: 1, upload_size: 100 KB, team_disk: 120 KB}"
    with serving(tmp_path_factory.mktemp("limits"), league) as started:
        yield started


FILE_BEGINS = b'--b\r\nContent-Disposition: form-data; name="file"; filename="bot.zip"\r\n\r\n'


def unfinished(server, token, start, length=None, path="/api/v1/submissions"):
    """A connection on which only this `start` of a body is sent. With no length, it is a chunk."""
    address = urlsplit(server.url)
    head = (
        f"POST {path} HTTP/1.1\r\nHost: {address.netloc}\r\nOrigin: {server.url}\r\n"
        f"Authorization: Bearer {token}\r\nContent-Type: multipart/form-data; boundary=b\r\n"
    )
    if length is None:
        head += f"Transfer-Encoding: chunked\r\n\r\n{len(start):x}\r\n"
    else:
        head += f"Content-Length: {length}\r\n\r\n"
    connection = socket.create_connection((address.hostname, address.port), timeout=60)
    connection.sendall(head.encode() + start)
    return connection


def status_on(connection):
    with connection, HTTPResponse(connection) as answer:
        answer.begin()
        return answer.status


@pytest.mark.slow
@pytest.mark.sandbox
def test_a_body_over_its_limit_is_refused_before_it_has_ended(server):
    token = server.token(unique("team"))
    over_a_form, over_an_upload = (FILE_BEGINS + bytes(FORM_BYTES + n) for n in (0, 100 * KB))
    assert status_on(unfinished(server, token, b"", 1 << 40)) == 413
    assert status_on(unfinished(server, token, over_an_upload)) == 413
    assert status_on(unfinished(server, token, over_a_form, path="/log-in")) == 413
    assert status_on(unfinished(server, "pga_wrong", FILE_BEGINS)) == 401
    assert server.get("/api/v1/submissions/1", token).status_code == 404


@pytest.mark.slow
@pytest.mark.sandbox
def test_a_team_sends_only_so_many_uploads_at_a_time_and_a_broken_one_is_not_kept(server):
    token, rival = server.token(team := unique("team")), server.token(unique("team"))

    def empty_upload(token):
        time.sleep(0.2)  # Each try counts towards the limit of the hour.
        return said(server.upload(token, b""))

    with ExitStack() as stack:
        for _ in range(MAX_AT_A_TIME + 1):
            stack.enter_context(unfinished(server, token, FILE_BEGINS + b"a bot", 1000))
        refusal = 429, f"The team is sending {MAX_AT_A_TIME} uploads already"
        eventually(lambda: empty_upload(token) == refusal)
        assert empty_upload(rival)[0] == 400
    eventually(lambda: empty_upload(token)[0] == 400)
    with server.state() as db:
        assert uploads.of_team(db, teams.named(db, team).id, 1) == []
    assert errors_of(server, "Web application") == []


@pytest.mark.slow
@pytest.mark.sandbox
def test_a_version_counts_towards_the_quota_at_its_unpacked_size(server):
    ada = Person(server, unique("team"))
    packed = bot_zip(table=Random(1).randbytes(10 * KB) * 13)
    assert len(packed) < 20 * KB
    verdict = server.submit(ada.token, packed)
    assert verdict["status"] == "rejected"
    assert "the team's versions and logs would take over 120 KB" in verdict["reason"]
    with server.state() as db:
        assert uploads.bytes_kept(db, ada.team.id) < KB
    assert not server.file.with_suffix(".entries").joinpath(verdict["version"]).exists()
