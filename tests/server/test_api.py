"""The API, and its OpenAPI description."""

import json
import time

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from schemathesis import GenerationMode

from arena.server.state import status
from arena.server.web import api
from tests.harness import arena, eventually
from tests.server.people import Person, WebApp, errors_of, said, unique
from tests.server.servers import LEAGUE, bot_zip, serving

GAMES = 4
OPERATIONS = [
    "GET /healthz",
    "GET /api/v1/standings",
    "POST /api/v1/submissions",
    "GET /api/v1/submissions/{id}",
    "GET /api/v1/submissions/{id}/log",
    "GET /api/v1/games",
    "GET /api/v1/games/{id}",
]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """The web application of a league whose server has played its ladder and stopped."""
    folder, keys = tmp_path_factory.mktemp("api"), f"ladder_games: {GAMES}, uploads_a_day: 1000"
    with serving(folder, f"{LEAGUE}server: {{{keys}}}") as server:
        eventually(lambda: [row["games"] for row in server.standings().values()] == [GAMES] * 2)
    return WebApp(folder, keys)


def test_an_upload_is_answered_with_its_place_in_the_queue(tmp_path):
    cup = WebApp(tmp_path)
    ada, bo = cup.token("owls"), cup.token("larks")
    first = cup.upload(ada, b"one", "../../my bot.zip").json()
    assert first == {"id": 1, "status": "queued", "version": None, "place": 1, "reason": None}
    assert (cup.served.uploads / "1/my_bot.zip").read_bytes() == b"one"
    assert [cup.upload(token, b"more").json()["place"] for token in (ada, bo)] == [2, 2]
    assert cup.get("/api/v1/submissions/2", ada).json()["place"] == 3

    log = "/api/v1/submissions/1/log"
    assert cup.get(log, ada).content == b""
    (file := cup.served.log_file(1)).parent.mkdir()
    file.write_text("Building\nChecking\n")
    tails = [cup.get(log, ada, params={"offset": offset}).text for offset in (0, 9, 99)]
    assert tails == ["Building\nChecking\n", "Checking\n", ""]
    assert cup.get(log, cup.token("larks", admin=True)).text == tails[0]
    assert said(cup.get(log, bo)) == said(cup.get("/api/v1/submissions/9/log", bo))


def test_a_request_that_is_no_upload_is_told_what_to_send(tmp_path):
    cup, path = WebApp(tmp_path), "/api/v1/submissions"
    client, refusal = (
        cup.client(cup.token("owls")),
        (400, "The upload has no file, or an empty one"),
    )
    for body in ({"content": b"a bot"}, {"data": {"file": "text"}}, {"files": {"bot": b"a bot"}}):
        assert said(client.post(path, **body)) == refusal
    assert client.post(path, files=[("file", b"one"), ("file", b"two")]).status_code == 400
    for kind in ("multipart/form-data", "multipart/form-data; boundary=b"):
        assert (
            client.post(path, content=b"a bot", headers={"Content-Type": kind}).status_code == 400
        )
    assert said(cup.upload(Person(cup).token, b"a bot")) == (403, "You are in no team")
    assert cup.upload(None, b"a bot").headers["www-authenticate"] == "Bearer"
    assert [*cup.served.uploads.iterdir()] == []


def test_a_server_that_is_starting_says_so(tmp_path):
    cup = WebApp(tmp_path)
    assert said(cup.get("/healthz")) == (503, "The server is starting, or cannot play")
    assert said(cup.get("/api/v1/standings")) == (503, "The first standings are being worked out")
    assert cup.get("/api/v1/games").json() == {"games": [], "next": 0}


@pytest.mark.slow
def test_the_standings_and_the_games_are_those_of_the_commands(played):
    ladder = played.out / "ladder"
    standings = json.loads(arena("standings", ladder, "--format", "json").stdout)
    for encoding in ("gzip", "identity"):
        served = played.get("/api/v1/standings", headers={"Accept-Encoding": encoding})
        assert served.headers.get("content-encoding", "identity") == encoding
        assert served.json()["bots"] == standings["bots"]
    games = [*map(json.loads, arena("export", ladder, "--format", "jsonl").stdout.splitlines())]
    assert len(games) == GAMES
    assert [played.get(f"/api/v1/games/{game['game']}").json() for game in games] == games


@pytest.mark.slow
def test_the_feed_gives_each_game_once_a_page_at_a_time(played, monkeypatch):
    whole = played.get("/api/v1/games").json()
    monkeypatch.setattr(api, "FEED_GAMES", 3)
    pages, since = [], 0
    for _ in range(3):
        page = played.get("/api/v1/games", params={"since": since}).json()
        pages, since = [*pages, page["games"]], page["next"]
    assert (pages, since) == ([whole["games"][:3], whole["games"][3:], []], whole["next"])
    for listed in whole["games"]:
        game = played.get(f"/api/v1/games/{listed['id']}").json()
        assert (listed["part"], listed["shown"]) == ("ladder", True)
        assert all(listed[key] == game[key] for key in ("map", "bots", "versions"))


@pytest.fixture(scope="module")
def description(played):
    return schemathesis.openapi.from_asgi("/openapi.json", played.app)


@pytest.mark.slow
def test_the_description_is_valid_and_has_the_whole_api(description):
    description.validate()
    assert [found.ok().label for found in description.get_all_operations()] == OPERATIONS


@pytest.mark.slow
def test_each_successful_answer_has_the_described_shape(played, description):
    token = played.token(unique("team"))
    with played.state() as db:
        status.update(db, reported=time.time(), activity="done")
    answers = {"POST /api/v1/submissions": (upload := played.upload(token, bot_zip()))}
    game = played.get("/api/v1/games").json()["games"][0]["id"]
    for label in OPERATIONS:
        method, path = label.split()
        address = path.format(id=game if "games" in path else upload.json()["id"])
        answer = answers.get(label) or played.get(address, token)
        assert answer.status_code == 200, label
        description[path][method].validate_response(answer)


@pytest.mark.slow
@pytest.mark.parametrize("label", OPERATIONS)
def test_generated_requests_are_answered_as_described(played, description, label):
    (method, path), token = label.split(), played.token(unique("team"))
    operation = description[path][method]

    @settings(max_examples=15, suppress_health_check=list(HealthCheck))
    @given(operation.as_strategy() | operation.as_strategy(GenerationMode.NEGATIVE))
    def check(case):
        case.call_and_validate(headers={"Authorization": f"Bearer {token}"})

    check()
    assert errors_of(played, "Web application") == []
