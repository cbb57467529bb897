import unicodedata
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.inputs.errors import InputError
from arena.league.files.league_file import read_league
from arena.matches.conditions import Conditions
from tests.harness import write_bot

BOTS = "bots: [greedy, random, green, lurker, hoarder, sprawler]\n"
CLEAN = """name: Coupe d'été
bots:
  - greedy
  - {name: Zoë, path: random}
maps: [germany, usa]
players: [2]
clock: {move: 500ms, bank: 1.5s}
"""


@pytest.fixture
def read(tmp_path):
    def read(content):
        file = tmp_path / "my league.yaml"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_league(file)

    return read


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        b"\xfe\xff" + CLEAN.encode("utf-16-be"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \t\n"),
        CLEAN.replace(": ", ":\t"),
        CLEAN.replace("  - ", "\xa0\xa0-\xa0"),
        unicodedata.normalize("NFD", CLEAN),
        CLEAN.replace("[germany, usa]", "Germany, USA").replace("maps", "Maps"),
        CLEAN.replace("greedy", "Greedy").replace("[2]", "'2'"),
        CLEAN.replace("500ms", "0.5 S").replace("1.5s", "'1,5 seconds'"),
        CLEAN.replace("{move: 500ms,", "{<<: {move: 500 ms, bank: 9s},"),
        CLEAN + "games:\nseed: null\n---\n",
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, saved):
    league = read(saved)
    assert league == read(CLEAN)
    assert (league.name, league.entries[0].name) == ("Coupe d'été", "Zoë")
    assert league.conditions == Conditions(move=0.5, bank=1.5)


@pytest.mark.parametrize(
    ("written", "players"),
    [
        ("4", (4,)),
        ("2-6", (2, 3, 4, 5, 6)),
        ("2 \u2013 4", (2, 3, 4)),
        ("3 to 4", (3, 4)),
        ("4, 2", (2, 4)),
        ("[2-3, 6, 2]", (2, 3, 6)),
    ],
)
def test_player_counts(read, written, players):
    assert read(f"{BOTS}players: {written}").players == players


@pytest.mark.parametrize("written", ["1200", "1,200", "1_200", "1 200", "1200.0"])
def test_a_number_of_games(read, written):
    assert read(f"{BOTS}games: {written}").games == 1200


@pytest.mark.parametrize("name", ["no", "007", "1e3", "null", "1.50", "2024-01-01", "12:30"])
def test_a_name_is_text_whatever_it_looks_like(read, tmp_path, name):
    write_bot(tmp_path / name)
    for entry in (name, f"{{name: {name}, path: random}}"):
        assert name in [e.name for e in read(f"bots:\n- greedy\n- {entry}").entries]


def test_entries_are_named_by_the_organiser_and_found_from_the_file(read, tmp_path):
    write_bot(tmp_path / "sent in/Åsa's bot", manifest="name: greedy\nrun: x")
    write_bot(tmp_path / "old [1]/v1")
    (tmp_path / "sent in/__MACOSX").mkdir()
    (tmp_path / "sent in/notes.txt").touch()
    zipfile.ZipFile(tmp_path / "sent in/bob.ZIP", "w").close()
    league = read("bots:\n- sent in/*\n- greedy\n- old [1]\\v1\\bot.yaml")
    assert [entry.name for entry in league.entries] == ["bob", "greedy", "v1", "Åsa's bot"]
    assert league.passed_over == ("notes.txt",)
    assert len(read("bots: greedy, sent in/*").entries) == 3
    with pytest.raises(InputError, match="Did you mean 'sent in/Åsa's bot'"):
        read("bots:\n- sent in/Åsas bot")


BOMB = "a: &a [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"{name}: &{name} [{', '.join([f'*{inner}'] * 9)}]\n"
    for inner, name in zip("abcdefgh", "bcdefghi", strict=True)
)


@pytest.mark.parametrize(
    ("content", "line", "cause", "fix"),
    [
        (BOTS + "mpas: usa", 2, "unknown key 'mpas'", "Did you mean 'maps'?"),
        (BOTS + "maps:\n- usa\n- germny", 4, "unknown map 'germny'", "Did you mean 'germany'?"),
        (BOTS + "clock:\n  mvoe: 1s", 3, "unknown key 'mvoe'", "Did you mean 'move'?"),
        (BOTS + "clock: {move:1s}", 2, "unknown key 'move:1s'", "space after the colon"),
        (BOTS + "clock:\nmove: 1s", 3, "unknown key 'move'", "under 'clock:'"),
        ("bots:\n  -greedy\n  -random", 2, "no shipped bot", "space after each dash"),
        (BOTS + "clock: 1s", 2, "must hold 'key: value' pairs", "move, bank"),
        (BOTS + "clock: {move: 500}", 2, "has no unit", "500ms"),
        (BOTS + "clock: {move: -1s}", 2, "not a positive number", "500ms"),
        (BOTS + "clock: {move: 0s}", 2, "cannot be '0s'", "from 1ms"),
        (BOTS + "clock: {bank: 25h}", 2, "cannot be '25h'", "to 24h"),
        (BOTS + "clock:\n  move: 1,500 ms", 3, "thousands or decimals", "1.5s"),
        (BOTS + "games: 1.200", 2, "cannot be '1.200'", "whole number"),
        (BOTS + "games: 0", 2, "cannot be '0'", "from 1"),
        (BOTS + "players: 7", 2, "from 2 to 6", "2-6"),
        (BOTS + "players: 6-2", 2, "from 2 to 6", "2-6"),
        (BOTS + "maps: [maps/alps.yaml]", 2, "no map file", "Check the path"),
        (
            BOTS + "maps: [usa, europe]\nvariants:\n- transformer",
            4,
            "'europe' is played",
            "classic",
        ),
        (BOTS + "maps: generated-europe\nvariants: first game", 3, "no variant", "classic"),
        (BOTS + "variants: [transformr]", 2, "unknown variant", "Did you mean 'transformer'?"),
        (BOTS + "round_limit: 0", 2, "cannot be '0'", "from 1 to 1,000"),
        (BOTS + "regions: [west, eest, south]", 2, "unknown germany region", "Did you mean"),
        (BOTS + "regions: [west, east, south]", 2, "4 players use 4 regions, not 3", "smaller"),
        (BOTS + "players: 2\nregions: [west, north-west, south]", 3, "not connected", "reachable"),
        (BOTS + "players: 2\nregions: [west, west, east]", 3, "given twice", "Remove one"),
        (BOTS + "regions: {usa: [north]}", 2, "not among this league's maps", "germany"),
        (BOTS + "maps: [germany, usa]\nregions: [west]", 3, "its own regions", "by map"),
        (BOTS + "maps: [\n  [usa]\n  [europe]]", 4, "not valid YAML", "comma between"),
        (BOTS + "maps: generated\nregions: [a, b]", 3, "new regions in every deal", "Leave out"),
        (BOTS + "maps: []", 2, "empty list", "at least one"),
        (BOTS + "rotate: allways", 2, "unknown rotation", "Did you mean 'always'?"),
        (BOTS + "limits: {memory: lots}", 2, "'memory' is 'lots'", "1GB"),
        (BOTS + "games: 1\nGames: 2", 3, "twice, here and on line 2", "Remove one"),
        (BOTS + "games:5\nmaps: usa", 2, "not valid YAML", "space after the colon"),
        (BOTS + "maps: [usa\ngames: 5", 2, "not valid YAML", "Close the bracket"),
        (BOTS + "name: a\x07b", 2, "control character", "Delete it"),
        (BOTS + "name: !!python/name:os.system", 2, "YAML tag", "quotes"),
        (BOTS + "---\ngames: 5", 3, "second YAML document", "Remove"),
        (f"```yaml\n{BOTS}```", 1, "not valid YAML", "Markdown"),
        ("bots:\n\t- greedy", 2, "not valid YAML", "spaces, not tabs"),
        ("bots:\n- greedy\n- */bot", 3, "not valid YAML", "quotes"),
        ('bots:\n- "bots\\my"', 2, "not valid YAML", "forward slashes"),
        ("bots:\n- greedy\n- gredy", 3, "no shipped bot 'gredy'", "Did you mean 'greedy'?"),
        ("bots:\n- greedy\n- zzz", 3, "no shipped bot", "planner, random, search, sprawler"),
        ("bots:\n- greedy\n- bots/al", 3, "no folder or zip at", "relative to this file"),
        ("bots:\n- greedy\n- bots/*", 3, "matches no folder or zip", "Check the pattern"),
        ("bots:\n- greedy\n- {name: Greedy, path: random}", 3, "two bots are named", "name it"),
        ("bots:\n- greedy\n- {name: x}", 3, "'path' is missing", "Write 'path:'"),
        ("bots: [greedy]", 1, "has 1 bot", "green, hoarder"),
        ("bots: [greedy, random]\nplayers: 2-3", 2, "tables of 3", "Lower 'players' to 2"),
        ("bots:\n- {path: greedy, owner: A}\n- {path: green, owner: a}", 2, "same owners", "Add"),
        (BOTS + "limits: {memory: 1MB}", 2, "'memory' cannot be '1MB'", "from 32 MB"),
        (BOTS + "build: {network: maybe}", 2, "unknown answer 'maybe'", "true, false"),
        (BOTS + "build: {registries: ['*.a.test']}", 2, "has a wildcard", "each host in full"),
        (BOTS + "build: {registries: [10.0.0.0/8]}", 2, "range of addresses", "each host in full"),
        (BOTS + "build: {registries: ['a.test:0']}", 2, "from 1 to 65535", "each host in full"),
        (BOTS + "build: {registries: ['ftp://a.test']}", 2, "not an http", "each host in full"),
        (BOTS + "build: {registries: [a b]}", 2, "not a host's name", "each host in full"),
        (BOTS + "build: {registries: [169.254.0.1]}", 2, "link-local", "Remove it"),
        (BOTS + "build: {network: no, registries: a.test}", 2, "no network", "network: registries"),
        (BOTS + "build: {network: yes, registries: []}", 2, "whole network", "network: registries"),
        (BOTS + "toolchains: nowhere", 2, "no folder 'nowhere'", "toolchain's bin"),
        (BOTS + "gauntlet: gredy", 2, "no bot 'gredy'", "Did you mean 'greedy'?"),
        (BOTS + "pin: {gredy: 1000}", 2, "no bot 'gredy'", "Did you mean 'greedy'?"),
        ("bots: [greedy, random]\nplayers: 3", 2, "cannot be filled", "'fill: greedy'"),
        ("name: x\nbots:", 2, "'bots' is empty", "Write 'bots:'"),
        ("", 1, "it is empty", "The keys are"),
        pytest.param(BOMB, 5, "limit of 20,000 values", "fewer aliases", id="aliases"),
        pytest.param("a: &a [*a]", 1, "alias", "quotes", id="a loop"),
        pytest.param("[" * 50_000, 1, "nested over 20", "Flatten", id="deep"),
        pytest.param("#" * 300_000, None, "limit of 256 KiB", "right file", id="large"),
        pytest.param(b"PK\x03\x04\x00\x00", None, "not a text file", "UTF-8", id="binary"),
    ],
)
def test_a_mistake_is_named_with_its_line_and_its_fix(read, content, line, cause, fix):
    with pytest.raises(InputError) as caught:
        read(content)
    error = caught.value
    assert (error.place.file.name, error.place.line) == ("my league.yaml", line)
    assert cause in error.cause
    assert fix in error.fix


PIECES = [
    *":-[]{},&*!|>'\"#?~%@\\\t\n ",
    ": ",
    "\n- ",
    "<<: ",
    '"\\0"',
    '"\\ud800"',
    '"\\U99999999"',
    "x" * 300,
]


@given(
    st.lists(
        st.tuples(st.integers(0, len(CLEAN)), st.integers(0, 12), st.sampled_from(PIECES)),
        max_size=3,
    )
)
def test_a_mangled_file_is_read_or_refused_and_never_a_traceback(tmp_path_factory, edits):
    text = CLEAN
    for at, length, piece in edits:
        text = text[:at] + piece + text[at + length :]
    file = tmp_path_factory.getbasetemp() / "mangled.yaml"
    file.write_text(text)
    try:
        outcome = len(read_league(file).entries) >= 2
    except InputError as error:
        outcome = error.place.file == file and error.place.line >= 1
    assert outcome


def test_the_table_is_set_as_the_league_says(read):
    league = read(
        BOTS + "maps: [Germany, generated]\nvariants: First game, transformer\nRound limit: 9\n"
        "players: 2-3\nregions: {germany: [West, east, North West, south-west]}"
    )
    setups = [
        map_settings.deal(3, seed, seed)
        for map_settings in league.maps.values()
        for seed in range(30)
    ]
    assert {(s.variants, s.round_limit) for s in setups} == {(("first-game", "transformer"), 9)}
    drawn = {setup.regions for setup in setups if setup.map.name == "Germany"}
    assert len(drawn) > 1
    assert set().union(*drawn) == {"east", "north-west", "south-west", "west"}
    assert len({setup.map for setup in setups}) == 31


def test_a_map_name_as_people_type_it(read):
    assert list(read(BOTS + "maps: North America, EUROPE\nvariants: none").maps) == [
        "europe",
        "north-america",
    ]


@pytest.mark.parametrize(
    ("keys", "network", "registries"),
    [
        ("time: 1min", True, None),
        ("network: no", False, None),
        ("network: Registries", True, ()),
        ("registries: []", True, ()),
        ("registries: [A.test., a.test, 'b.test:81']", True, ("a.test", "b.test:81")),
        ("registries: ['https://me:secret@a.test/simple', '[::1]']", True, ("a.test:443", "[::1]")),
        ("network: registries, registries: a.test", True, ("a.test",)),
    ],
)
def test_a_league_can_confine_builds_to_registries(read, keys, network, registries):
    limits = read(f"{BOTS}build: {{{keys}}}").build_limits
    assert (limits.network, limits.registries) == (network, registries)
