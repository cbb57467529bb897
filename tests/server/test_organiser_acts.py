"""What an organiser can do, that each act is logged, and making an earlier version active."""

import re
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from arena.server.state import credentials, status
from arena.store.reader import Results
from tests.harness import arena, eventually, games_stored
from tests.server.people import (
    Person,
    WebApp,
    acts_of,
    leads_to,
    link_in,
    log_in,
    said,
    team_of,
    unique,
)
from tests.server.servers import LEAGUE, bot_zip, serving


@pytest.fixture(scope="module")
def cup(tmp_path_factory):
    return WebApp(tmp_path_factory.mktemp("acts"))


@pytest.fixture
def olga(cup):
    return Person(cup, organiser=True)


def acts(person):
    return acts_of(person.server, person.name)


def test_an_announcement_is_shown_until_it_is_removed(cup, olga):
    for text in (" ", "x" * 2001):
        assert olga.post("/organiser/announcements", text=text).status_code == 400
    leads_to(olga.post("/organiser/announcements", text="Pizza at six"))
    assert all("Pizza at six" in cup.get(path).text for path in ("/", "/start", "/log-in"))
    leads_to(olga.post(re.search(r"/organiser/[\w/]+/remove", olga.get("/organiser").text)[0]))
    assert "Pizza" not in cup.get("/start").text
    assert acts(olga) == ["Announced: Pizza at six", "Removed the announcement: Pizza at six"]
    assert all(act in olga.get("/organiser/log").text for act in (olga.name, *acts(olga)))


def test_the_deadline_closes_the_uploads_and_a_later_one_opens_them(tmp_path):
    cup = WebApp(tmp_path, league="deadline: 2020-01-01 12:00 UTC")
    olga, token = Person(cup, organiser=True), cup.token("owls")
    assert said(cup.upload(token, b"x")) == (403, "The deadline passed at 2020-01-01 12:00 UTC")
    for mistake in (
        "",
        "soon",
        "2999-01-01 12:00",
        "2021-01-01 12:00 UTC",
        "9999-12-31 23:59 -12:00",
    ):
        assert olga.post("/organiser/deadline", deadline=mistake).status_code == 400, mistake

    leads_to(olga.post("/organiser/deadline", deadline="2999-01-01 13:00 +01:00"))
    assert "Uploads close at 2999-01-01 12:00 UTC" in cup.get("/start").text
    assert cup.upload(token, b"x").status_code == 200
    leads_to(olga.post("/organiser/deadline", deadline=" Now "))
    assert cup.upload(token, b"x").status_code == 403
    assert [act[:26] for act in acts(olga)] == [
        "Moved the deadline to 2999",
        f"Moved the deadline to {cup.served.deadline().astimezone(UTC).year}",
    ]


def test_finals_that_have_begun_can_be_released_and_are_not_restarted_by_mistake(tmp_path):
    cup = WebApp(tmp_path, "finals: released", "deadline: 2020-01-01 12:00 UTC")
    olga, later = Person(cup, organiser=True), "2999-01-01 12:00 UTC"
    with cup.state() as db:
        status.update(db, finals_began=True)
    for released, words in (("true", False), ("false", True)):
        leads_to(olga.post("/organiser/release", released=released))
        assert ("will release the results" in cup.get("/start").text) == words
    for form in ({"deadline": later}, {"deadline": "now", "restart": "true"}):
        assert said(olga.post("/organiser/deadline", **form)) == (409, "The finals have begun")
    leads_to(olga.post("/organiser/deadline", deadline=later, restart="true"))
    assert cup.served.deadline() == datetime(2999, 1, 1, 12, tzinfo=UTC)
    moved = f"Moved the deadline to {later}."
    assert acts(olga) == ["Released the finals.", "Hid the finals again.", moved]


def test_a_suspended_account_has_no_way_in_until_it_is_restored(cup, olga):
    ada = Person(cup, unique("team"))
    invitation = ada.invitation()
    leads_to(olga.change(ada, "suspend"))
    assert ada.ways_in() == (False, False)
    assert said(log_in(cup.client(), ada.name)) == (403, "This account is suspended")
    reset = cup.client().post(link_in(olga.change(ada, "reset")), data={"password": "brand new"})
    assert said(reset) == (403, "This account is suspended")
    assert cup.get(invitation).status_code == 404
    leads_to(olga.change(ada, "restore"))
    assert ada.ways_in() == (True, True)
    words = "Suspended", "Made a reset link for", "Ended the suspension of"
    assert acts(olga) == [f"{start} {ada.name}." for start in words]


def test_a_former_organiser_keeps_no_link_that_the_rights_gave(cup, olga):
    ada, bo = Person(cup), Person(cup, unique("team"))
    leads_to(olga.change(ada, "promote"))
    links = [
        link_in(ada.change(bo, "reset")),
        link_in(ada.post(f"/teams/{bo.team.id}/invitations")),
        link_in(ada.post("/organiser/people/invitations", team=bo.team.name)),
    ]
    assert [cup.get(link).status_code for link in links] == [200] * 3
    for change in ("suspend", "demote"):
        assert said(olga.change(olga, change)) == (409, "That would lock you out")
    leads_to(olga.change(ada, "demote"))
    assert ada.get("/organiser").status_code == 403
    assert [cup.get(link).status_code for link in links] == [404] * 3
    taken = f"Took the organiser's rights from {ada.name}."
    assert acts(olga) == [f"Made {ada.name} an organiser.", taken]
    assert acts(ada) == [
        f"Made a reset link for {bo.name}.",
        f"Asked, for {bo.team.name}, to invite a member.",
        f"Made an invitation to {bo.team.name}.",
    ]


def test_an_organisers_invitations_stay_open_when_the_organiser_changes_team(cup, olga):
    link = link_in(olga.post("/organiser/people/invitations", team=unique("team")))
    leads_to(olga.post(Person(cup, unique("team")).invitation()))
    leads_to(olga.change(olga, "remove"))
    assert cup.get(link).status_code == 200


def test_someone_who_is_taken_out_of_a_team_loses_its_pages_and_its_uploads(cup, olga):
    ada = Person(cup, unique("team"))
    upload, way_back = cup.upload(ada.token, b"a bot").json()["id"], ada.invitation()
    leads_to(olga.change(ada, "remove"))
    assert team_of(cup, ada.name) is None
    assert cup.get(f"/api/v1/submissions/{upload}/log", ada.token).status_code == 404
    assert (ada.get(f"/teams/{ada.team.id}").status_code, ada.post(way_back).status_code) == (
        404,
        404,
    )
    assert acts(olga) == [f"Took {ada.name} out of their team."]


def test_any_token_can_be_revoked_and_a_waiting_upload_rejected(cup, olga):
    token = cup.token(team := unique("team"))
    upload = cup.upload(token, b"a bot").json()["id"]
    assert f"/organiser/uploads/{upload}/reject" in olga.get("/organiser").text
    leads_to(olga.post(f"/organiser/uploads/{upload}/reject"))
    assert cup.verdict(token, upload)["reason"] == "the organiser took it out of the queue"

    with cup.state() as db:
        number = credentials.find(db, "token", token).id
    leads_to(olga.post(f"/organiser/people/credentials/{number}/revoke"))
    assert cup.upload(token, b"a bot").status_code == 401
    assert acts(olga) == [
        f"Rejected upload {upload} of {team}.",
        f"Revoked token {number} of {team}.",
    ]


def test_invitations_for_the_roster_are_logged_and_a_damaged_roster_is_explained(tmp_path):
    (roster := tmp_path / "class.csv").write_text("student,team\nAda,owls\n")
    olga = Person(WebApp(tmp_path, league="roster: class.csv"), organiser=True)
    assert "/join/" in olga.post("/organiser/people/roster").text
    roster.write_text("student,team\nAda,\n")
    assert said(olga.post("/organiser/people/roster")) == (400, "This row has no team")
    refused = olga.post("/organiser/people/invitations", team="Greedy")
    assert said(refused) == (409, "The league file itself enters a bot called 'Greedy'")
    assert acts(olga) == ["Made invitations for the roster."]


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    """A server on which Ada's team has two accepted versions, and the second is active."""
    with serving(tmp_path_factory.mktemp("live"), LEAGUE + "server: {ladder_games: 2}") as server:
        ada = Person(server, "owls")
        verdicts = [server.submit(ada.token, bot_zip(f"number = {n}")) for n in (1, 2)]
        assert [verdict["status"] for verdict in verdicts] == ["accepted"] * 2
        eventually(lambda: "owls" in server.standings())
        yield SimpleNamespace(server=server, ada=ada, versions=[v["version"] for v in verdicts])


def on_the_ladder(server, team):
    """The versions of a team's bot that the ladder gives games to."""
    with Results.open(server.out / "ladder") as results:
        return [e.version for e in results.entries() if e.current and e.bot == team]


def notes(server):
    return server.get("/api/v1/standings").text


@pytest.mark.slow
@pytest.mark.sandbox
def test_a_team_makes_its_earlier_version_active_again(live):
    server, ada, (first, second) = live.server, live.ada, live.versions
    olga, rival = Person(server, organiser=True), Person(server, unique("team"))
    refused = rival.post(f"/teams/{rival.team.id}/activate", version=first)
    assert said(refused) == (404, "There is no such version of yours")
    eventually(lambda: on_the_ladder(server, "owls") == [second])

    leads_to(ada.post("/teams/1/activate", version=first))
    eventually(lambda: on_the_ladder(server, "owls") == [first])
    eventually(lambda: first in [v for game in server.feed() for v in game["versions"]])
    assert "follow the changes" not in arena("gradebook", server.out).stderr
    leads_to(olga.post("/teams/1/activate", version=second))
    eventually(lambda: on_the_ladder(server, "owls") == [second])
    assert "follow the changes" not in arena("gradebook", server.out).stderr
    assert (acts(ada), acts(olga)) == ([], [f"Asked, for owls, to activate '{second}'."])

    again = [said(ada.post("/teams/1/activate", version=second)) for _ in range(19)]
    assert again == [(303, "")] * 18 + [(429, "There have been too many changes of version")]


@pytest.mark.slow
@pytest.mark.sandbox
def test_no_game_begins_during_a_pause(live):
    server, ada, olga = live.server, live.ada, Person(live.server, organiser=True)
    eventually(lambda: "The ladder is resting" in server.get("/start").text)
    leads_to(olga.post("/organiser/pause", paused="true"))
    assert "The organiser has paused the games" in server.get("/start").text

    server.wait_until_noticed()
    played = len(server.feed())
    leads_to(ada.post("/teams/1/challenges", map="usa", rival="greedy"))
    for team in ("larks", "wrens"):  # The first one's games could be played during this check.
        assert server.submit(server.token(team), bot_zip(f"{team} = 1"))["status"] == "accepted"
    assert (len(server.feed()), games_stored(server.out / "challenges")) == (played, 0)

    leads_to(olga.post("/organiser/pause", paused="false"))
    eventually(lambda: "larks" in server.standings() and games_stored(server.out / "challenges"))
    assert acts(olga) == ["Paused the games.", "Resumed the games."]


@pytest.mark.slow
@pytest.mark.sandbox
def test_a_disqualified_team_leaves_the_standings_and_can_change_nothing(live):
    server, ada, olga = live.server, live.ada, Person(live.server, organiser=True)

    def rule(kind, reason):
        return olga.post("/organiser/bot-rulings", kind=kind, bot="OWLS", reason=reason)

    assert said(rule("reinstate", "None")) == (400, "'owls' is not disqualified")
    leads_to(rule("disqualify", "<b>Copied</b>"))
    eventually(lambda: "owls" not in server.standings())
    assert "&lt;b&gt;Copied" in server.get("/ladder/").text
    assert said(server.upload(ada.token, bot_zip())) == (403, "The team owls is disqualified")
    assert ada.post("/teams/1/activate", version=live.versions[0]).status_code == 403
    assert ada.post("/teams/1/challenges", map="usa", rival="greedy").status_code == 409

    leads_to(rule("reinstate", "A mistake"))
    eventually(lambda: "owls" in server.standings())
    assert acts(olga) == [
        "Disqualified owls. The reason: <b>Copied</b>",
        "Reinstated owls. The reason: A mistake",
    ]


@pytest.mark.slow
@pytest.mark.sandbox
def test_a_game_is_annulled_and_restored(live):
    server, olga = live.server, Person(live.server, organiser=True)
    game = server.feed()[0]["id"]
    leads_to(olga.post("/organiser/game-rulings", kind="annul", game=game, reason="A power cut"))
    eventually(lambda: "A power cut" in notes(server))
    assert game not in [listed["id"] for listed in server.feed()]
    assert "has annulled this game" in said(server.get(f"/ladder/games/{game}.html"))[1]
    leads_to(olga.post("/organiser/game-rulings", kind="restore", game=game, reason="It was not"))
    eventually(lambda: "It was not" in notes(server))
    assert acts(olga) == [
        f"Annulled game {game}. The reason: A power cut",
        f"Restored game {game}. The reason: It was not",
    ]


@pytest.mark.slow
@pytest.mark.sandbox
def test_the_audit_runs_and_its_report_is_shown(live):
    olga = Person(live.server, organiser=True)
    leads_to(olga.post("/organiser/audit"))
    eventually(lambda: "The latest audit" in olga.get("/organiser/audit").text)
    page = olga.get("/organiser/audit").text
    assert ("Copies: " in page, "Collusion: " in page) == (True, True)
    assert acts(olga) == ["Started an audit."]
