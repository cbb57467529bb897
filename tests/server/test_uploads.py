"""What becomes of an upload, from `arena submit` to the ladder."""

import json
import socket

import pytest

from arena.server.state import teams, uploads
from arena.server.state.database import create_state, open_state
from tests.harness import arena, eventually, write_bot
from tests.server.servers import LEAGUE, bot_zip, serving

needs_sandbox = pytest.mark.sandbox


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("cup"), LEAGUE + "server: {ladder_games: 2}") as started:
        yield started


def log_of(server, token, upload):
    return server.get(f"/api/v1/submissions/{upload['id']}/log", token).text


def active_version(server, team):
    lines = json.loads(arena("entries", server.file, "--format", "json").stdout)
    lines = lines["entries"] if isinstance(lines, dict) else lines
    return [line["version"] for line in lines if (line["name"], line["status"]) == (team, "active")]


@pytest.mark.slow
@needs_sandbox
def test_a_submitted_bot_joins_the_ladder_and_outlives_a_failed_upload(server, tmp_path):
    token = {"ARENA_TOKEN": server.token("Ada")}
    good = write_bot(tmp_path / "good", manifest="build: echo made it\nrun: python bot.py")
    printed = arena("submit", server.url, good, env=token).stdout
    (version,) = active_version(server, "Ada")
    assert printed.index("\nmade it\n") < printed.index("Passed.") < printed.index("Accepted: Ada")
    eventually(lambda: server.standings().get("Ada", {}).get("games") == 2)

    bad = write_bot(tmp_path / "bad", "def decide(self, view, options): raise KeyError('oops')")
    printed = arena("submit", server.url, bad, env=token, status=1).stdout
    assert "KeyError: 'oops'" in printed
    assert active_version(server, "Ada") == [version]
    assert "Ada" in arena("standings", server.out).stdout
    arena("verify", server.out)
    assert "another run is writing" in arena("run", server.file, cwd=server.folder, status=2).stderr


@pytest.mark.slow
@needs_sandbox
@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"not a zip", "cannot unpack this archive"),
        (bot_zip(manifest="rnu: python bot.py"), "unknown key 'rnu'"),
        (bot_zip(manifest="build: pwd; printf '\\033[2J'; false\nrun: x"), "\\x1b[2J"),
    ],
    ids=["archive", "manifest", "build"],
)
def test_a_rejection_says_why_but_not_where_the_server_keeps_its_files(server, content, said):
    upload = server.submit(token := server.token("Bo"), content)
    log = log_of(server, token, upload)
    assert (upload["status"], said in log, "\x1b" in log) == ("rejected", True, False), log
    assert str(server.folder) not in log + upload["reason"]


@pytest.mark.slow
@needs_sandbox
def test_a_build_cannot_reach_the_hosts_loopback(server):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        address = listener.getsockname()
        files = {"reach.py": f"import socket\nsocket.create_connection({address}, 5)"}
        bot = bot_zip(manifest="build: python reach.py\nrun: python bot.py", **files)
        upload = server.submit(token := server.token("Cy"), bot)
        assert "ConnectionRefusedError" in log_of(server, token, upload)
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("token", "cause"),
    [("", "ARENA_TOKEN does not hold a token"), ("pga_wrong", "wrong or revoked")],
)
def test_the_command_explains_a_missing_or_wrong_token(server, token, cause):
    done = arena("submit", server.url, "greedy", env={"ARENA_TOKEN": token}, status=2)
    assert cause in done.stderr


@pytest.mark.slow
def test_without_a_sandbox_the_ladder_plays_but_uploads_are_refused(tmp_path):
    league = LEAGUE + "server: {ladder_games: 2}"
    with serving(tmp_path / "cup", league, env={"PATH": str(tmp_path)}) as server:
        for answer in (server.upload(server.token("Ada"), bot_zip()), server.get("/healthz")):
            assert answer.status_code == 503
            assert "uploads need the sandbox, and bubblewrap" in answer.json()["detail"]
        assert "takes no uploads" in server.printed()
        eventually(lambda: server.standings().keys() == {"greedy", "random"})


@pytest.mark.parametrize(
    ("arguments", "fix"),
    [
        (["127.0.0.1:8000", "greedy"], "start its address with https://"),
        ([".", "http://127.0.0.1:8000"], "arena submit http://127.0.0.1:8000 ."),
    ],
)
def test_the_command_explains_a_misplaced_address(arguments, fix):
    assert fix in arena("submit", *arguments, status=2).stderr


def test_a_token_for_a_team_that_is_not_on_the_roster_comes_with_a_warning(tmp_path):
    (tmp_path / "class.csv").write_text("team\nrocket\n")
    (tmp_path / "cup.yaml").write_text("roster: class.csv")
    typo, right = (arena("token", "cup.yaml", team, cwd=tmp_path) for team in ("rockte", "Rocket"))
    assert ("Did you mean 'rocket'" in typo.stderr, right.stderr) == (True, "")
    assert len(typo.stdout.split()) == len(right.stdout.split()) == 1


@pytest.mark.slow
@needs_sandbox
def test_a_lone_file_that_fails_is_told_to_send_its_folder(server):
    upload = server.upload(token := server.token("Di"), b"x = 1", "strategy.py").json()
    assert "zip its folder" in log_of(server, token, server.verdict(token, upload["id"]))


@pytest.mark.slow
def test_a_second_server_is_refused_the_folder(server):
    done = arena("serve", server.file, "--port", 0, cwd=server.folder, status=2)
    assert "another server is using this folder" in done.stderr


def test_teams_take_turns_in_the_queue(tmp_path):
    create_state(tmp_path)
    with open_state(tmp_path) as db:
        busy, other, late = (teams.add(db, name).id for name in ("busy", "other", "late"))
        for team in (busy, busy, busy, other):
            uploads.add(db, team, "", "bot.zip", 1)
        first, second = uploads.claim(db), uploads.claim(db)
        assert (first.id, second.id, uploads.claim(db)) == (1, 4, None)
        uploads.conclude(db, first, "v1", None, 1)
        uploads.put_back(db, second)
        assert uploads.place(db, uploads.add(db, late, "", "bot.zip", 1)) == 2
        assert [uploads.claim(db).id, uploads.claim(db).id] == [5, 2]
