import re

import pytest

from arena.store.reader import Results
from powergrid import MAPS
from tests.harness import ROOT, arena, exported


def test_the_maps_are_listed_and_shown():
    assert set(MAPS) | {"generated"} <= {
        line.split(" ")[0] for line in arena("maps").stdout.splitlines()
    }
    assert re.search(r"\nessen +Essen +duisburg 0, duesseldorf 2", arena("maps", "Germany").stdout)


def test_the_manuals_map_is_sound_for_the_tables_that_it_claims(tmp_path):
    (tmp_path / "isles.yaml").write_text(
        re.search(r"```yaml\n(.*?)```", (ROOT / "docs/maps.md").read_text(), re.S)[1]
    )
    assert (
        "numbers of players: 3." in arena("maps", "isles.yaml", "--players", 3, cwd=tmp_path).stdout
    )
    errors = arena("maps", "isles.yaml", cwd=tmp_path, status=2).stderr
    assert re.match(r"Error: isles.yaml, line \d+: a game of 2 players ends at 21 cities", errors)
    assert "use --players" in errors
    arena("play", "greedy", "green", "--map", "isles.yaml", "--variant", "first-game", cwd=tmp_path)


@pytest.mark.slow
def test_games_on_an_own_map_outlive_its_file_and_never_mix_with_an_edited_one(tmp_path):
    file, out = tmp_path / "my maps/Germany.yaml", tmp_path / "results/cup"
    file.parent.mkdir()
    file.write_text(
        arena("maps", "germany", "--yaml").stdout.replace("name: Germany", "name: '[/x]'")
    )
    (tmp_path / "cup.yaml").write_text(
        "bots: [greedy, green]\nmaps: [my maps/Germany.yaml]\nround_limit: 3\n"
        "regions: [west, east, south-west]\nvariants: [transformer]"
    )
    arena("run", "cup.yaml", cwd=tmp_path)
    assert {(r["map"], r["rounds"], r["at_round_limit"]) for r in exported(out)} == {
        ("own-germany", "3", "1")
    }
    assert "2 games on own-germany" in arena("standings", out, "--map", file).stdout
    first = exported(out)[0]["game"]
    told = arena("replay", out, first).stdout
    assert "[/x]: east, south-west, west (classic rules, transformer station)" in told
    file.write_text(file.read_text().replace("[aachen, koeln, 7]", "[aachen, koeln, 8]"))
    assert "2 stored games" in arena("run", "cup.yaml", cwd=tmp_path).stderr
    file.unlink()
    assert arena("replay", out, first).stdout == told
    assert "4 games replayed through the rules: 0 failed" in arena("verify", out).stdout


@pytest.mark.slow
def test_each_deal_has_a_generated_map_of_its_own(tmp_path):
    league = "bots: [greedy, random]\nmaps: [generated, generated-north-america]\ngames: 8"
    league += "\nround_limit: 2"
    (tmp_path / "cup.yaml").write_text(league)
    arena("run", "cup.yaml", "--out", ".", cwd=tmp_path)
    with Results.open(tmp_path) as results:
        games = [results.game(game) for game in results.game_ids()]
    boards = {(game.rows[0].deal, game.replay.setup.map) for game in games}
    assert len(boards) == len({board for _, board in boards}) == 4
    assert sorted(board.rules for _, board in boards) == ["classic"] * 2 + ["north-america"] * 2
    assert not any(game.faults for game in games)
    arena("verify", tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "words"),
    [
        (
            ["--map", "North America"],
            ["places a house of the Trust", "Trust takes plant", "discount"],
        ),
        (
            ["--variant", "first-game", "--variant", "transformer"],
            ["transformer station, first game"],
        ),
        (["--regions", "west,east,south-west", "--round-limit", 2], ["2 rounds, at the limit"]),
    ],
)
def test_play_sets_the_table(options, words):
    told = arena("play", "greedy", "random", "--seed", 1, *options).stdout
    assert [word for word in words if word not in told] == []
    assert "Fault by" not in told


def test_play_refuses_a_variant_that_the_edition_lacks():
    done = arena(
        "play", "greedy", "random", "--map", "europe", "--variant", "transformer", status=2
    )
    assert "europe rules, which have no variant 'transformer'" in done.stderr


def test_the_narration_follows_the_transformer():
    told = arena("play", *["greedy"] * 5, "--variant", "transformer", "--seed", 1).stdout
    plant = re.search(r"attaches the transformer station to plant (\d+)", told)[1]
    assert f"{plant} (transformer)" in told
    assert re.search(
        r"offers plant 8 \(3 coal for 2 cities\).*powers 2 cities and earns 33", told, re.S
    )
