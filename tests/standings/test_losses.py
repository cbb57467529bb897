"""A bot's comparison with the winners of the games that it lost."""

import csv
import io
import re
import shutil
from collections import Counter
from statistics import fmean

import pytest
from scipy.stats import ttest_1samp

from arena.inputs.errors import InputError
from arena.standings.games import stored_games
from arena.standings.play_style import ReplayAnalysis
from arena.standings.report import Report, Scope
from arena.store.reader import Results
from tests.harness import ROOT
from tests.standings.ledger import forfeited, play, ranked, reckless_games, write_games

END_CITIES = {3: 17, 4: 17, 5: 15}


@pytest.fixture
def why(command):
    """The sentences of a bot's page, on one line."""

    def read(folder, bot="ada"):
        shown = command("standings", folder, "--bot", bot, "--table=losses").out
        return " ".join(shown.partition("Why it lost\n")[2].partition("\n\n")[0].split())

    return read


def lost(games):
    return [game for game in games if game.record.result.ranks[0] > 1]


def winners_of(game, figure):
    ranks = game.record.result.ranks
    return fmean(own[figure] for own, rank in zip(game.figures, ranks, strict=True) if rank == 1)


def by_figure(page):
    return {row["figure"]: row for row in page["winners"]}


@pytest.mark.parametrize(
    ("options", "chosen"),
    [
        ([], lambda game: True),
        (["--map=europe"], lambda game: game.map == "europe"),
        (["--players=5"], lambda game: len(game.figures) == 5),
    ],
)
def test_the_figures_agree_with_an_independent_count(report, tmp_path, options, chosen):
    write_games(tmp_path, reckless_games())
    losses = lost(filter(chosen, reckless_games()))
    page = report(tmp_path, "--bot=ada", *options)
    assert page["losses"] == [{"lost": len(losses), "forfeited": 0, "compared": len(losses)}]
    assert list(by_figure(page)) == list(losses[0].figures[0])
    for figure, row in by_figure(page).items():
        own = fmean(game.figures[0][figure] for game in losses)
        theirs = fmean(winners_of(game, figure) for game in losses)
        assert (row["mean"], row["winners_mean"]) == pytest.approx((own, theirs), abs=1e-4), figure


def test_an_interval_is_students_for_all_the_figures_together(report, tmp_path):
    games = write_games(tmp_path, reckless_games())
    rows = by_figure(report(tmp_path, "--bot=ada"))
    for figure, row in rows.items():
        gaps = [game.figures[0][figure] - winners_of(game, figure) for game in lost(games.values())]
        low, high = ttest_1samp(gaps, 0).confidence_interval(1 - 0.05 / len(rows))
        assert (row["low"], row["high"]) == pytest.approx((low, high), abs=1e-4)
        if low <= 0 <= high:
            assert row["game"] is None
        else:
            example = games[row["game"]]
            assert (example.figures[0][figure] - winners_of(example, figure)) / fmean(gaps) >= 0.5
    assert 0 < sum(row["game"] is None for row in rows.values()) < len(rows)


def test_who_ended_each_game_agrees_with_the_final_networks(report, tmp_path):
    games = [*reckless_games(), *(play("germany", 3, seed, reckless=False) for seed in range(6))]
    write_games(tmp_path, games)
    expected = Counter()
    for game in lost(games):
        result = game.record.result
        ended = {seat for seat, n in enumerate(result.cities) if n >= END_CITIES[len(result.ranks)]}
        if 0 in ended:
            expected["bot" if ended == {0} else "bot_and_rival"] += 1
        else:
            expected["winner" if result.ranks.index(1) in ended else "other_rival"] += 1
    endings = report(tmp_path, "--bot=ada")["endings"]
    assert {row["ended_by"]: row["games"] for row in endings} == expected
    assert len(expected) == 4
    assert sum(row["share"] for row in endings) == pytest.approx(1, abs=1e-3)


def test_a_game_that_no_network_ended_says_what_did(command, report, tmp_path):
    short = play("germany", 6, 1, round_limit=3)
    crowded = play("germany", 6, 34, variants=("first-game",))
    assert max(crowded.record.result.cities) < 7
    write_games(tmp_path, [ranked(game, 2, 1, 3, 4, 5, 6) for game in (short, short, crowded)])
    endings = report(tmp_path, "--bot=ada")["endings"]
    assert [tuple(row.values())[:2] for row in endings] == [
        ("round_limit", 2),
        ("no_empty_city", 1),
    ]
    assert re.search("round limit +2 +67%", command("standings", tmp_path, "--bot=ada").out)


def test_the_page_leads_with_the_largest_differences_and_a_game(command, report, why, tmp_path):
    write_games(tmp_path, reckless_games())
    page = report(tmp_path, "--bot=ada")
    row, count = by_figure(page)["unpowered"], page["losses"][0]["lost"]
    ended = sum(row["games"] for row in page["endings"] if row["ended_by"].startswith("bot"))
    text = why(tmp_path)
    assert text.startswith(
        f"It lost {count} of its 24 games. On average over {count} losses, it ended with "
        f"{row['mean']:.1f} cities unpowered, and the winners with {row['winners_mean']:.1f}."
    )
    assert text.endswith(
        f"In {ended} of the {count}, it built up to the size that ends a game. "
        f"For example, see game {row['game']}."
    )
    assert command("standings", tmp_path, "--bot=ada").out.endswith(f" {row['game']}\n")


def test_every_format_has_the_same_comparison(command, report, tmp_path):
    write_games(tmp_path, reckless_games())
    page, start = report(tmp_path, "--bot=ada"), ("standings", tmp_path, "--bot=ada")
    for table in "losses", "winners", "endings":
        rows = csv.DictReader(io.StringIO(command(*start, "--format=csv", "--table", table).out))
        for row, expected in zip(rows, page[table], strict=True):
            assert {key: row[key] for key in expected} == {
                key: "" if value is None else str(value) for key, value in expected.items()
            }
    shown, markdown = command(*start).out, command(*start, "--format=markdown").out
    lines = re.findall(r"^\| (.+) \| (.+) \| (.+) \| (.*) \|$", markdown.split("## Comp")[1], re.M)
    for cells, row in zip(lines[2:], page["winners"], strict=False):
        assert re.search("^" + " +".join(map(re.escape, filter(None, cells))) + " *$", shown, re.M)
        assert float(cells[1]) == pytest.approx(row["mean"], abs=0.5)
        assert bool(cells[3]) == (row["game"] is not None)
    assert max(map(len, shown.splitlines()[:-1])) <= 80


def test_games_of_few_deals_show_no_difference(report, why, tmp_path):
    games = lost(reckless_games())[:7]
    deals = [f"d{number}" for number in range(7) for _ in range(4)]
    write_games(tmp_path, [game for game in games for _ in range(4)], deals)
    rows = report(tmp_path, "--bot=ada")["winners"]
    assert {(row["games"], row["low"], row["game"]) for row in rows} == {(28, None, None)}
    assert why(tmp_path).endswith("it is too early to tell a weakness from chance.")


def test_repeating_a_deal_does_not_narrow_an_interval(report, tmp_path):
    games = lost(reckless_games())[:10]
    write_games(tmp_path / "once", games)
    write_games(tmp_path / "twice", [g for g in games for _ in "ab"], sorted("abcdefghij" * 2))
    once, twice = (report(tmp_path / name, "--bot=ada")["winners"] for name in ("once", "twice"))
    assert [row["low"] for row in twice] == pytest.approx([row["low"] for row in once], abs=1e-4)


def test_a_bot_that_plays_like_the_winners_is_told_of_no_weakness(why, tmp_path):
    games = [play("usa", 3, seed, reckless=False, round_limit=4) for seed in range(16)]
    write_games(tmp_path, [ranked(game, 2, 1, 3) for game in games])
    assert why(tmp_path) == (
        "It lost 16 of its 16 games. Over 16 losses, no weakness stands out from chance."
    )


def test_a_shared_win_is_no_loss_and_its_winners_are_averaged(report, why, tmp_path):
    game = ranked(play("germany", 3, 0), 3, 1, 1)
    write_games(tmp_path, [game])
    money = by_figure(report(tmp_path, "--bot=ada"))["money"]
    assert game.figures[1]["money"] != money["winners_mean"] == winners_of(game, "money")
    page = report(tmp_path, "--bot=bob")
    assert (page["losses"][0]["lost"], page["winners"], page["endings"]) == (0, [], [])
    assert why(tmp_path, "bob") == "It has not lost a game."


def test_a_stand_in_is_neither_the_bot_nor_a_winner(report, why, tmp_path):
    game = ranked(play("germany", 3, 0), 3, 1, 2)
    write_games(tmp_path / "a", [forfeited(game, 0), forfeited(game, 0, 1, 2), forfeited(game, 1)])
    page = report(tmp_path / "a", "--bot=ada")
    assert page["losses"] == [{"lost": 3, "forfeited": 2, "compared": 1}]
    money = by_figure(page)["money"]
    assert game.figures[1]["money"] != money["winners_mean"] == game.figures[2]["money"]
    write_games(tmp_path / "b", [forfeited(game, 0)])
    assert why(tmp_path / "b") == (
        "It lost 1 of its 1 game. It forfeited 1 of those, which a stand-in played to the end."
    )


def test_a_bot_that_buys_nothing_has_no_prices(report, tmp_path):
    write_games(tmp_path, [play("usa", 2, 1, idle=True, round_limit=3)])
    rows = by_figure(report(tmp_path, "--bot=ada"))
    assert rows["cities"]["mean"] == 0
    assert rows.keys().isdisjoint({"fuel_price", "fuel_per_city", "city_price"})


def test_a_bot_that_seldom_loses_has_its_losses_found_beyond_the_sample(tmp_path):
    game = play("usa", 3, 1, round_limit=2)
    write_games(tmp_path, [ranked(game, 1, 2, 3)] * 27 + [ranked(game, 2, 1, 3)] * 3)
    with Results.open(tmp_path) as results:
        whole = Report(stored_games(results), results.summary(), Scope(), results)
        pages = {page.bot: page for page in whole.pages(ReplayAnalysis(results, 4))}
        assert (pages["ada"].plants[0].games, pages["ada"].losses) == (4, [(3, 0, 2)])
        assert pages["cy"].losses == [(30, 0, 4)]


def test_a_csv_gives_the_number_of_losses_and_says_what_it_lacks(command, report, table, why):
    file = table("game,bot,rank\n1,ada,2\n1,bob,1\n2,ada,1\n2,bob,2\n")
    page = report(file, "--bot=ada")
    assert (page["losses"], page["winners"]) == ([{"lost": 1, "forfeited": 0, "compared": 0}], [])
    assert "A CSV has no moves" in why(file)
    for name in "winners", "endings":
        with pytest.raises(InputError, match="a CSV does not hold"):
            command("standings", file, "--bot=ada", "--table", name)


@pytest.mark.parametrize("stored", sorted(ROOT.glob("tests/stored/format-*")), ids=lambda p: p.name)
def test_results_of_earlier_releases_are_compared_too(report, tmp_path, stored):
    with (stored / "export.csv").open() as file:
        seats = list(csv.DictReader(file))
    losses = [seat for seat in seats if seat["rank"] != "1" and seat["forfeit"] == "0"]
    bot = next(seat["bot"] for seat in losses if seat.get("unranked") != "1")
    rows = by_figure(report(shutil.copytree(stored, tmp_path / "old"), "--bot", bot))
    for figure in "cities", "powered", "money":
        mean = fmean(int(seat[figure]) for seat in losses if seat["bot"] == bot)
        assert rows[figure]["mean"] == pytest.approx(mean, abs=1e-4)
