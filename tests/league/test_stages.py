"""Leagues with stages, in which a bot that comes earlier in the alphabet always finishes ahead."""

import csv
import io
import json
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest
import trio

from arena.inputs.errors import InputError
from arena.league.files.league_file import read_league
from arena.league.spec import Stage
from arena.matches.conditions import Conditions
from arena.store import events
from arena.store.rulings import Ruling, rule_on_folder
from tests.cli.stored_cup import call
from tests.harness import arena, exported
from tests.league import instant_pool
from tests.league.instant_pool import GAME_SECONDS, entry, league
from tests.league.test_competition import counted, names, numbers, of_kind


def by_alphabet(match, reverse=False):
    order = sorted(match.bots, reverse=reverse)
    return tuple(order.index(bot) + 1 for bot in match.bots)


play = partial(instant_pool.play, ranks=by_alphabet)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def staged(bots="abcdef", semi=4, **final):
    plain = league(bots, games=30)
    first = Stage("open", None, 30, plain.maps, plain.players, plain.conditions)
    last = first._replace(name="final", top=2, games=4)._replace(**final)
    return plain._replace(stages=(first, first._replace(name="semi", top=semi, games=12), last))


def report(source, *options):
    return json.loads(call("standings", source, "--format=json", *options).out)


def ranked(source, *options):
    return " ".join(f"{b['bot']}:{b['stage']}" for b in report(source, *options)["bots"])


def rows(out):
    return list(csv.DictReader(io.StringIO(call("export", out).out)))


def test_each_stage_plays_the_best_of_the_one_before_on_fresh_deals(out, tmp_path):
    pool = play(out, staged())
    assert [(cut.stage, "".join(cut.qualifiers)) for cut in of_kind(pool, events.CutMade)] == [
        ("open", "abcd"),
        ("semi", "ab"),
    ]
    assert [row["stage"] for row in rows(out)[::2]] == ["open"] * 30 + ["semi"] * 12 + ["final"] * 4
    assert len({row["deal"] for row in rows(out)}) == 15 + 6 + 2
    assert len({match.setup.deck for match in pool.ended}) == 15 + 6 + 2
    assert (len(counted(out)), play(out, staged()).begun) == (46, [])
    assert ranked(out) == "a:final b:final c:semi d:semi e:open f:open"
    assert [bot["games"] for bot in report(out)["bots"]] == [20, 20, 16, 16, 10, 10]
    assert [(s["last_in"], s["first_out"]) for s in report(out)["stages"]] == [
        ("d", "e"),
        ("b", "c"),
        ("a", "b"),
    ]
    assert [bot["games"] for bot in report(out, "--stage=Semi")["bots"]] == [6] * 4
    assert "Did you mean 'semi'?" in call("standings", out, "--stage=sem").err
    (tmp_path / "games.csv").write_text(call("export", out).out)
    for table in "bots", "stages":
        assert report(tmp_path / "games.csv")[table] == report(out)[table]


def test_a_plain_league_keeps_its_games_as_the_first_stage(out):
    play(out, league("abcdef", games=30))
    assert len(play(out, staged()).ended) == 16


@pytest.mark.parametrize("games", [29, 30, 31, 42])
def test_a_stop_changes_no_game(out, tmp_path, games):
    async def wait(*_):
        await trio.sleep(games * GAME_SECONDS)

    play(out, staged(), wait, stop=True, workers=1)
    play(out, staged())
    play(tmp_path / "whole", staged())
    assert rows(out) == rows(tmp_path / "whole")


def test_a_bot_that_is_cut_stays_below_a_finalist_with_a_lower_rating(out):
    def upset(match):  # b goes out in the semi-final, and yet has the better record.
        return by_alphabet(match, reverse=len(begun) > 30 and names(match) <= set("bcd"))

    begun = []
    stages = staged().stages
    spec = staged()._replace(stages=(stages[0], stages[1]._replace(pooled=False), stages[2]))
    play(out, spec, ranks=lambda match: begun.append(match) or upset(match))
    assert ranked(out) == "a:final d:final c:semi b:semi e:open f:open"
    assert [bot["games"] for bot in report(out)["bots"]] == [10, 10, 6, 6, 10, 10]
    assert [bot["rank"] for bot in report(out)["bots"]] == [1, 2, 3, 4, 5, 6]
    assert "Ratings start afresh in semi" in call("standings", out).out


def test_a_cut_stands_when_a_game_before_it_is_played_again_with_another_result(out):
    play(out, staged())
    for game, seats in list(counted(out).items())[:30]:
        if ("e", "v1") in seats:
            rule_on_folder(out, Ruling("annul", "Why", game=game))
    pool = play(out, staged(), ranks=lambda m: tuple(1 + (b.name != "e") for b in m.bots))
    assert (len(pool.ended), of_kind(pool, events.CutMade)) == (10, [])
    assert ranked(out) == "a:final b:final c:semi d:semi e:open f:open"


def test_a_ruling_promotes_the_next_bot_and_undoing_it_brings_back_the_same_final(out):
    play(out, staged())
    before = rows(out)
    rule_on_folder(out, Ruling("disqualify", "Copied", "a"))
    assert "wins" not in call("standings", out).out
    pool = play(out, staged())
    assert list(map(names, pool.ended)) == [{"b", "c"}] * 4
    assert of_kind(pool, events.BotsPromoted) == [events.BotsPromoted("final", ["c"])]
    assert (ranked(out), numbers(out)[1]) == ("b:final c:final d:semi e:open f:open", 20 + 6 + 4)
    assert "Promoted in place of bots that left: c." in " ".join(call("standings", out).out.split())
    rule_on_folder(out, Ruling("reinstate", "It did not", "a"))
    assert (play(out, staged()).begun, rows(out)) == ([], before)


def test_a_bot_is_promoted_into_a_stage_that_is_being_played(out):
    async def rule(competition, _):
        await trio.sleep(18 * GAME_SECONDS)
        competition.rule(Ruling("disqualify", "Copied", "b"))

    play(out, staged(), rule)
    assert ranked(out) == "a:final c:final d:semi e:semi f:open"
    assert [bot["games"] for bot in report(out, "--stage=semi")["bots"]] == [6] * 4


def test_a_late_entry_gets_no_game_until_the_first_stage_is_changed(out):
    play(out, staged("bcdefg"))
    pool = play(out, late := staged("abcdefg"))
    assert (pool.begun, of_kind(pool, events.BotsTooLate)) == ([], [events.BotsTooLate(["a"])])
    play(out, late._replace(games=42, stages=(late.stages[0]._replace(games=42), *late.stages[1:])))
    assert ranked(out).startswith("a:final b:final c:semi d:semi e:open")


def test_no_cut_is_made_while_bots_may_still_be_submitted(out):
    now, day = datetime.now(UTC), timedelta(days=1)
    pool = play(out, staged("bcdefg")._replace(deadline=now + day))
    assert (len(pool.ended), of_kind(pool, events.CutMade)) == (30, [])
    assert [event.stage for event in of_kind(pool, events.CutPostponed)] == ["open"]
    play(out, staged("abcdefg")._replace(deadline=now - day))
    assert ranked(out).startswith("a:final b:final c:semi d:semi e:open")


def test_a_change_to_one_stage_keeps_the_stages_before_it(out):
    play(out, staged())
    assert len(play(out, staged(conditions=Conditions(move=3))).ended) == 4
    assert (len(counted(out)), report(out)["clock"]) == (46, None)
    assert "grace, in the stage final." in str(report(out)["notes"])
    pool = play(out, staged(semi=5))
    assert [cut.stage for cut in of_kind(pool, events.CutMade)] == ["semi"]
    assert ranked(out) == "a:final b:final c:semi d:semi e:semi f:open"


def test_a_replaced_finalist_keeps_its_place(out):
    play(out, staged())
    spec = staged()._replace(entries=(entry("a", "v2"), *staged().entries[1:]))
    assert list(map(names, play(out, spec).ended)) == [{"a", "b"}] * 4


def test_what_a_bot_does_after_it_is_cut_moves_no_rating(out, tmp_path):
    def gaps():
        elo = {bot["bot"]: bot["elo"] for bot in report(out)["bots"]}
        return [elo["a"] - elo[bot] for bot in "bde"]

    play(out, staged())
    before, (a, b, _, d, e, f) = gaps(), staged().entries
    assert play(out, staged()._replace(entries=(a, b, entry("c", "v2"), d, e, f))).begun == []
    assert (gaps(), ranked(out)) == (before, "a:final b:final c:semi d:semi e:open f:open")
    assert play(out, staged()._replace(entries=(a, b, entry("c"), d, e))).begun == []
    assert (len(counted(out)), ranked(out)) == (46, "a:final b:final c:semi d:semi e:open")
    assert gaps() == pytest.approx(before, abs=0.2)
    assert "left after a cut, and are not ranked: f." in " ".join(
        call("standings", out).out.split()
    )
    assert call("site", out, "--out", tmp_path / "site", "--replays", 0).status == 0


def test_games_are_lost_through_the_replaced_bot_that_is_promoted_and_no_other(out):
    play(out, staged())
    a, b, _, d, _, _ = staged().entries
    play(out, spec := staged()._replace(entries=(a, b, entry("c", "v2"), d, entry("e", "v2"))))
    rule_on_folder(out, Ruling("disqualify", "Copied", "a"))
    lost = of_kind(play(out, spec), events.GamesSetAside)
    assert [(games.cause, games.names) for games in lost] == [("version", ["c"])]


def test_an_annulled_game_of_a_bot_that_left_after_the_cut_drops_its_deal(out):
    play(out, staged())
    game = next(game for game, seats in counted(out).items() if ("f", "v1") in seats)
    rule_on_folder(out, Ruling("annul", "Why", game=game))
    assert play(out, staged()._replace(entries=staged().entries[:-1])).begun == []
    assert numbers(out)[1] == len(counted(out)) == 44


def test_a_later_deadline_opens_the_first_stage_again(out):
    now, day = datetime.now(UTC), timedelta(days=1)
    play(out, staged("bcdefg")._replace(deadline=now - day))
    play(out, staged("abcdefg")._replace(deadline=now - day / 2))
    assert ranked(out).startswith("a:final b:final c:semi d:semi e:open")


def test_teammates_meet_in_a_stage_that_no_one_else_has_reached(out):
    entries = tuple(e._replace(owner="us") if e.name in "ab" else e for e in staged().entries)
    met = [
        names(match) == {"a", "b"} for match in play(out, staged()._replace(entries=entries)).ended
    ]
    assert (met[-4:], any(met[:-4])) == ([True] * 4, False)


def test_level_bots_are_cut_by_lot_and_the_cut_is_said_to_be_a_toss_up(out):
    pool = play(out, staged(), ranks=lambda match: (1, 1))
    assert of_kind(pool, events.CutMade)[0].qualifiers == list("dfcb")
    first, _, final = report(out)["stages"]
    assert first["right"] == pytest.approx(4 * 4 / 6, abs=0.1)
    assert final["best_went_on"] == pytest.approx(0.5, abs=0.05)


def test_the_site_shows_the_stages(out, tmp_path):
    play(out, staged())
    call("site", out, "--out", tmp_path / "site", "--replays", 0)
    page = (tmp_path / "site/index.html").read_text()
    assert '<td class="words">semi</td>' in page
    assert "a wins. The chance that it is truly the strongest of them is" in page
    assert "so their intervals are a little too narrow." in page


FILE = "bots: [greedy, random, green, lurker]\nmaps: usa\nclock: {bank: 3s}\nstages:\n"
OPEN = "  - {name: open, games: 8}\n"


def read(tmp_path, text):
    (tmp_path / "cup.yaml").write_text(text)
    return read_league(tmp_path / "cup.yaml")


def test_a_stage_takes_the_leagues_settings_unless_it_has_its_own(tmp_path):
    final = "  - {name: final, top: 2, games: 4, maps: europe, clock: {move: 2s}, pooled: no}"
    spec = read(tmp_path, f"{FILE}{OPEN}{final}\nround_limit: 9")
    first, last = spec.stages
    assert (spec.games, first.players, list(first.maps), first.pooled) == (8, (4,), ["usa"], True)
    assert (last.players, last.maps["europe"].round_limit, last.pooled) == ((2,), 9, False)
    assert last.conditions == Conditions(move=2, bank=3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{OPEN}games: 5", "line 6: a league with 'stages' has no 'games'"),
        (f"{OPEN}gauntlet: green\nplayers: 2", "a gauntlet cannot have 'stages'"),
        ("  name: open", "takes a list of 1 to 20 stages"),
        ("  - {name: open, top: 4, games: 8}", "every bot plays in the first stage"),
        (f"{OPEN}  - {{name: final, games: 8}}", "line 6: 'top' is missing"),
        (f"{OPEN}  - {{name: Open, top: 2, games: 8}}", "two stages are named"),
        (f"{OPEN}  - {{name: b, top: 2, games: 8}}\nplayers: 4", "cannot fill tables of 4"),
        (f"{OPEN}  - {{name: b, top: 2, gmes: 8}}", "Did you mean 'games'?"),
        (
            f"{OPEN}  - {{name: b, top: 2, games: 8}}\n  - {{name: c, top: 3, games: 8}}",
            "line 7: the top 3 cannot go on from a stage of 2 bots",
        ),
    ],
)
def test_a_mistake_in_the_stages(tmp_path, text, message):
    with pytest.raises(InputError) as refusal:
        read(tmp_path, FILE + text)
    assert message in str(refusal.value)


@pytest.mark.slow
def test_real_bots_play_a_league_with_stages(tmp_path):
    final = "  - {name: final, top: 2, games: 2, maps: europe, clock: {move: 2s}}"
    (tmp_path / "cup.yaml").write_text(f"{FILE}{OPEN}{final}\nround_limit: 2")
    plan = arena("run", "cup.yaml", "--dry-run", cwd=tmp_path).stdout
    assert ["final", "2", "2", "Pooled", "games", "To", "come"] in map(str.split, plan.splitlines())
    done = arena("run", "cup.yaml", cwd=tmp_path)
    assert ("These go on to final" in done.stderr, " wins. " in done.stdout) == (True, True)
    assert max(map(len, done.stdout.splitlines())) <= 80
    assert "Played" in arena("run", "cup.yaml", "--dry-run", cwd=tmp_path).stdout.split()
    stages = {(row["stage"], row["map"]) for row in exported(tmp_path / "results/cup")}
    assert stages == {("open", "usa"), ("final", "europe")}
    assert "10 games replayed through the rules: 0 failed" in (
        arena("verify", tmp_path / "results/cup").stdout
    )
