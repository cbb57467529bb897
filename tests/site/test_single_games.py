"""Notes on moves, one game as a page, and one position in a terminal."""

import json
import re

import pytest

from arena.inputs.errors import InputError
from arena.store.reader import Results
from powergrid import Game
from tests.harness import arena, write_bot
from tests.site.cup import EVIL, IDS, NOTE

WORDY = """\
import json, sys
for line in sys.stdin:
    request = json.loads(line).get("decide")
    reply = request and {
        "game_id": request["game_id"],
        "decision_id": request["decision_id"],
        "move": request["default_move"],
        "note": "\\u00e9" * 199 + "!cut",
    }
    print(json.dumps(reply or {}), flush=True)
"""


def story(file):
    return json.loads(re.search(r'<script id="story".*?>(.*)</script>', file.read_text())[1])


@pytest.mark.slow
def test_a_note_from_the_sdk_goes_with_its_move_only(tmp_path):
    body = """
        def offer(self, view, options):
            self.note = f"round {view.round} \\x1b[31m\\ud800" + " " * 70_000
            return options.default

        def build(self, view, options):
            print("about to fail")
            return Build(["atlantis"])
    """
    bot, file = write_bot(tmp_path / "noter", body), tmp_path / "game.html"
    options = "--isolation", "none", "--round-limit", 2, "--seed", 1, "--html", file
    done = arena("play", bot, "greedy", *options)
    notes = [f"round {number} \\x1b[31m?" for number in (1, 1, 2)]  # it is outbid once
    assert re.findall("Note: (.*)", done.stdout) == notes
    assert "The page holds what a bot printed" in done.stderr
    moves = story(file)["moves"]
    assert [(move["seat"], move["note"]) for move in moves if "note" in move] == [
        (0, note) for note in notes
    ]
    faults = [fault for move in moves for fault in move.get("faults", ())]
    assert [(fault["cause"], fault["output"]) for fault in faults] == [
        ("illegal move", "about to fail")
    ] * 2


def test_a_league_stores_the_first_200_characters_of_a_note(tmp_path):
    bot = write_bot(tmp_path / "wordy", manifest="run: python bot.py\nprotocol: stdio\n")
    (bot / "bot.py").write_text(WORDY)
    (tmp_path / "cup.yaml").write_text(
        "bots: [wordy, {name: twin, path: wordy}]\n"
        "players: 2\ngames: 1\nround_limit: 1\nisolation: none\n"
    )
    arena("run", "cup.yaml", "--jobs", 1, cwd=tmp_path)
    with Results.open(tmp_path / "results/cup") as results:
        stored = results.game(results.find("1"))
    game, asked = Game(stored.replay.setup), []
    for number, move in enumerate(stored.replay.moves, start=1):
        asked += [number] * (not game.options().forced)
        game.apply(move)
    assert asked
    assert (stored.faults, stored.replay.notes) == ([], dict.fromkeys(asked, "é" * 199 + "!"))


def test_a_stored_game_as_a_page_is_fit_to_publish_or_says_so(cup, command, tmp_path):
    file = tmp_path / "game.html"
    assert "Warning" not in command("replay", cup, IDS[0], "--html", file).err
    assert story(file)["moves"][3]["note"] == NOTE
    assert not re.search(r"evil log|plan\.py|(src|href)=\"(?!data:)", file.read_text())
    assert "may be played again" in command("replay", cup, IDS[4], "--html", file).err
    assert story(file)["names"] == [EVIL, "ada", "bob"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--html", "cup/results.sqlite"], "is not a page that arena wrote"),
        (["--html", "cup"], "this is a folder"),
        (["--html", "nowhere/game.html"], "there is no such folder"),
        (["--html", "game.html", "--move", "3"], "add #move=3 to the page's address"),
        (["--move", "999"], r"no move 999\. Choose one from 0 to \d+"),
        (["--move", "-1"], "no move -1"),
    ],
)
def test_a_bad_option_is_explained(cup, command, monkeypatch, options, cause):
    monkeypatch.chdir(cup.parent)
    with pytest.raises(InputError, match=cause):
        command("replay", "cup", 1, *options)


def test_a_bad_file_is_refused_before_the_game(command, tmp_path, capsys):
    with pytest.raises(InputError, match="this is a folder"):
        command("play", "greedy", "random", "--html", tmp_path)
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("move", [0, 2, 25])
def test_a_position_in_the_terminal_is_the_engines(cup, command, move):
    with Results.open(cup) as results:
        replay = results.game(IDS[2]).replay
    game = Game(replay.setup)
    for made in replay.moves[:move]:
        game.apply(made)
    view, shown = game.view(0), command("replay", cup, IDS[2], "--move", move).out
    assert max(map(len, shown.splitlines())) <= 80
    words = " ".join(shown.split())
    assert f"After move {move} of {len(replay.moves)}: round {view.round}," in words
    for name, player in zip(["bob", "ada"], view.players, strict=True):
        plants = ", ".join(str(plant.number) for plant in player.plants)
        row = f"{name} {player.money} {len(player.cities)} {player.capacity} {plants} {player.fuel}"
        assert " ".join(row.split()) in words
        assert ", ".join(view.board.cities[city].name for city in player.cities) in words
    assert re.findall(r"(\d+) .* (?:current|future)", shown) == [str(p.number) for p in view.market]
    prices = " ".join(map(str, view.rules.prices(0, view.fuel_market.coal)))
    assert f"coal {view.fuel_market.coal} {prices}" in words
    assert ("Auction of plant" in words) == (view.auction is not None)
