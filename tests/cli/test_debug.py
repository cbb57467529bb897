"""`arena debug`, `arena logs`, and bots that are already listening."""

import json
import re
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
import zlib
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tests.harness import ENVIRONMENT, ROOT, arena, eventually, exported, write_bot

FLAWED = """
asked = 0
def decide(self, view, options):
    self.asked += 1
    print("request", self.asked, self.random.random())
    if view.round == 2 and isinstance(options, BuildOptions):
        return Build(["atlantis"])
    return options.default
"""


ECHO = """
import json, sys, zlib
for line in sys.stdin:
    print(zlib.crc32(line.strip().encode()), file=sys.stderr)
    ask = json.loads(line).get("decide")
    ids = ask and {key: ask[key] for key in ("game_id", "decision_id")}
    print(json.dumps(ids | {"move": ask["default_move"]} if ask else {}))
"""


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("debug")
    write_bot(folder / "mine", FLAWED)
    league = "bots: [greedy, mine]\ngames: 1\nround_limit: 3\nseed: 1\nisolation: none"
    (folder / "cup.yaml").write_text(league)
    arena("run", "cup.yaml", cwd=folder)
    return folder


@pytest.fixture
def here(played, tmp_path):
    return shutil.copytree(played, tmp_path / "moved")


@contextmanager
def listening(bot, address):
    environment = {**ENVIRONMENT, "ARENA_ADDRESS": address}
    with subprocess.Popen([sys.executable, "bot.py"], cwd=bot, env=environment) as process:
        try:
            yield
        finally:
            process.kill()


def test_it_shows_the_first_fault_and_puts_the_same_requests_again(here):
    done = arena("debug", "results/cup", 1, cwd=here)
    before, after = done.stdout.split("Asked again, with no clock")
    assert re.search(r"by mine: round 2, Step 1, building.*mine: \d+ Elektro", before, re.S)
    assert re.search(r'Options: build\n.*\{"city": "[\w-]+", "cost": 10', before, re.S)
    for part in (before, after):
        assert re.search(
            r'\{"build": \{"cities": \["atlantis"]}}\n  Illegal move: .*atlantis', part
        )
    assert "the same version" in after
    again = re.findall("request .*", done.stderr)
    in_league = re.findall(
        "request .*", arena("logs", "results/cup", 1, "--bot", "Mine", cwd=here).stdout
    )
    assert 3 < len(again) < len(in_league)
    assert again == in_league[: len(again)]


@pytest.mark.slow
def test_it_confirms_a_fix_however_slow(here):
    script = here / "mine/bot.py"
    script.write_text(script.read_text().replace('return Build(["atlantis"])', "time.sleep(1.1)"))
    after = arena("debug", "results/cup", 1, cwd=here).stdout.split("Asked again")[1]
    assert re.search("another version.*That is legal, and took .* over the 1,000 ms", after, re.S)


@pytest.mark.slow
def test_its_requests_can_be_saved_for_a_stdio_bot(here):
    lines = arena("debug", "results/cup", 1, "--requests", cwd=here).stdout.splitlines()
    echoing = write_bot(here / "echo", manifest="run: python bot.py\nprotocol: stdio")
    (echoing / "bot.py").write_text(ECHO)
    sent = arena("debug", "results/cup", 1, "--with", echoing, cwd=here).stderr
    assert re.findall(r"\| (\d+)", sent) == [str(zlib.crc32(line.encode())) for line in lines]
    assert "build" in json.loads(lines[-1])["decide"]["options"]


def test_any_decision_can_be_chosen_and_a_wrong_choice_says_which(here):
    assert "Move 1, by" in arena("debug", "results/cup", 1, "--decision", 1, cwd=here).stdout
    for options, message in [
        (("--decision", 999), "no move 999"),
        (("--bot", "greedy"), "greedy never faulted"),
        (("--bot", "mien"), "Did you mean 'mine'?"),
    ]:
        assert message in arena("debug", "results/cup", 1, *options, cwd=here, status=2).stderr
    shutil.rmtree(here / "mine")
    assert "add --with BOT" in arena("debug", "results/cup", 1, cwd=here).stdout


@pytest.fixture
def released(tmp_path):
    """A league with results of format 1. Its bot `mine` was submitted, and played in game 1."""
    return shutil.copytree(ROOT / "tests/stored/half-played", tmp_path / "released")


def ask_mine_again(folder, game):
    """What `arena debug` prints from the bot's stored reply on."""
    options = (game, "--bot", "mine", "--decision", 1)
    return arena("debug", "results/cup", *options, cwd=folder).stdout.split("Its reply")[1]


def version_in(folder):
    return next(row["version"] for row in exported(folder / "results/cup") if row["bot"] == "mine")


def write_short_league(file):
    file.write_text("bots: [greedy, random]\nplayers: 2\nround_limit: 1\nisolation: none")


def game_of_mine(folder):
    return next(row["game"] for row in exported(folder / "results/cup") if row["bot"] == "mine")


@pytest.mark.slow
@pytest.mark.parametrize("linked", [False, True])
def test_it_asks_the_submitted_version_that_played(tmp_path, linked):
    (tmp_path / "other").mkdir()
    if linked:
        (tmp_path / "cup.yaml").symlink_to("other/cup.yaml")
    write_short_league(tmp_path / "cup.yaml")
    arena("submit", "cup.yaml", write_bot(tmp_path / "mine"), cwd=tmp_path)
    arena("run", "cup.yaml", cwd=tmp_path)
    game, version = game_of_mine(tmp_path), version_in(tmp_path)
    (tmp_path / "mine/notes.txt").write_text("This makes another version.")
    for change in (("submit", "cup.yaml", "mine", "--replace"), ("withdraw", "cup.yaml", "mine")):
        for command in (change, ("run", "cup.yaml")):
            arena(*command, cwd=tmp_path)
            shown = ask_mine_again(tmp_path, game)
            assert f"cup.entries/{version}, the same version" in shown
            assert "That is legal" in shown
            assert "no longer" not in shown


@pytest.mark.slow
def test_it_finds_the_version_that_played_in_results_of_format_1(released):
    game, version = game_of_mine(released), version_in(released)
    arena("submit", "cup.yaml", write_bot(released / "mine"), "--replace", cwd=released)
    assert f"{version}, the same version" in ask_mine_again(released, game)
    arena("run", "cup.yaml", cwd=released)
    assert f"{version}, the same version" in ask_mine_again(released, game)


def test_format_1_needs_no_stored_source_to_find_a_withdrawn_bot(released):
    game, version = game_of_mine(released), version_in(released)
    arena("withdraw", "cup.yaml", "mine", cwd=released)
    # A run of the first release would then store only the sources of the remaining bots.
    with closing(sqlite3.connect(released / "results/cup/results.sqlite")) as database, database:
        change = "UPDATE league SET value = json_remove(value, '$.mine') WHERE key = 'sources'"
        database.execute(change)
    assert f"{version}, the same version" in ask_mine_again(released, game)


def test_an_altered_or_missing_copy_is_not_taken_for_the_version_that_played(released):
    game, version = game_of_mine(released), version_in(released)
    missing = f"The version of mine that played this game, {version}, is no longer kept."
    (released / "cup.entries" / version / "notes.txt").write_text("Added later.")
    assert re.search(f"{missing}.*another version", ask_mine_again(released, game), re.S)
    shutil.rmtree(released / "cup.entries" / version)
    shown = ask_mine_again(released, game)
    assert re.search(f"{missing}.*add --with BOT", shown, re.S)
    assert "Asked again" not in shown


@pytest.mark.slow
@pytest.mark.sandbox
def test_the_version_that_played_sees_neither_the_results_nor_other_versions(tmp_path):
    shared, league = tmp_path / "tools", tmp_path / "tools/league"
    body = f"""
def start(self, *table):
    print("sees", sorted(name for _, _, names in os.walk({str(shared)!r}) for name in names))
"""
    bot = write_bot(tmp_path / "mine", body)
    league.mkdir(parents=True)
    (shared / "compiler").touch()
    write_short_league(league / "cup.yaml")
    arena("submit", league / "cup.yaml", bot)
    arena("run", league / "cup.yaml", "--out", shared / "results/cup")
    (bot / "notes.txt").write_text("This makes another version.")
    arena("submit", league / "cup.yaml", bot, "--replace")
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere/tools.yaml").write_text(f"toolchains: [{shared}]")
    options = (game_of_mine(shared), "--bot", "mine", "--decision", 1, "--league", "tools.yaml")
    done = arena("debug", shared / "results/cup", *options, cwd=tmp_path / "elsewhere")
    assert "the same version" in done.stdout
    assert "sees ['compiler']" in done.stderr


@pytest.mark.slow
def test_a_listening_bot_is_seated_by_play_and_by_debug_and_has_no_clock(here):
    bot = write_bot(here / "paused", "def start(self, *table): time.sleep(0.3)")
    (here / "hasty.yaml").write_text("clock: {startup: 1ms, move: 1ms, bank: 0}\nplayers: 2")
    with tempfile.TemporaryDirectory() as short, listening(bot, address := f"unix:{short}/s"):
        eventually(Path(short, "s").exists)
        shown = arena("debug", "results/cup", 1, "--with", address, cwd=here).stdout
        assert "That is legal" in shown
        shown = arena("play", address, "greedy", "--league", "hasty.yaml", cwd=here).stdout
        assert f"Fault by {address}" not in shown
        assert "Fault by greedy" in shown
    assert "nothing listens at" in arena("play", address, "greedy", status=2).stderr


@pytest.mark.slow
def test_a_bot_may_listen_on_a_port(here):
    with socket.create_server(("127.0.0.1", 0)) as free:
        host, port = free.getsockname()

    def is_up():
        with socket.socket() as probe:
            return probe.connect_ex((host, port)) == 0

    with listening(write_bot(here / "tcp"), f"{host}:{port}"):
        eventually(is_up)
        assert (
            "Fault by" not in arena("play", f"{host}:{port}", "greedy", "--round-limit", 2).stdout
        )
