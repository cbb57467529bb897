"""`arena play` with people in it."""

import re
import signal
import socket
import subprocess

import pytest

from tests.harness import arena, descendants, eventually, is_running, write_bot
from tests.human.seats import address_of, playing

SHORT = "--round-limit", 2, "--seed", 424242


def interrupt(process):
    """Presses Ctrl-C. Gives the exit status and all that was printed."""
    children = descendants(process.pid)
    process.send_signal(signal.SIGINT)
    printed = process.stdout.read() + process.stderr.read()
    assert "Traceback" not in printed
    eventually(lambda: not any(map(is_running, children)))
    return process.wait(), printed


@pytest.mark.slow
def test_a_person_has_no_clock_and_the_game_ends_with_its_replay(tmp_path):
    league = "bots: [greedy, random]\nclock: {move: 1s, bank: 0s}\n"
    (tmp_path / "cup.yaml").write_text(league)
    options = *SHORT, "--league", "cup.yaml", "--html", "game.html"
    with playing("human", "greedy", *options, cwd=tmp_path) as (process, seat):
        decision = seat.wait()["decision"]
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(1.5)
        assert seat.send(decision["number"], {"bid": {"amount": 999}}).status_code == 400
        seat.take_hint(decision)
        assert seat.send(decision["number"], {"pass": {}}).status_code == 409
        assert "424242" not in seat.get().text + seat.get("state").text
        assert len(seat.play_out()["outcome"]) == 2
        while "The replay is at" not in (line := process.stderr.readline()):
            assert line
        assert f"{address_of(seat)}replay" in line
        assert "Result after 2 rounds" in seat.get("replay").text
        status, printed = interrupt(process)
    assert status == 0
    assert "--seed 424242" in printed
    assert re.search(r"^\d +human( +\d+){3} +0$", printed, re.MULTILINE)  # It has no fault.
    assert "Result after 2 rounds" in (tmp_path / "game.html").read_text()


@pytest.mark.slow
def test_the_browser_is_opened_and_ctrl_c_ends_the_game_and_its_bots(tmp_path):
    browser = tmp_path / "browser"
    browser.write_text('#!/bin/sh\necho "$1" > opened\n')
    browser.chmod(0o700)
    opened, env = tmp_path / "opened", {"BROWSER": str(browser)}
    with playing("greedy", "human", *SHORT, cwd=tmp_path, env=env) as (process, seat):
        eventually(lambda: opened.exists() and opened.read_text().strip() == address_of(seat))
        assert re.fullmatch(r"/play/[\w-]{22}/", seat.path)
        seat.wait()
        status, printed = interrupt(process)
    assert status == 130
    assert "The game was not played to its end. It had --seed 424242" in printed


@pytest.mark.slow
def test_two_people_have_a_page_each_and_either_can_end_the_game(tmp_path):
    with playing("human:Ada", "human:Bob", *SHORT, cwd=tmp_path, people=2) as (process, *seats):
        eventually(lambda: seats[0].get("state").is_success)
        mover = seats[0].get("state").json()["next"]
        first, second = seats[mover], seats[1 - mover]
        assert second.get("state").json()["decision"] is None
        first.take_hint(first.wait()["decision"])
        assert second.wait()["decision"]["number"] == 2
        assert ["Ada", "Bob"][mover] in second.get("state", known=1).json()["moves"][0]["says"][0]
        assert first.post("leave").is_success
        assert process.wait(60) == 0
        assert "not played to its end" in process.stderr.read()


@pytest.mark.slow
def test_a_bot_called_human_still_plays(tmp_path):
    write_bot(tmp_path / "human")
    done = arena("play", "human", "greedy", "--round-limit", 1, cwd=tmp_path)
    assert "To play yourself, write human:NAME" in done.stderr
    assert "Result after 1 round" in done.stdout


def test_a_port_that_is_taken_is_refused(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = arena("play", "human", "greedy", "--port", port, cwd=tmp_path, status=2)
    assert "Choose another --port" in done.stderr
