"""The routes of a seat, with the test in the referee's place."""

import json

import pytest
from starlette.testclient import TestClient

from arena.matches.match import Cause, Fault
from arena.matches.replay import Replay
from arena.referee.game import move_in, stateless_bot
from arena.referee.live_game import LocalGame, Progress
from arena.server.local_seats import seats_app
from powergrid import Game, Pass, Setup, move_from_dict, to_dict
from tests.human.seats import SeatClient
from tests.server.people import said

URL = "http://127.0.0.1:1"  # No socket is opened.
NAMES = ("human", "ada", "bob")
SETUP = Setup.deal("usa", 3, seed=3)._replace(order=(0, 1, 2))
OFFER = {"offer": {"plant": 4, "bid": 4}}


def seated(setup=SETUP):
    live = LocalGame()
    live.show(Progress(NAMES, Replay(setup, ())))
    client = TestClient(seats_app(live, {"secret": 0}), URL, headers={"Origin": URL})
    return live, SeatClient(client, "/play/secret/")


def planners_moves(setup):
    game, moves = Game(setup), []
    while game.result is None:
        move = stateless_bot("planner").decide(game.view(game.seat), game.options())
        moves.append(move_in(game.apply(move)))
    return tuple(moves)


def all_answers(live, seat, setup, moves):
    """All that a page can get after these moves."""
    live.show(Progress(NAMES, Replay(setup, moves)))
    answers = [seat.get(), seat.get("state"), seat.get("replay")]
    answers.append(hint := seat.get("hint", number=len(moves) + 1))
    if hint.is_success and (confirm := hint.json()["confirm"]):
        answers.append(seat.get("choice", number=len(moves) + 1, move=json.dumps(confirm["move"])))
    return [(answer.status_code, answer.headers, answer.text) for answer in answers]


@pytest.mark.parametrize(
    ("map_id", "variants"), [("usa", []), ("germany", ["transformer"]), ("europe", [])]
)
def test_no_answer_depends_on_a_hidden_card(map_id, variants):
    """A second deal has the same cards so far, and other ones face down."""
    setup = Setup.deal(map_id, 3, seed=3, variants=variants)
    moves, (live, seat), game, compared = planners_moves(setup), seated(), Game(setup), 0
    for made, move in enumerate(moves):
        view = game.view(0)
        drawn = len(setup.deck) - view.deck.size
        if game.seat == 0 and made % 7 == 0 and view.deck.size > 3 and not view.deck.step3_drawn:
            # The back of the top card can be seen, and the rest are drawn in reverse.
            deck = setup.deck[: drawn + 1] + setup.deck[:drawn:-1]
            other = setup._replace(deck=deck, shuffle=setup.shuffle[::-1])
            own = all_answers(live, seat, setup, moves[:made])
            assert own == all_answers(live, seat, other, moves[:made])
            compared += own[3][0] == 200
        game.apply(move)
    assert compared >= 3


def test_no_answer_depends_on_the_top_card_or_on_the_cards_left_in_the_box():
    live, seat = seated()
    boxed = next(n for n in range(14, 41) if n not in SETUP.deck)
    moves = planners_moves(SETUP)
    game, made = Game(SETUP), 0
    while game.view(0).deck.size == len(SETUP.deck):  # Plant 13 is always on top at first.
        game.apply(moves[made])
        made += 1
    other = SETUP._replace(deck=(SETUP.deck[0], boxed, *SETUP.deck[2:]))
    own = all_answers(live, seat, SETUP, moves[:made])
    assert own == all_answers(live, seat, other, moves[:made])
    while game.view(0).deck.size == len(SETUP.deck) - 1:
        game.apply(moves[made])
        made += 1
    own = all_answers(live, seat, SETUP, moves[:made])
    assert own != all_answers(live, seat, other, moves[:made])  # The card is now face up.


def test_a_rivals_notes_and_output_are_not_shown_during_the_game():
    live, seat = seated()
    fault = Fault(1, 2, Cause.CRASH, "PRIVATE detail", True, "PRIVATE output", "PRIVATE reply")
    moves = planners_moves(SETUP)
    live.show(Progress(NAMES, Replay(SETUP, moves[:3], {2: "PRIVATE plan"}), (fault,)))
    for text in seat.get().text, seat.get("state").text:
        assert "Fault by ada" in text
        assert "PRIVATE" not in text
    live.show(Progress(NAMES, Replay(SETUP, moves, {2: "PRIVATE plan"}), (fault,)))
    assert "PRIVATE plan" in seat.get("replay").text
    assert seat.get("state").json()["outcome"][-1] == {"seat": 1, "rank": 3, "score": "forfeit"}


def test_the_hint_is_planners_move_and_is_not_made():
    (live, seat), moves, game, passes = seated(), planners_moves(SETUP), Game(SETUP), 0
    for made, move in enumerate(moves[:90]):
        if game.seat == 0 and not game.options().forced:
            live.show(Progress(NAMES, Replay(SETUP, moves[:made])))
            hint = seat.get("hint", number=made + 1).json()
            button = hint["pass" if hint["advises_pass"] else "confirm"]
            assert move_in(game.copy().apply(move_from_dict(button["move"]))) == move
            assert hint["hint"].lower() == f"planner would {button['label']}.".lower()
            assert live.sent_move(made + 1) is None
            passes += move == Pass()
        game.apply(move)
    assert passes


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ('{"offer": {"plant": 4, "bid": 51}}', "50"),
        ('{"pass": {}}', "round"),
        ('{"build": {"cities": ["<b>"]}}', "Choose again"),
        ('{"offer": {"plant": 4, "bid": 4.5}}', "not a move"),
        ('{"offer": {"plant": 4, "bid": 1e999}}', "not a move"),
        ('{"offer": {"plant": 4, "bid": 99999999999999999999999}}', "again"),
        ('{"place": {"city": "\\ud800"}}', "again"),
        ('{"offer": "4"}', "not a move"),
        ("[" * 5000, "not a move"),
        ("{}", "not a move"),
    ],
    ids=lambda text: text[:40],
)
def test_a_bad_move_is_refused_and_the_person_chooses_again(text, refusal):
    live, seat = seated()
    for answer in seat.post("move", number=1, move=text), seat.get("choice", number=1, move=text):
        assert answer.status_code == 400
        assert refusal in answer.json()["detail"]
    assert live.sent_move(1) is None
    assert seat.send(1, OFFER).is_success


def test_only_the_first_request_for_the_move_that_is_due_reaches_the_referee():
    live, seat = seated()
    assert said(seat.send(2, OFFER)) == (409, "It is not your turn")
    assert seat.send(1, OFFER).is_success
    again = {"offer": {"plant": 5, "bid": 5}}
    assert said(seat.send(1, again)) == (409, "That move has been made already")
    assert to_dict(live.sent_move(1)) == OFFER
    assert seat.get("state").json()["decision"] is None

    live.show(Progress(NAMES, Replay(SETUP, (live.sent_move(1),))))
    assert said(seat.send(1, OFFER)) == (409, "That move has been made already")
    assert said(seat.send(2, {"pass": {}})) == (409, "It is not your turn")  # It is ada's.
    assert said(seat.get("hint", number=2)) == (409, "It is not your turn")
    assert live.sent_move(2) is None


def test_a_game_that_was_left_takes_no_move_and_says_so():
    _, seat = seated()
    assert seat.post("leave").is_success
    assert said(seat.send(1, OFFER)) == (409, "No more moves can be made")
    assert seat.get("state").json()["stopped"] == "The game was left before its end."


def test_a_seat_answers_only_its_own_page():
    live, seat = seated()
    assert SeatClient(seat.client, "/play/secrets/").get().status_code == 404
    assert seat.client.get("/").status_code == 404
    assert seat.client.get(seat.path, headers={"Host": "elsewhere.invalid"}).status_code == 400
    other_site = {"Origin": "http://elsewhere.invalid"}
    assert seat.client.post(f"{seat.path}leave", headers=other_site).status_code == 403
    assert live.ending() is None
