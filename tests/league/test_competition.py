"""A program drives a competition: bots come and go, and rulings are made, while it plays."""

from collections import Counter
from itertools import combinations, pairwise
from random import Random

import pytest
import trio
import trio.testing

from arena.inputs.errors import InputError
from arena.league.competition import POLL_SECONDS, Competition
from arena.league.dry_run import dry_run
from arena.matches.conditions import Conditions
from arena.schedule import Pairing, Table
from arena.standings.notes import league_notes
from arena.store import events
from arena.store.reader import Results
from arena.store.rulings import Ruling, rule_on_folder
from arena.store.verify import find_flaws
from arena.store.writer import ResultsWriter
from tests.league.instant_pool import BUILD_SECONDS, GAME_SECONDS, InstantPool, entry, league, play


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def counted(folder):
    """The seats of each game that counts, by its id, in the order of the schedule."""
    games = {}
    with Results.open(folder) as results:
        for row in results.rows():
            games.setdefault(row.game, []).append((row.bot, row.version))
        # A recorded game stands in for each real one, so only the games' own replays are at fault.
        assert [flaw for flaw in find_flaws(results) if flaw.game is None] == []
    return games


def numbers(folder):
    with Results.open(folder) as results:
        return sorted(filter(None, results.numbers().values())), results.summary().games


def of_kind(pool, kind):
    return [event for event in pool.events if isinstance(event, kind)]


def names(match):
    return {bot.name for bot in match.bots}


def test_every_event_is_stored_and_a_reader_can_take_up_from_any(out):
    seen = []

    async def follow(competition, _):
        with trio.move_on_after(100 * GAME_SECONDS):
            async for numbered in competition.events(after=2):
                seen.append(numbered)

    pool = play(out, league("abc"), follow, until_done=False)
    assert Counter(map(type, pool.events)) == {
        events.SeedExposed: 1,
        events.AdmissionStarted: 1,
        events.BotAdmitted: 3,
        events.Scheduled: 1,
        events.GameStarted: 6,
        events.GameFinished: 6,
    }
    assert seen == list(enumerate(pool.events, 1))[2:]


@pytest.mark.parametrize("by", ["this process", "another connection"])
def test_a_disqualified_bots_games_stop_at_once_and_the_others_go_on(out, by):
    async def rule(competition, pool):
        await trio.sleep(2 * GAME_SECONDS)
        *_, spared, stopped = pool.begun
        (bot, *_), ruled.begun = sorted(names(stopped) - names(spared)), len(pool.begun)
        ruled.bot, ruled.spared, ruling = bot, spared, Ruling("disqualify", "Copied", bot)
        if by == "this process":
            competition.rule(ruling)
        else:
            assert rule_on_folder(out, ruling).running
        await trio.sleep(2 * POLL_SECONDS)
        assert len(pool.begun) == ruled.begun + 1  # in the place of the one that was stopped

    ruled = type("Ruled", (), {})
    pool = play(out, league("abcde", rotate="never"), rule)
    assert not any(ruled.bot in names(match) for match in pool.begun[ruled.begun :])
    assert (len(pool.begun) - len(pool.ended), pool.begun.count(ruled.spared)) == (1, 1)
    pairs = sorted(tuple(sorted(bot for bot, _ in seats)) for seats in counted(out).values())
    assert pairs == list(combinations(sorted(set("abcde") - {ruled.bot}), 2))
    assert [event.bot for event in of_kind(pool, events.RulingMade)] == [ruled.bot]


def test_a_game_that_ends_before_a_ruling_on_its_bot_is_noticed_is_not_counted(out, monkeypatch):
    monkeypatch.setattr("arena.league.competition.POLL_SECONDS", 1000)

    async def rule(_, pool):
        rule_on_folder(out, Ruling("disqualify", "Copied", pool.begun[0].bots[0].name))

    pool = play(out, league("abc"), rule, workers=1)
    assert pool.ended[0].id not in counted(out)
    assert (len(pool.ended), len(counted(out))) == (3, 2)


def test_a_bot_that_is_reinstated_during_a_run_is_admitted_and_has_its_games_back(out):
    play(out, league("abc"))
    before = counted(out)
    rule_on_folder(out, Ruling("disqualify", "Copied", "c"))

    async def reinstate(competition, _):
        competition.rule(Ruling("reinstate", "It did not", "c"))
        await trio.sleep(2 * BUILD_SECONDS)

    assert play(out, league("abc"), reinstate, until_done=False).begun == []
    assert counted(out) == before


def test_a_newcomer_joins_a_running_league_and_the_games_go_on_while_it_is_built(out):
    async def enter(competition, pool):
        competition.enter(entry("e"))
        competition.enter(entry("f", "broken"))
        await trio.sleep(BUILD_SECONDS - 1)
        assert len(pool.ended) == 4

    pool = play(out, league("abcd"), enter)
    assert (len(counted(out)), len(pool.begun)) == (20, 20)
    assert of_kind(pool, events.BotAdmitted)[-1] == events.BotAdmitted("e", "v1", late=True)
    with Results.open(out) as results:
        assert results.summary().not_admitted == {"f": "Broken."}


def test_a_replaced_version_plays_on_until_the_new_one_is_ready_and_then_stops_counting(out):
    async def replace(competition, _):
        competition.enter(entry("a", "v2"))

    pool = play(out, league("abcd"), replace)
    seats = Counter(seat for seats in counted(out).values() for seat in seats)
    assert seats == {("a", "v2"): 6, ("b", "v1"): 6, ("c", "v1"): 6, ("d", "v1"): 6}
    assert ("a", "v1") not in pool.bots
    assert [(e.cause, e.names) for e in of_kind(pool, events.GamesSetAside)] == [("version", ["a"])]
    with Results.open(out) as results:
        own = [(e.version, e.current) for e in results.entries() if e.bot == "a"]
    assert own == [("v1", False), ("v2", True)]


def test_a_bot_that_is_replaced_while_the_first_ones_are_built_is_waited_for(out):
    async def run():
        with Competition.open(out, league("ab")) as competition:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(competition.run, InstantPool())
                await trio.sleep(1)
                competition.enter(entry("a", "v2"))

    trio.run(run, clock=trio.testing.MockClock(autojump_threshold=0))
    assert [sorted(seats) for seats in counted(out).values()] == [[("a", "v2"), ("b", "v1")]] * 2


def test_a_withdrawal_that_ends_a_run_takes_the_bots_games_out_of_the_standings(out):
    async def withdraw(competition, _):
        await trio.sleep(GAME_SECONDS)
        competition.withdraw("b")

    assert (len(play(out, league("ab", games=8), withdraw).ended), counted(out)) == (2, {})
    with Results.open(out) as results:
        assert list(results.sources()) == ["a"]


def test_one_ruling_does_not_take_another_for_a_run(out):
    play(out, league("ab"))
    with ResultsWriter.open(out, to_rule=True):
        assert not rule_on_folder(out, Ruling("annul", "Why", game="1")).running


def test_a_league_that_is_left_with_one_bot_waits_for_another(out):
    async def change(competition, pool):
        competition.withdraw("B")
        await trio.sleep(5 * GAME_SECONDS)
        assert (pool.ended, len(of_kind(pool, events.Stalled))) == ([], 1)
        competition.enter(entry("c"))
        await trio.sleep(BUILD_SECONDS + 2 * GAME_SECONDS)

    play(out, league("ab"), change, until_done=False)
    assert [sorted(seats) for seats in counted(out).values()] == [[("a", "v1"), ("c", "v1")]] * 2


def test_with_no_chosen_table_size_a_running_league_takes_the_one_that_the_next_run_would(out):
    async def enter(competition, _):
        competition.enter(entry("c"))

    play(out, league("ab", players_follow_field=True), enter)
    assert play(out, league("abc", players=(3,))).begun == []


def test_one_game_is_annulled_and_played_again_and_that_is_undone(out):
    play(out, league("abc"))
    before, game = counted(out), list(counted(out))[3]

    def rule(kind, name):
        return rule_on_folder(out, Ruling(kind, "Why", game=name)).made.games

    assert rule("annul", "4") == [f"{game}-1"]
    assert counted(out).keys() == before.keys() - {game}
    assert (rule("restore", game), list(counted(out))) == ([game], list(before))
    with pytest.raises(InputError, match="is not annulled"):
        rule("restore", game)
    rule("annul", game[:8])
    with pytest.raises(InputError, match=f"game {game} does not count, as it is annulled already"):
        rule("annul", game)
    assert [match.id for match in play(out, league("abc")).ended] == [game]
    rule("restore", "4")
    with Results.open(out) as results:
        # The first game to be stored under that id counts again, and the later one is kept.
        order = [
            name for (name,) in results.database.execute("SELECT id FROM games ORDER BY rowid")
        ]
        assert (order.index(game) < 6, order[6]) == (True, f"{game}-4")
        assert f"undid the annulment of game {game}: Why." in league_notes(results)[-1]
    assert (list(counted(out)), play(out, league("abc")).begun) == (list(before), [])


def test_a_game_that_is_restored_while_it_is_played_again_is_stored_once(out):
    play(out, league("ab"))
    rule_on_folder(out, Ruling("annul", "Why", game="1"))

    async def restore(competition, pool):
        competition.rule(Ruling("restore", "Why", game=pool.begun[0].id))

    pool = play(out, league("ab"), restore)
    assert (len(pool.begun), pool.ended, len(counted(out))) == (1, [], 2)


def test_a_restored_game_of_a_disqualified_bot_does_not_count(out):
    play(out, league("abc"))
    game, ((bot, _), _) = next(iter(counted(out).items()))
    rule_on_folder(out, Ruling("annul", "Why", game=game))
    rule_on_folder(out, Ruling("disqualify", "Why", bot))
    rule_on_folder(out, Ruling("restore", "Why", game=game))
    assert len(counted(out)) == 2


def test_the_count_of_a_bots_hung_games_goes_on_through_a_stop(out):
    async def wait(*_):
        await trio.sleep(3 * GAME_SECONDS)

    spec = league("a", games=8)._replace(entries=(entry("a"), entry("b", "hangs")))
    assert len(play(out, spec, wait, stop=True, workers=1).ended) == 3
    pool = play(out, spec, workers=1)
    assert [bool(match.unlaunched) for match in pool.ended] == [False] * 2 + [True] * 3
    assert [event.bot for event in of_kind(pool, events.BotUnresponsive)] == ["b"]


def test_a_dry_run_gives_the_plan_that_the_run_then_follows(out):
    play(out, league("abcd"))
    for changed, cause in [
        (league("abc"), events.GamesSetAside(6, "left", ["d"])),
        (
            league("abc", conditions=Conditions(0.6)),
            events.GamesSetAside(6, "conditions", ["move"]),
        ),
    ]:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("arena.league.dry_run.snapshot", lambda source, _: _Frozen(source.name))
            plan = dry_run(changed, out, lambda _: None)
        pool = play(out, changed)
        assert plan.set_aside == of_kind(pool, events.GamesSetAside) == [cause]
        assert plan.schedule.total - plan.played == len(pool.ended)


class _Frozen(str):
    version = property(str)


class Neighbours(Pairing):
    """Each bot plays the next one in the alphabet, once."""

    name, rotated = "neighbours", False

    def __init__(self, settings, revision, earlier):
        (form,), bots = settings.formats, list(settings.owners)
        tables = [Table(form.map, pair, 0, 1) for pair in pairwise(bots)]
        self.kept = [table for table in earlier if table in tables]
        self._missing = [table for table in tables if table not in earlier]
        self.games = self.deals = {form: len(tables)}

    def missing(self):
        return iter(self._missing)


def test_another_pairing_decides_the_tables_and_keeps_its_games_through_a_change(out):
    play(out, league("abc", pairing=Neighbours))
    assert list(map(names, play(out, league("abcd", pairing=Neighbours)).ended)) == [{"c", "d"}]
    assert len(counted(out)) == 3


@pytest.mark.parametrize("seed", range(10))
def test_after_any_changes_and_stops_each_game_has_its_number_and_nothing_is_left(out, seed):
    random = Random(seed)
    rotate = random.choice(["always", "never", "auto"])
    spec = league("abcde", players=(2, 3), games=random.randint(10, 30), rotate=rotate)
    latest = [spec]

    async def change(competition, pool):
        for _ in range(6):
            await trio.sleep(random.uniform(0, 3 * GAME_SECONDS))
            bot, game = random.choice("defg"), random.choice([m.id for m in pool.begun] or ["1"])
            try:
                match random.randrange(6):
                    case 0 | 1:
                        competition.enter(entry(bot, random.choice(["v1", "v2", "broken"])))
                    case 2:
                        competition.withdraw(bot)
                    case 3:
                        competition.rule(
                            Ruling(random.choice(["disqualify", "reinstate"]), "?", bot)
                        )
                    case _:
                        competition.rule(
                            Ruling(random.choice(["annul", "restore"]), "?", game=game)
                        )
            except InputError:
                continue
            latest[0] = competition.league

    for _ in range(3):
        play(out, latest[0], change, until_done=False)
    play(out, latest[0])
    played, total = numbers(out)
    assert played == list(range(1, total + 1))
    with Results.open(out) as results:
        barred = results.disqualified()
    entered = {(e.name, e.source.name) for e in latest[0].entries if e.name not in barred}
    assert {seat for seats in counted(out).values() for seat in seats} <= entered
    assert play(out, latest[0]).begun == []
