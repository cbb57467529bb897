"""The deadline, the finals and the archive."""

import re
import signal
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from arena.league.files.deadline import move_deadline
from tests.harness import arena, eventually, exported, stored
from tests.server.servers import LEAGUE, bot_zip, serving

pytestmark = [pytest.mark.slow, pytest.mark.sandbox]

STAGES = "stages: [{name: heats, games: 6}, {name: final, top: 2, games: 2}]\n"


def close_in(server, **time):
    move_deadline(server.file, None, datetime.now(UTC) + timedelta(**time))


def finals_are_over(server):
    return "The finals are over" in server.get("/start").text


def test_the_finals_follow_the_clock_across_a_restart_and_stay_hidden_until_released(tmp_path):
    league = LEAGUE + STAGES + "server: {ladder_games: 2, finals: released}"
    league = league.replace("greedy,", "{path: greedy, args: -n},")
    with serving(tmp_path / "cup", league) as server, closing(server.organiser()) as organiser:
        token, admin = server.token("Ada"), server.token("Olga", admin=True)
        eventually(lambda: len(server.feed()) == 2)
        arena("snapshot", server.out, "week1")
        slow = bot_zip(manifest="build: sleep 2\nrun: python bot.py")
        upload = server.upload(token, slow).json()["id"]
        server.stop(signal.SIGKILL)
        close_in(server, seconds=0)
        assert "is a server's" in arena("run", "cup.yaml", cwd=server.folder, status=2).stderr

        server.start()
        late = server.upload(token, bot_zip())
        assert (late.status_code, "deadline passed" in late.text) == (403, True)
        assert server.verdict(token, upload)["status"] == "accepted"
        eventually(lambda: finals_are_over(server))
        eventually(
            lambda: "final" in [row.get("stage") for row in server.standings(admin).values()]
        )
        assert server.standings(admin).keys() == {"Ada", "greedy", "random"}

        finals = {row["game"]: row["deal"] for row in exported(server.out)}
        assert len(finals) == 8
        assert {row["deal"] for row in exported(server.out / "ladder")}.isdisjoint(finals.values())
        game = next(iter(finals))
        pages = ["/finals/", f"/finals/games/{game}.html", f"/api/v1/games/{game}"]
        pages += ["/finals/bots/greedy.html", "/api/v1/standings?part=finals"]
        assert [server.get(page, token).status_code for page in pages] == [404] * 5
        assert {row["stage"] for row in server.standings(token).values()} == {None}
        assert finals.keys().isdisjoint(game["id"] for game in server.feed(token))

        organiser.post("/organiser/release", data={"released": "true"})
        assert [server.get(page).status_code for page in pages] == [200] * 5
        assert finals.keys() <= {game["id"] for game in server.feed()}

        challenge = {"rival": "greedy", "map": "usa"}
        assert organiser.post("/teams/1/challenges", data=challenge).status_code == 303
        eventually(lambda: "/challenges/games/" in organiser.get("/teams/1").text)
        assert len(exported(server.out)) == 16
        query = "SELECT DISTINCT version FROM seats WHERE bot = 'greedy'"
        assert stored(server.out / "challenges", query) == stored(server.out, query)

        assert "greedy" in arena("standings", server.out, "--at", "week1").stdout
        assert "rank_at_week1" in arena("gradebook", server.out).stdout
        arena("site", server.out, "--out", site := tmp_path / "site")
        assert 'href="ladder/index.html"' in (site / "index.html").read_text()
        assert len([*site.glob("games/*")]) == 8 > len([*site.glob("ladder/games/*")]) >= 2


def test_no_route_gives_a_game_of_an_open_deal_and_a_later_deadline_means_fresh_finals(tmp_path):
    league = LEAGUE + "rotate: always\nstages: [{name: final, games: 2}]\nserver: {ladder_games: 1}"
    league = league.replace("greedy, random", "greedy")
    with serving(tmp_path / "cup", league) as server, closing(server.organiser()) as organiser:
        token = server.token("Ada")
        server.submit(token, bot_zip("print('the deck')"))
        close_in(server, seconds=0)
        eventually(lambda: finals_are_over(server))
        first, second = (game["id"] for game in server.feed() if game["part"] == "finals")
        own = f"/teams/1/finals/{first}"
        pages = [own, f"{own}/debug.zip", f"/finals/games/{first}.html", f"/api/v1/games/{first}"]
        assert [organiser.get(page).status_code for page in pages] == [200] * 4

        organiser.post("/organiser/pause", data={"paused": "true"})
        server.wait_until_noticed()
        ruling = {"kind": "annul", "game": second, "reason": "A power cut"}
        assert organiser.post("/organiser/game-rulings", data=ruling).status_code == 303
        assert [organiser.get(page).status_code for page in pages] == [403] * 4
        assert [g["shown"] for g in server.feed() if g["part"] == "finals"] == [False]

        later = {"deadline": "2999-01-01 12:00 UTC"}
        assert organiser.post("/organiser/deadline", data=later).status_code == 409
        organiser.post("/organiser/deadline", data=later | {"restart": "true"})
        eventually(lambda: "were moved to" in server.printed())
        kept = re.search(r"were moved to (.*)\.", server.printed())[1]
        assert {row["game"] for row in exported(kept)} == {first}
        assert server.upload(token, bot_zip("print('the deck')")).is_success

        organiser.post("/organiser/pause", data={"paused": "false"})
        organiser.post("/organiser/deadline", data={"deadline": "now"})
        eventually(lambda: finals_are_over(server))
        games = {game for (game,) in stored(server.out, "SELECT id FROM games")}
        assert (len(games), games & {first, second}) == (2, set())


def test_a_league_that_was_run_before_cannot_have_its_finals_in_that_folder(tmp_path):
    (tmp_path / "cup.yaml").write_text(LEAGUE + "stages: [{name: final, games: 2}]")
    arena("run", "cup.yaml", cwd=tmp_path)
    done = arena("serve", "cup.yaml", "--port", 0, cwd=tmp_path, status=2)
    assert "its finals need fresh deals" in done.stderr
