"""A report's figures, against counts made another way."""

import csv
import io
import re
import shutil
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from itertools import permutations
from statistics import fmean

import pytest

from arena.inputs.errors import InputError
from arena.standings.seat_totals import generated
from powergrid import Fuel, Plant, Tokens
from tests.harness import ROOT

FILLER = "greedy (fill 1)"


@pytest.fixture
def played(tmp_path):
    """Three real games, with faults."""
    return shutil.copytree(ROOT / "tests/stored/format-1", tmp_path / "played")


def seats(command, folder):
    return list(csv.DictReader(io.StringIO(command("export", folder).out)))


def edit(folder, script):
    with closing(sqlite3.connect(folder / "results.sqlite")) as database:
        database.executescript(script)


def by_bot(rows, field):
    return {row["bot"]: row[field] for row in rows}


def test_head_to_head_counts_every_pair_at_a_table(report, table):
    ranks = [{"a": 1, "b": 2, "c": 2, "d": 4}, {"c": 1, "a": 2}, {"b": 1, "a": 1, "e": 1}]
    lines = [f"{n},{bot},{rank}" for n, game in enumerate(ranks) for bot, rank in game.items()]
    found = report(table("\n".join(["game,bot,rank", *lines])))
    gaps = defaultdict(list)
    for game in ranks:
        for bot, rival in permutations(game, 2):
            gaps[bot, rival].append(game[rival] - game[bot])
    elo = by_bot(found["bots"], "elo")
    assert {(row["bot"], row["rival"]) for row in found["head_to_head"]} == set(gaps)
    for row in found["head_to_head"]:
        signs = [(gap > 0) - (gap < 0) for gap in gaps[row["bot"], row["rival"]]]
        assert [row["ahead"], row["tied"], row["behind"]] == [signs.count(n) for n in (1, 0, -1)]
        assert row["score"] == (fmean(signs) + 1) / 2
        odds = 10 ** ((elo[row["bot"]] - elo[row["rival"]]) / 400)
        assert row["expected"] == pytest.approx(odds / (1 + odds), abs=1e-4)


@pytest.mark.parametrize(("part", "value"), [("map", "usa"), ("players", 3)])
def test_a_breakdown_is_the_standings_of_those_games(report, league, part, value):
    folder = league()
    alone = {row["bot"]: row for row in report(folder, f"--{part}={value}")["bots"]}
    rows = [row for row in report(folder)[f"by_{part}"] if row.pop(part) == value]
    assert len(rows) == 4
    for row in rows:
        assert row == pytest.approx({key: alone[row["bot"]][key] for key in row}, abs=1e-3)


def test_each_opening_place_has_its_games_and_wins(command, report, league):
    folder, ranks = league(), defaultdict(list)
    for row in seats(command, folder):
        ranks[int(row["players"]), int(row["start"])].append(row["rank"])
    found = {(row["players"], row["start"]): row for row in report(folder)["openings"]}
    assert list(found) == sorted(ranks)
    for place, row in found.items():
        assert row["games"] == len(ranks[place])
        assert row["win_rate"] == round(ranks[place].count("1") / row["games"], 4)
    assert found[2, 1]["elo"] == -found[2, 2]["elo"] != 0


def test_level_bots_share_a_rank_and_clear_gaps_narrow_the_ranks(report, table):
    games = [f"{n},top,1\n{n},a,{2 + n % 2}\n{n},b,{3 - n % 2}\n{n},end,4\n" for n in range(40)]
    rows = report(table("game,bot,rank\n" + "".join(games)))["bots"]
    assert [(r["bot"], r["rank"], r["best_rank"], r["worst_rank"]) for r in rows] == [
        ("top", 1, 1, 1),
        ("a", 2, 2, 3),
        ("b", 2, 2, 3),
        ("end", 4, 4, 4),
    ]
    chances = [row["stronger_than_next"] for row in rows]
    assert chances == [pytest.approx(1, abs=0.01), 0.5, pytest.approx(1, abs=0.01), None]
    assert [row["prior_only"] for row in rows] == [True, False, False, True]


def test_a_pin_moves_every_rating_alike(report, league):
    folder = league(pin=("dan", 1000))
    centred = report(folder, "--pin=none")
    assert centred["pin"] is None
    elo = by_bot(centred["bots"], "elo")
    assert sum(elo.values()) == pytest.approx(0, abs=1e-3)
    for options, bot, rating in ([], "dan", 1000), (["--pin=BOB = -20,5"], "bob", -20.5):
        found = report(folder, *options)
        assert found["pin"] == {"bot": bot, "elo": rating}
        moved = {name: figure - elo[bot] + rating for name, figure in elo.items()}
        assert by_bot(found["bots"], "elo") == pytest.approx(moved, abs=1e-3)
        for rows in found["bots"], found["by_map"], found["by_players"]:
            assert all((r["low"] == r["high"] == rating) == (r["bot"] == bot) for r in rows)


def test_a_league_whose_pinned_bot_has_not_played_is_centred(report, league):
    found = report(league(pin=("eve", 1500)))
    assert found["pin"] is None
    assert sum(by_bot(found["bots"], "elo").values()) == pytest.approx(0, abs=1e-3)
    assert ["eve, played in none" in warning for warning in found["warnings"]] == [True]


def test_a_filler_is_fitted_but_has_no_rank_and_moves_no_mean(report, league):
    folder = league((FILLER, "bob", "cy", "dan"), unranked=(FILLER,))
    found = report(folder)
    assert found.pop("unranked") == [FILLER]
    assert FILLER not in str(found)
    assert [(row["bot"], row["rank"]) for row in found["bots"]] == [
        ("bob", 1),
        ("cy", 2),
        ("dan", 3),
    ]
    assert (found["bots"][0]["best_rank"], found["bots"][-1]["worst_rank"]) == (1, 3)
    assert sum(by_bot(found["bots"], "elo").values()) == pytest.approx(0, abs=1e-3)
    assert report(folder, f"--pin={FILLER}=1500")["bots"][0]["elo"] < 1500


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--pin=ada", "Write BOT=ELO"),
        ("--pin=ada=1,500", "no mark for thousands"),
        ("--pin=ada=nan", "cannot be 'nan'"),
        ("--pin=adda=0", "Did you mean 'ada'"),
        ("--bot=eve", "'eve' was not admitted. It did not build"),
        (f"--bot={FILLER}", "only fills empty seats"),
        ("--table=opening", "Did you mean 'openings'"),
        ("--table=fuel", "Add --bot NAME"),
    ],
)
def test_a_bad_option_names_its_fix(report, league, option, message):
    refused = {"eve": "It did not build."}
    folder = league(("ada", "bob", "cy", FILLER), unranked=(FILLER,), not_admitted=refused)
    with pytest.raises(InputError, match=message):
        report(folder, option)


def test_a_part_with_no_finite_ratings_is_left_out_with_a_warning(report, table):
    rows = "1,a,1,x\n1,b,2,x\n2,a,2,x\n2,b,1,x\n3,a,1,y\n3,b,2,y"
    found = report(table(f"game,bot,rank,map\n{rows}"), "--prior=none")
    assert {row["map"] for row in found["by_map"]} == {"x"}
    assert "No ratings are given for the games on y" in found["warnings"][0]


def test_only_games_that_count_are_reported(command, report, league):
    folder = league()
    edit(folder, "UPDATE games SET number = NULL WHERE number % 3 = 0")
    games = Counter(row["bot"] for row in seats(command, folder))
    assert by_bot(report(folder)["bots"], "games") == games
    assert "80 games so far, in a league of 120" in report(folder)["title"]
    edit(folder, "UPDATE games SET number = NULL")
    assert report(folder)["bots"] == []
    assert "nothing to rate yet" in command("standings", folder).out


def test_faults_of_any_cause_and_time_used(command, report, league):
    folder = league()
    own = [row for row in seats(command, folder) if row["bot"] == "bob"]
    first, later = (f"'{row['game']}', {row['seat']}" for row in own[:2])
    edit(
        folder,
        f"""INSERT INTO faults VALUES ({later}, 1, 'gremlins', 'later', 0, '', ''),
            ({first}, 9, 'gremlins', 'first', 0, '', ''),
            ({first}, 12, 'timeout', 'slow', 1, '', '');
        UPDATE seats SET forfeit = 1, seconds = 5.1, slowest = 2.5, bank_left = 0.25
        WHERE (game, seat) = ({first})""",
    )
    found = report(folder)
    assert [list(row.values()) for row in found["faults"]] == [
        ["bob", "gremlins", 2, own[0]["game"], "first"],
        ["bob", "timeout", 1, own[0]["game"], "slow"],
    ]
    assert by_bot(found["bots"], "faults") == {"ada": 0, "bob": 3, "cy": 0, "dan": 0}
    assert by_bot(found["bots"], "forfeits") == {"ada": 0, "bob": 1, "cy": 0, "dan": 0}
    moves = 50 * len(own)  # of 2 ms each, before the edit
    time = {row["bot"]: list(row.values())[1:] for row in found["time"]}
    assert time["bob"] == [moves, round(2 + 5000 / moves, 4), 2500, 250]
    assert time["ada"][1:] == [2, 10, 10_000]


def test_the_worst_games_are_the_upsets(report, table):
    usual = [f"{n},a,1\n{n},b,2\n{n},c,3\n" for n in range(20)]
    upsets = "slip,b,1\nslip,a,2\nslip,c,3\nrout,c,1\nrout,b,2\nrout,a,3\n"
    file = table("game,bot,rank\n" + "".join(usual) + upsets)
    worst = report(file, "--bot=A")["worst_games"]
    assert [(row["game"], row["place"]) for row in worst] == [("rout", 3), ("slip", 2)]
    assert all(1 < row["expected_place"] < 1.5 for row in worst)


def output_by_fuel(story):
    """Of greedy's plants, none of which is a hybrid."""
    offers = re.findall(r"offers plant (\d+) \((?:\d (.*)|no fuel) for (\d+) cit", story)
    plants = {number: {fuel or "green": int(powers)} for number, fuel, powers in offers}
    output = Counter()
    for listed in re.findall(r"greedy runs plants? (.*)", story):
        for number in re.findall(r"(\d+) \(", listed):
            output.update(plants[number])
    return output


def test_how_a_bot_plays_agrees_with_the_narration(command, report, played):
    rows = seats(command, played)
    overbids, cities, output = [], defaultdict(list), Counter()
    for game in {row["game"] for row in rows if row["bot"] == "greedy"}:
        story = command("replay", played, game).out
        sales = re.findall(r"greedy gets plant (\d+) for (\d+)", story)
        overbids += [int(price) - int(plant) for plant, price in sales]
        output.update(output_by_fuel(story))
        built = 0
        for number, turn in enumerate(re.findall(r"greedy builds (.*)\.", story), start=1):
            built += 0 if turn == "nothing" else 1 + turn.count(", ")
            cities[number].append(built)
    found = report(played, "--bot=greedy")
    (plants,) = found["plants"]
    assert (plants["bought"], plants["overbid"]) == (len(overbids), round(fmean(overbids), 4))
    assert {row["round"]: (row["games"], row["cities"]) for row in found["cities"]} == {
        number: (len(counts), round(fmean(counts), 4)) for number, counts in cities.items()
    }
    total = output.total()
    shares = {row["fuel"]: row["share"] for row in found["fuel"] if row["share"]}
    assert shares == pytest.approx({fuel: n / total for fuel, n in output.items()}, abs=1e-4)


def test_a_damaged_replay_is_left_out_with_a_warning(report, played):
    edit(played, "UPDATE replays SET packed = x'00' WHERE rowid = 1")
    found = report(played, "--bot=greedy")
    assert found["plants"][0]["games"] == 2
    assert "omits 1 game that could not be replayed" in found["warnings"][0]


def test_a_stand_ins_moves_are_not_the_bots(command, report, played):
    stories = "".join(command("replay", played, game).out for game in (1, 2, 3))
    assert "clumsy's stand-in gets plant" in stories
    found = report(played, "--bot=clumsy")
    assert found["plants"][0]["bought"] == stories.count("clumsy gets plant")


def test_a_hybrids_output_is_split_by_what_it_burnt():
    coal = Plant(8, (Fuel.COAL,), burns=3, powers=2)
    hybrid = Plant(21, (Fuel.COAL, Fuel.OIL), burns=2, powers=4)
    output = generated([hybrid, coal], Tokens(coal=4, oil=1))
    assert sorted(output) == [("coal", 2), ("coal", 2), ("oil", 2)]
