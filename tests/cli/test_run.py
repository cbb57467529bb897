import json
import os
import pty
import re
import shlex
import subprocess
from contextlib import suppress

import pytest

from tests.harness import ARENA, arena, exported, write_bot


def test_a_run_ends_with_the_standings_and_one_line_on_how_to_see_more(finished):
    _, done = finished
    standings, *rest = done.stdout.split("\n\n")
    assert re.search(r"# +Bot +Elo +95% interval +Ranks +Next +Won", standings)
    assert re.search(r"\n3 +random +-\d+\*? +-\d+ to -\d+ +\S+ +(2-)?3 +\d+%\n", standings)
    assert rest == ["To see more: arena standings results/cup\n"]
    assert max(map(len, done.stdout.splitlines())) <= 80
    assert re.search(r"^9/18 games, 0 faults, 0:\d\d:\d\d left$", done.stderr, re.M)
    assert "\x1b" not in done.stdout + done.stderr
    assert "Warning" not in done.stderr


def test_the_command_that_a_run_ends_with_shows_the_clock_and_the_breakdowns(finished, results):
    ending = arena("run", "cup.yaml", "--out", results, cwd=finished[0]).stdout
    command = shlex.split(ending.splitlines()[-1].removeprefix("To see more: "))
    assert command == ["arena", "standings", str(results)]
    shown = arena(*command[1:]).stdout
    assert shown.split("\n\n")[0] == ending.split("\n\n")[0]
    assert "The clock was 1 s a move" in shown
    assert re.search(r"Bot +Games +Wins +Mean place +Faults +Forfeits", shown)
    assert re.search(r"\nrandom +14 +\d+ +2\.\d\d +0 +0\n", shown)
    assert re.search(r"by player count.*2 players +3 players.*by map.*germany +usa", shown, re.S)
    assert max(map(len, shown.splitlines())) <= 80
    assert "\x1b" not in shown


def test_a_run_ends_with_its_notes_warnings_faults_and_the_bots_not_admitted(tmp_path):
    write_bot(tmp_path / "in/crashes", "def build(self, view, options): raise ValueError('oops')")
    (tmp_path / "in/empty").mkdir()
    (tmp_path / "cup.yaml").write_text(
        "bots: [greedy, in/*]\npin: {empty: 1000}\nplayers: 2\nisolation: none\nround_limit: 1"
    )
    ending = arena("run", "cup.yaml", cwd=tmp_path, env={"COLUMNS": "250"}).stdout
    _, notes, warnings, faults, not_admitted, more = ending.split("\n\n")
    assert re.fullmatch(r"Notes\nBots played without a sandbox.*", notes)
    assert warnings.startswith("Warnings\nThe pinned bot, empty, played in none of these games")
    assert re.match(r"Faults\n.*\ncrashes .* 2 .*oops", faults, re.S)
    assert not_admitted.startswith("Not admitted\nempty: ")
    assert more == "To see more: arena standings results/cup\n"


@pytest.mark.slow
def test_a_terminal_gets_a_live_bar(tmp_path):
    (tmp_path / "cup.yaml").write_text("bots: [greedy, random]\ngames: 8\nround_limit: 5")
    screen, terminal = pty.openpty()
    environment = {"TERM": "xterm", "LANG": "C.UTF-8", "PATH": os.environ["PATH"]}
    command = [*ARENA, "run", "cup.yaml", "--jobs", "1"]
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment, stdout=terminal, stderr=terminal
    ) as run:
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # how Linux ends a terminal
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    assert run.returncode == 0
    assert re.search(r"━.*\d/8 games, 0 faults, 0:\d\d:\d\d left", shown.decode())


@pytest.mark.slow
def test_the_same_seed_gives_the_same_results_with_one_job(finished, tmp_path):
    folder, first = finished
    again = arena("run", folder / "cup.yaml", "--jobs", 1, cwd=tmp_path)
    assert exported(tmp_path / "results/cup") == exported(folder / "results/cup")
    assert again.stdout == first.stdout


@pytest.mark.slow
def test_without_a_seed_each_folder_has_its_own_deals_and_keeps_them(tmp_path):
    (tmp_path / "cup.yaml").write_text("bots: [greedy, random]\nround_limit: 1")
    for out in "ab":
        arena("run", "cup.yaml", "--out", out, cwd=tmp_path)
    assert exported(tmp_path / "a")[0]["deal"] != exported(tmp_path / "b")[0]["deal"]
    assert (
        "All 2 games are already played"
        in arena("run", "cup.yaml", "--out", "a", cwd=tmp_path).stderr
    )


@pytest.mark.slow
def test_a_new_version_is_never_pooled_with_the_old_and_nothing_is_lost(tmp_path):
    script = write_bot(tmp_path / "mine") / "bot.py"
    (tmp_path / "cup.yaml").write_text(
        "bots: [greedy, random, mine]\nplayers: 2\nrotate: never\nisolation: none\nround_limit: 1"
    )
    out, original = tmp_path / "results/cup", script.read_text()
    assert "Bots played without a sandbox" in arena("run", "cup.yaml", cwd=tmp_path).stdout
    before = exported(out)
    script.write_text(f"{original}# better\n")
    notices = arena("run", "cup.yaml", cwd=tmp_path).stderr
    assert "2 stored games with other versions of mine" in notices
    assert "Playing 2 games" in notices
    versions = [
        {row["version"] for row in rows if row["bot"] == "mine"} for rows in (before, exported(out))
    ]
    assert len(versions[1]) == 1
    assert versions[0] != versions[1]
    assert "5 games replayed" in arena("verify", out).stdout
    script.write_text(original)
    assert "All 3 games are already played" in arena("run", "cup.yaml", cwd=tmp_path).stderr
    assert exported(out) == before


@pytest.mark.slow
def test_broken_submissions_are_listed_and_the_league_runs_without_them(tmp_path):
    write_bot(tmp_path / "in/parse", manifest="rnu: x")
    write_bot(tmp_path / "in/build", manifest="build: exit 3\nrun: x")
    write_bot(tmp_path / "in/start", "import no_such_module")
    (tmp_path / "in/empty").mkdir()
    (tmp_path / "cup.yaml").write_text(
        "bots: [greedy, random, in/*]\nplayers: 2-3\nisolation: none\nround_limit: 1"
    )
    done = arena("run", "cup.yaml", cwd=tmp_path)
    assert "tables of more than 2" in done.stderr
    assert re.search("Not admitted\nbuild: .*No module named 'no_such_module'", done.stdout, re.S)
    data = json.loads(arena("standings", tmp_path / "results/cup", "--format", "json").stdout)
    assert [bot["bot"] for bot in data["not_admitted"]] == ["build", "empty", "parse", "start"]
    assert [(bot["bot"], bot["games"]) for bot in data["bots"]] == [("greedy", 2), ("random", 2)]


@pytest.mark.parametrize(
    ("league", "message"),
    [
        (
            "bots: [greedy, random]\nmaps: germny",
            "cup.yaml, line 2: unknown map 'germny'. Did you mean",
        ),
        ("bots: [greedy, broken]\nisolation: none", "too few bots were admitted"),
    ],
)
def test_bad_input_exits_with_2_and_writes_nothing(tmp_path, league, message):
    (tmp_path / "broken").mkdir()
    (tmp_path / "cup.yaml").write_text(league)
    done = arena("run", "cup.yaml", cwd=tmp_path, status=2)
    assert message in done.stderr
    assert (done.stdout, "Traceback" in done.stderr) == ("", False)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["broken", "cup.yaml"]


def test_a_mistyped_league_and_an_unusable_folder(tmp_path):
    assert "Did you mean 'demo'?" in arena("run", "dmeo", cwd=tmp_path, status=2).stderr
    (tmp_path / "results.sqlite").write_text("my notes, which are not a database at all")
    (tmp_path / "cup.yaml").write_text("bots: [greedy, random]")
    assert "--out" in arena("run", "cup.yaml", "--out", ".", cwd=tmp_path, status=2).stderr
    assert (tmp_path / "results.sqlite").read_text().startswith("my notes")


def test_a_dry_run_counts_the_games_and_writes_nothing(tmp_path):
    assert "144 games between 4 bots" in arena("run", "demo", "--dry-run", cwd=tmp_path).stdout
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_text_from_bots_stays_text_everywhere(tmp_path):
    attack = "\x1b[2J[/bold][link=x]:smile:\x9b\u202e"
    body = f"""
        def build(self, view, options):
            print({attack!r})
            raise ValueError({attack!r})
    """
    write_bot(tmp_path / "in" / "=[red]a|<b>\x1b[31m", body)
    (tmp_path / "cup.yaml").write_text(
        "name: '[/oops]'\nbots: [greedy, in/*]\nisolation: none\nround_limit: 1"
    )
    out = tmp_path / "results/cup"
    done = arena("run", "cup.yaml", cwd=tmp_path, env={"COLUMNS": "250"})
    shown = {
        form: arena("standings", out, "--format", form).stdout
        for form in ("csv", "markdown", "json")
    }
    shown |= {"run": done.stdout, "replay": arena("replay", out, 1).stdout}
    shown["export"] = arena("export", out).stdout
    played = arena("play", "greedy", *(tmp_path / "in").iterdir(), "--round-limit", 1)
    shown["play"] = played.stdout + played.stderr
    assert not re.search("[\x1b\x9b\u202e]", "".join(shown.values()))
    for output in ("run", "replay", "play"):
        assert r"=[red]a|<b>\x1b[31m" in shown[output]
        assert r"\x1b[2J[/bold][link=x]:smile:\x9b\u202e" in shown[output]
    assert "\n'=[red]" in shown["csv"]
    assert ",'=[red]" in shown["export"]
    assert r"| =\[red\]a\|&lt;b&gt;" in shown["markdown"]
    loser = json.loads(shown["json"])["bots"][1]
    assert (loser["bot"][0], loser["faults"], loser["forfeits"], loser["wins"]) == ("=", 2, 2, 0)
    (tmp_path / "export.csv").write_text(shown["export"])
    again = json.loads(arena("standings", tmp_path / "export.csv", "--format", "json").stdout)
    only_in_a_folder = {"title": "export: 2 games", "faults": [], "time": [], "notes": []}
    assert again == json.loads(shown["json"]) | only_in_a_folder | {"clock": None}


def test_another_league_cannot_take_over_a_folder(results, tmp_path):
    before = exported(results)
    (tmp_path / "cup.yaml").write_text("name: Other\nbots: [lurker, hoarder]")
    done = arena("run", tmp_path / "cup.yaml", "--out", results, status=2)
    assert "holds another league, 'Little cup'" in done.stderr
    assert exported(results) == before


def test_a_dry_run_names_its_folder_and_warns_of_games_that_would_stop_counting(
    finished, results, tmp_path
):
    league = tmp_path / "cup.yaml"
    league.write_text((finished[0] / "cup.yaml").read_text())
    same = arena("run", "cup.yaml", "--dry-run", cwd=finished[0]).stdout
    assert ("Results folder: results/cup\n" in same, "Warning" in same) == (True, False)
    league.write_text(league.read_text() + "clock: {move: 600ms}")
    changed = arena("run", league, "--out", results, "--dry-run").stdout
    assert "Warning: 18 stored games with other settings of move would stop counting." in changed
