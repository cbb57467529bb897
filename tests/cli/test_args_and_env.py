"""Leagues and commands that pass a bot `args` and `env`."""

import json
import re
import shlex

import pytest

from tests.harness import arena, exported, stored, write_bot

pytestmark = pytest.mark.slow

TELLS = """
loaded = sys.argv[1:], os.environ.get("DEPTH")
def decide(self, view, options):
    print("given", self.loaded, (sys.argv[1:], os.environ.get("DEPTH")) == self.loaded)
    assert "--crash" not in sys.argv
    return options.default
"""
BUILT = "build: echo building\nrun: python bot.py\n"
LEAGUE = """
bots:
  - {name: plain, path: mine}
  - {name: tuned, path: mine, args: %s, env: {DEPTH: 0.10}}
  - {name: shipped, path: greedy, args: [-n]}
players: 3
games: 3
round_limit: 1
seed: 1
"""


def logged(folder, bot):
    return set(re.findall("given.*", arena("logs", folder, 3, "--bot", bot).stdout))


@pytest.mark.parametrize("launch", ["fresh", "reuse", "in-process\nisolation: none"])
def test_each_entry_gets_its_own_under_every_launch(tmp_path, launch):
    write_bot(tmp_path / "mine", TELLS)
    (tmp_path / "cup.yaml").write_text(LEAGUE % "--weight 010 'a b'" + f"launch: {launch}")
    arena("run", "cup.yaml", "--out", "out", cwd=tmp_path)
    assert logged(tmp_path / "out", "plain") == {"given ([], None) True"}
    assert logged(tmp_path / "out", "tuned") == {"given (['--weight', '010', 'a b'], '0.10') True"}
    assert stored(tmp_path / "out", "SELECT count(DISTINCT version) FROM seats") == [(3,)]
    assert stored(tmp_path / "out", "SELECT * FROM faults") == []


def test_a_change_is_a_new_version_with_no_build_and_debug_runs_the_old_one(tmp_path):
    def run(args, *options):
        (tmp_path / "cup.yaml").write_text(LEAGUE % args)
        done = arena("run", "cup.yaml", "--out", "out", *options, cwd=tmp_path)
        return done.stdout + done.stderr

    write_bot(tmp_path / "mine", TELLS + f"# {tmp_path}", BUILT)
    assert run("--crash").count(": echo building") == 1
    before = exported(tmp_path / "out")
    assert "stop counting" not in run("[--crash]", "--dry-run")
    assert "stop counting" in run("--top-secret", "--dry-run")
    assert ": echo building" not in run("--top-secret")
    versions = [
        {r["bot"]: r["version"] for r in rows} for rows in (before, exported(tmp_path / "out"))
    ]
    assert [bot for bot in versions[0] if versions[0][bot] != versions[1][bot]] == ["tuned"]

    shown = arena("debug", "out", before[0]["game"], cwd=tmp_path).stdout
    again = shown.partition("Asked again")[2]
    assert re.search(r"DEPTH=0.10 \S+mine --crash, the same version.*AssertionError", again, re.S)
    shown = arena("debug", "out", before[0]["game"], "--with", "mine", cwd=tmp_path).stdout
    assert re.search("other arguments or variables: 'DEPTH=0.10 BOT --crash'.*legal", shown, re.S)

    arena("verify", "out", cwd=tmp_path)
    arena("site", "out", "--out", "site", cwd=tmp_path)
    public = [file.read_bytes() for file in (tmp_path / "site").rglob("*") if file.is_file()]
    assert any(b"tuned" in content for content in public)
    assert not any(b"top-secret" in content for content in public)


def test_play_names_two_seats_of_one_folder_and_extends_a_leagues_entry(tmp_path):
    write_bot(tmp_path / "my bot", TELLS)
    (tmp_path / "cup.yaml").write_text("bots: [{name: ann, path: my bot, args: -a, env: DEPTH=1}]")
    bots = "my bot", "DEPTH=3 my bot --weight 0.5", "DEPTH=2 ann -b"
    done = arena("play", *bots, "--league", "cup.yaml", "--round-limit", 1, cwd=tmp_path)
    assert "clockwise: my bot, my bot (DEPTH=3 --weight 0.5), ann\n" in done.stdout
    assert set(re.findall(".*given.*", done.stderr)) == {
        "my bot | given ([], None) True",
        "my bot (DEPTH=3 --weight 0.5) | given (['--weight', '0.5'], '3') True",
        "ann | given (['-a', '-b'], '2') True",
    }


def test_the_command_that_check_prints_has_them_too(tmp_path):
    write_bot(tmp_path / "mine", "sys.exit(f\"given {sys.argv[1:]} {os.environ['DEPTH']}\")")
    shown = arena("check", "DEPTH='a b' mine --crash", cwd=tmp_path, status=1).stdout
    command = shlex.split(re.search("To see it again: arena (.*)", shown)[1])
    assert "given ['--crash'] a b" in arena(*command, cwd=tmp_path).stderr


def test_a_variable_that_stops_a_shipped_bot_is_not_blamed_on_the_host(tmp_path):
    bots = "PYTHONMALLOC=unknown greedy", "random"
    refusal = arena("compare", *bots, "--launch", "reuse", status=2).stderr
    assert "greedy does not start" in refusal


def test_a_variable_that_python_reads_at_its_start_keeps_the_bot_out_of_the_referee(tmp_path):
    write_bot(tmp_path / "mine", "assert sys.flags.optimize, 'not run under PYTHONOPTIMIZE'")
    options = "--games", 2, "--players", 2, "--launch", "in-process", "--format", "json"
    done = arena("compare", "PYTHONOPTIMIZE=1 mine", "greedy", *options, cwd=tmp_path)
    assert "PYTHONOPTIMIZE is read only when a process starts" in done.stderr
    assert json.loads(done.stdout)["faults"] == []


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        ("mine -n", 'Write "$@", with its quotes, where they belong'),
        ("mien -n", "Did you mean 'mine'?"),
        ("PATH=. mine", "the variable 'PATH' belongs to the arena"),
        ("unix:bot.sock -n", "a listening bot cannot be given arguments"),
    ],
)
def test_bad_input(tmp_path, bot, message):
    write_bot(tmp_path / "mine", manifest="run: python bot.py; echo done")
    assert message in arena("play", bot, "greedy", cwd=tmp_path, status=2).stderr
