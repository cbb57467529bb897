"""People play the ladder's bots on a server."""

import os
import signal

import pytest

from arena.referee.live_game import Ending
from arena.server.state import human_games, status
from arena.server.state.human_games import StoredLiveGame
from tests.harness import descendants, eventually, is_running, processes_named
from tests.human.seats import SeatClient
from tests.server.people import Person, WebApp, errors_of, leads_to, said
from tests.server.servers import LEAGUE, bot_zip, serving


def begin(person, *rivals):
    return person.post("/play", map="usa", rival=rivals or ["greedy"])


def take_seat(person, *rivals):
    return SeatClient(person.client, leads_to(begin(person, *rivals)))


def test_a_person_has_one_open_game_and_the_server_has_its_limit(tmp_path):
    server = WebApp(tmp_path, "human_games: 2")
    ada, bob, cy = (Person(server) for _ in range(3))
    seat = take_seat(ada)
    assert "The bots are starting" in seat.get().text
    assert said(begin(ada)) == (409, "You have a game that is not over")
    take_seat(bob)
    assert said(begin(cy)) == (429, "The server has room for 2 games with people, and is full")
    assert seat.post("leave").is_success
    assert "left before its end" in ada.get("/play").text
    take_seat(cy)


def test_a_game_is_refused_with_its_reason(tmp_path):
    server = WebApp(tmp_path)
    ada = Person(server)
    assert said(ada.post("/play", map="usa")) == (400, "A game needs 1 to 5 rivals")
    assert said(begin(ada, "nobody")) == (409, "'nobody' has no bot in the league")
    assert ada.post("/play", map="mars", rival="greedy").status_code == 400
    with server.state() as db:
        status.update(db, paused=True)
    assert said(begin(ada)) == (409, "The organiser has paused the games")


def test_a_server_can_have_no_such_games(tmp_path):
    ada = Person(WebApp(tmp_path, "human_games: 0"))
    assert said(begin(ada)) == (403, "People cannot play on this server")
    assert 'href="/play"' not in ada.get("/start").text


def test_idle_and_overlong_games_end_and_old_ones_are_deleted(tmp_path):
    server = WebApp(tmp_path)
    ada = Person(server)
    with server.state() as db:
        games = [human_games.add(db, ada.id, ["ada", "greedy"], 0, "usa") for _ in range(21)]
        assert [game.id for game in human_games.of_account(db, ada.id)] == games[:0:-1]
        age = "UPDATE human_games SET changed = changed - ?, created = created - ? WHERE id = ?"
        db.execute(age, (21 * 60, 21 * 60, games[1]))
        db.execute(age, (0, 241 * 60, games[2]))
        db.execute(age, (19 * 60, 239 * 60, games[3]))
        human_games.end_overdue(db)
        endings = [StoredLiveGame(db, game).ending() for game in games[1:4]]
    assert endings == [Ending.IDLE, Ending.TOO_LONG, None]
    assert "after 20 minutes without a move" in ada.get(f"/play/{games[1]}/").text


PRYING_BOT = """
def decide(self, view, options):
    print("PRIVATE-LOG", flush=True)
    if os.path.exists({league!r}):  # The sandbox hides it.
        raise SystemExit
    return options.default
"""


@pytest.mark.slow
@pytest.mark.sandbox
def test_people_play_beside_a_ladder_of_one_job(tmp_path):
    """The steps share a test, as a server takes seconds to start."""
    league = LEAGUE + "server: {ladder_games: 2}"
    with serving(tmp_path / "cup", league, "--jobs", "1") as server:
        eventually(lambda: len(server.feed()) >= 2)
        ada, decks = Person(server), set()

        def begun(*rivals):
            """A new game's seat, once it is the person's turn, and the game's processes."""
            before, seat = {*descendants(server.process.pid)}, take_seat(ada, *rivals)
            assert seat.wait()["decision"]
            with server.state() as db:
                (game,) = human_games.open_games(db)
                decks.add(StoredLiveGame(db, game.id).progress().replay.setup.deck)
            new = {*descendants(server.process.pid)} - before
            (worker,) = new & {*processes_named("arena.workers.process")}
            return seat, [worker, *descendants(worker)]

        def why_ended(seat, processes):
            eventually(lambda: not any(map(is_running, processes)))
            eventually(lambda: seat.get("state").json()["stopped"])
            return seat.get("state").json()["stopped"]

        # While the person thinks, an upload is checked and gets its games on the ladder.
        seat, processes = begun("greedy")
        decision = seat.wait()["decision"]
        bot = bot_zip(PRYING_BOT.format(league=str(server.file)))
        assert server.submit(server.token("owls"), bot)["status"] == "accepted"
        eventually(lambda: sum("owls" in game["bots"] for game in server.feed()) >= 2)
        assert seat.wait()["decision"] == decision
        with server.state() as db:
            db.execute("UPDATE human_games SET changed = 0")
        assert "20 minutes without a move" in why_ended(seat, processes)

        seat, _ = begun("owls", "greedy")
        decision = seat.wait()["decision"]
        assert seat.send(decision["number"], {"bid": {"amount": 999}}).status_code == 400
        seat.take_hint(decision)
        assert seat.send(decision["number"], {"pass": {}}).status_code == 409
        assert len(seat.play_out()["outcome"]) == 3
        replay = seat.get("replay").text
        assert "Result after 2 rounds" in replay
        assert [word for word in ("Fault by", "PRIVATE-") if word in replay] == []
        eventually(lambda: "/play/2/replay" in ada.get("/play").text)
        assert {len(game["bots"]) for game in server.feed()} == {2}  # This game is not among them.

        seat, processes = begun("greedy")
        os.kill(processes[0], signal.SIGKILL)
        assert "a failure of the server" in why_ended(seat, processes)
        eventually(lambda: errors_of(server, "Person's game 3"))

        seat, processes = begun("greedy")
        server.stop(signal.SIGKILL)
        server.start()
        assert "a restart of the server" in why_ended(seat, processes)
        assert "Result after 2 rounds" in ada.get("/play/2/replay").text
        assert len(decks) == 4
