"""What a private zip tells its team, what it keeps from it, and `arena debug` on one."""

import html
import json
import re
import shlex
import shutil
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest

from arena.inputs.errors import InputError
from arena.matches.match import Cause, Fault
from arena.site.rendering import file_stem
from arena.store.reader import LeagueSummary, Results
from arena.store.stored_values import checksum
from benchmarks.staging import fixture, store
from tests.harness import ROOT, arena, write_bot
from tests.site.cup import EVIL, IDS, short_game

SAMPLE = ROOT / "tests/stored/private-zip-1"
FLAWED = """
def decide(self, view, options):
    print("{name} thinks", self.random.random())
    if view.round >= 2 and isinstance(options, BuildOptions):
        return Build(["{city}"])
    return options.default
"""


def members(file):
    with ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def every_byte(file):
    return b"\n".join([file.read_bytes(), *members(file).values()])


def text_of(page):
    return " ".join(
        html.unescape(re.sub("(?s)<style.*?</style>|<[^>]*>", " ", page.decode())).split()
    )


def commands(file):
    found = re.findall("<pre>arena (debug .*)</pre>", members(file)["index.html"].decode())
    return [shlex.split(html.unescape(command)) for command in found]


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    """A real league in which `mine` and `rival` both make illegal moves, and its zips."""
    folder = tmp_path_factory.mktemp("league")
    write_bot(folder / "mine", FLAWED.format(name="mine", city="atlantis"))
    write_bot(folder / "their-folder/rival", FLAWED.format(name="rival", city="el-dorado"))
    settings = "bots: [mine, their-folder/rival]\ngames: 1\nround_limit: 3\nisolation: none"
    (folder / "cup.yaml").write_text(settings)
    arena("run", "cup.yaml", cwd=folder)
    arena("site", "results/cup", "--out", "site", "--private", "zips", cwd=folder)
    return folder


def test_it_says_how_the_bot_did_as_the_standings_do(published, command):
    report = json.loads(command("standings", published / "cup", "--format", "json").out)
    for bot in report["bots"]:
        page = text_of(members(published / f"private/{file_stem(bot['bot'])}.zip")["index.html"])
        assert f"Rank {bot['rank']} of 3 " in page
        rating = re.search(r"Elo (\S+?)\*? 95%: (\S+) to (\S+) ", page).groups()
        assert list(map(int, rating)) == [round(bot[key]) for key in ("elo", "low", "high")]
        rivals = [row for row in report["head_to_head"] if row["bot"] == bot["bot"]]
        assert len(rivals) == 2
        for row in rivals:
            assert "{rival} {games} {ahead} {tied} {behind} {score:.0%}".format(**row) in page
    assert "Rank " not in text_of(members(published / "private/broken.zip")["index.html"])


def test_the_pages_command_reproduces_a_fault_at_home(league, tmp_path):
    shutil.copy(league / "zips/mine.zip", tmp_path)
    shutil.copytree(league / "mine", tmp_path / "BOT")
    _, second = commands(tmp_path / "mine.zip")
    done = arena(*second, "--isolation", "none", cwd=tmp_path)
    before, after = done.stdout.split("Asked again")
    assert "by mine: round 3" in before
    assert re.search("the same version.*Illegal move: .*atlantis", after, re.S)
    again = re.findall("mine thinks .*", done.stderr)
    logged = members(tmp_path / "mine.zip")[f"logs/{second[2]}.txt"].decode().splitlines()
    assert len(again) > 3
    assert again == logged[: len(again)]  # It has the same seed.


def test_a_zip_gives_the_requests_that_the_results_do(league, command, tmp_path):
    file = league / "zips/mine.zip"
    ZipFile(file).extractall(tmp_path / "mine")
    repacked = shutil.make_archive(tmp_path / "again", "zip", tmp_path, "mine")
    _, _, game, *move, _, _ = commands(file)[-1]
    real = command("debug", league / "results/cup", game, *move, "--bot", "mine", "--requests").out
    for source in file, tmp_path / "mine", repacked:
        assert command("debug", source, game[:5], *move, "--requests").out == real
    assert real.startswith(command("debug", file, "--requests").out)


def test_with_no_game_it_lists_the_faults(league, command, monkeypatch):
    monkeypatch.chdir(league / "zips")

    def listed(*arguments):
        lines = re.findall("  arena (debug .*)", command("debug", *arguments).out)
        return list(map(shlex.split, lines))

    assert listed("mine.zip") == commands(league / "zips/mine.zip")
    assert {line[-1] for line in listed("../results/cup")} == {"mine", "rival"}
    assert [line[-1] for line in listed("../results/cup", "--bot", "Rival")] == ["rival"] * 2
    assert "add --with BOT" in command(*listed("mine.zip")[0][:-2]).out


@pytest.mark.slow
def test_with_no_game_it_tries_a_fix_on_the_first_fault(league, tmp_path):
    done = arena("debug", league / "zips/mine.zip", "--with", write_bot(tmp_path / "fixed"))
    assert re.search("by mine: round 2.*another version.*That is legal", done.stdout, re.S)


def test_no_byte_of_a_real_zip_is_the_leagues_or_a_rivals(league):
    with Results.open(league / "results/cup") as results:
        secret, (game,) = results.secret(), results.game_ids()
        stored = results.game(game)
    seeds = {row.bot: str(seed) for row, seed in zip(stored.rows, stored.seeds, strict=True)}
    setup, held = stored.replay.setup, every_byte(league / "zips/mine.zip")
    cards = [",".join(map(str, order)) for order in (setup.deck[-8:], setup.shuffle[:8])]
    rivals = [seeds["rival"], "rival thinks", "el-dorado"]
    private = [secret.hex(), *cards, *rivals, "their-folder", str(league)]
    assert [text for text in private if text.encode() in held] == []
    assert secret not in held
    # The same search does find these where they belong.
    assert all(text.encode() in every_byte(league / "zips/rival.zip") for text in rivals)
    assert all(text in json.dumps(setup, separators=",:") for text in cards)


def test_a_zip_is_the_same_whatever_is_private(command, tmp_path):
    setup, record = short_game("usa", 2)
    own = Fault(0, 1, Cause.ILLEGAL, "Its own detail", False, "its own output")

    def zip_of(word, dealt):
        causes = [cause for cause in Cause if cause is not Cause.NOT_LAUNCHED]  # That is public.
        theirs = [Fault(1, at, cause, word, False, word, word) for at, cause in enumerate(causes)]
        finished = record._replace(faults=(own, *theirs), logs=("its own log", word))
        still_open = record._replace(faults=(own._replace(detail=word),), logs=(word, word))
        games = [
            (fixture(1, "a", "usa", dealt, ["ada", "bob"]), finished),
            (fixture(2, "b", "usa", dealt, ["ada", "bob"]), still_open),
        ]
        cup = store(tmp_path / word, LeagueSummary("Cup", 3, {"cy": word}), games, unplayed={"b"})
        with closing(sqlite3.connect(cup / "results.sqlite")) as database, database:
            database.execute(
                "UPDATE seats SET seed = ? WHERE seat OR game = ?", (len(word), IDS[1])
            )
        command("site", cup, "--out", tmp_path / "site", "--private", tmp_path / "zips")
        return members(tmp_path / "zips/ada.zip")

    other = setup._replace(deck=setup.deck[:-3] + setup.deck[:-4:-1], shuffle=setup.shuffle[::-1])
    first = zip_of("one", setup)
    assert first == zip_of("another", other)
    assert b"Its own detail" in first["faults.json"]
    assert not any(IDS[1].encode() in content for content in first.values())


def test_a_zip_answers_only_for_its_own_bot_and_finished_deals(published, command):
    evil, ada = (published / f"private/{file_stem(bot)}.zip" for bot in (EVIL, "ada"))
    assert "There is no fault" in command("debug", ada).out
    for arguments, message in [
        ((evil, IDS[4]), f"no game here is called .*{IDS[0]}"),
        ((evil, IDS[0], "--bot", "ada"), "only the faults and seeds of"),
        ((ada, "--with", "greedy"), "there is no fault to show"),
    ]:
        with pytest.raises(InputError, match=message):
            command("debug", *arguments)


def test_the_stored_sample_still_opens(command):
    assert "illegal move. " in command("debug", SAMPLE).out
    start, *_, last = map(json.loads, command("debug", SAMPLE, "--requests").out.splitlines())
    (game,) = json.loads((SAMPLE / "faults.json").read_text())["games"]
    assert start["start"]["seed"] == game["seed"]
    assert last["decide"]["decision_id"] == game["faults"][0]["decision"]
    assert "build" in last["decide"]["options"]


def under_other_rules(text):
    data = json.loads(text.replace('"rules_version":1', '"rules_version":99'))
    content = {key: data[key] for key in ("league", "bot", "games")}
    return json.dumps(data | {"checksum": checksum(json.dumps(content))})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[:-50], "is damaged.*Ask the organiser"),
        (lambda text: "[]", "is damaged"),
        (lambda text: text.replace('"seed":', '"seed":1'), "does not match its checksum"),
        (lambda text: text.replace('"format":1', '"format":2', 1), "has format 2, and this"),
        (under_other_rules, "another version of the rules"),
    ],
)
def test_a_changed_file_is_refused(command, tmp_path, change, message):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/faults.json").write_text(change((SAMPLE / "faults.json").read_text()))
    for source in tmp_path / "mine", shutil.make_archive(tmp_path / "z", "zip", tmp_path / "mine"):
        with pytest.raises(InputError, match=message):
            command("debug", source)


def test_a_foreign_older_or_broken_zip_is_refused(league, command, tmp_path):
    real = league / "zips/mine.zip"
    with ZipFile(tmp_path / "older.zip", "w") as older:
        for name in "README.txt", "index.html":
            older.writestr(name, members(real)[name])
    ZipFile(tmp_path / "older.zip").extractall(tmp_path / "older")
    shutil.make_archive(tmp_path / "bot", "zip", league / "mine")
    whole, start = real.read_bytes(), ZipFile(real).getinfo("faults.json").header_offset + 200
    (tmp_path / "short.zip").write_bytes(whole[: len(whole) // 2])
    (tmp_path / "altered.zip").write_bytes(whole[:start] + bytes(8) + whole[start + 8 :])
    for source, message in {
        "older.zip": "from an earlier release",
        "older": "from an earlier release",
        "bot.zip": "not a bot's private zip",
        "older/index.html": "not a bot's private zip",
        "short.zip": "is damaged",
        "altered.zip": "is damaged",
        "missing.zip": "No such file",
        "missing": "there are no results here",
    }.items():
        with pytest.raises(InputError, match=message):
            command("debug", tmp_path / source)
