"""A bot's `args` and `env`: how they are read, and how they get into its `run` line."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.bots.names import unique_names
from arena.bots.parameters import NO_PARAMETERS, BotSource, Parameters
from arena.bots.program import Program
from arena.bots.run_line import taking_args
from arena.bots.written_parameters import split_list, split_reference
from arena.inputs.errors import InputError
from arena.league.files.league_file import read_league
from arena.matches.conditions import Conditions

IS_BOT = {"mybot", "my bot", "bob's bot", "a=b", "x,y", "greedy"}.__contains__
AWKWARD = ("$(touch made)", "a b", "", "'\"\\", "*", "; exit 1", "#", "é\n", "$HOME", "-n")


def entered(tmp_path, keys):
    (tmp_path / "cup.yaml").write_text(f"bots:\n  - path: greedy\n    {keys}\n", "utf-8")
    (entry,) = read_league(tmp_path / "cup.yaml", complete=False).entries
    return entry.parameters


@pytest.mark.parametrize(
    ("written", "args"),
    [
        ("--weight 0.10 --name 'a b'", ("--weight", "0.10", "--name", "a b")),
        (
            "[--weight, 0.10, 010, yes, 1e3, null, '']",
            ("--weight", "0.10", "010", "yes", "1e3", "null", ""),
        ),
        ("\n      - -n\n      - a b", ("-n", "a b")),
        (">\n      --a 1\n      --b 2", ("--a", "1", "--b", "2")),
        ("--all * $HOME; a#b", ("--all", "*", "$HOME;", "a#b")),
        ("3", ("3",)),
        ("[]", ()),
        ("''", ()),
        ("", ()),
    ],
)
def test_args_are_read_as_they_are_typed(tmp_path, written, args):
    assert entered(tmp_path, f"args: {written}") == Parameters(args)


@pytest.mark.parametrize(
    "written",
    [
        "{b: 0.10, A: 010, C: yes, D: 1e3, E: '', F: ' x '}",
        "b=0.10 A=010 C=yes D=1e3 E= F=' x '",
        "[b=0.10, A=010, C=yes, D=1e3, E=, 'F= x ']",
        "[b: 0.10, A: 010, C: yes, D: 1e3, E: '', F: ' x ']",
    ],
)
def test_env_is_read_as_it_is_typed(tmp_path, written):
    env = {"A": "010", "C": "yes", "D": "1e3", "E": "", "F": " x ", "b": "0.10"}
    assert entered(tmp_path, f"env: {written}") == Parameters((), tuple(env.items()))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("args: [--weight 0.5]", "would reach the bot as one argument"),
        ("args: {weight: 0.5}", "must be one line or a list"),
        ("args: [[a]]", "must be text"),
        ("args: [a, ~]", "is empty"),
        ("args: --name it's", "quote that is not closed"),
        ("args: \u2013weight 1", "not a plain dash or quote"),
        ("args: --name \u201ca b\u201d", "not a plain dash or quote"),
        ('args: "a\\0"', "control character"),
        (f"args: {'x' * 8000}", "over 8,000 characters"),
        ("env: {A: }", "'A' is empty"),
        ("env: {A: [1]}", "'A' must be text"),
        ("env: {A: 1, A: 2}", "given twice"),
        ("env: {A=1}", "Write it like 'env: {DEPTH: 3"),
        ("env: {my-weight: 1}", "cannot be the name of a variable"),
        ("env: A=1, B=2", "the value of 'A' ends in ','"),
        ("env: A", "is not like NAME=value"),
        ("env: {PATH: /bin}", "belongs to the arena"),
        ("env: {ARENA_ADDRESS: stdio}", "belongs to the arena"),
        ("env: {BASH_ENV: x}", "belongs to the shell"),
        ("env: {LD_PRELOAD: x.so}", "changes which code a program loads"),
        ("env: {PYTHONPATH: lib}", "changes which code a program loads"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_is_refused_with_its_line(tmp_path, keys, message):
    with pytest.raises(InputError, match="line 3: ") as refusal:
        entered(tmp_path, keys)
    assert message in str(refusal.value)


def test_versions_are_pinned_and_differ():
    all_kinds = [
        Parameters(("a", "b")),
        Parameters(("b", "a")),
        Parameters(("a b",)),
        Parameters(("a=b",)),
        Parameters((), (("a", "b"),)),
        Parameters(("",)),
    ]
    assert NO_PARAMETERS.version("v1") == "v1"
    assert len({"v1", *(parameters.version("v1") for parameters in all_kinds)}) == 7
    assert Parameters(("-n",), (("A", "1"),)).version("v1") == "v57701472763ea37f"


@pytest.mark.parametrize(
    ("reference", "bot", "args", "env"),
    [
        ("my bot", "my bot", [], {}),
        ("B=2 A='x y' mybot --weight 0.5", "mybot", ["--weight", "0.5"], {"A": "x y", "B": "2"}),
        ("my bot -n", "my bot", ["-n"], {}),
        ("A=1 'my bot' 3", "my bot", ["3"], {"A": "1"}),
        ("bob's bot -n", "bob's bot", ["-n"], {}),
        ("a=b -n", "a=b", ["-n"], {}),
        ("mybto -n", "mybto", ["-n"], {}),
        ("my other bot", "my other bot", [], {}),
        ("'mybot -n", "'mybot -n", [], {}),
    ],
)
def test_a_bot_argument_may_carry_parameters(reference, bot, args, env):
    parameters = Parameters(tuple(args), tuple(env.items()))
    assert split_reference(reference, IS_BOT) == (bot, parameters)


@settings(max_examples=60)
@given(
    st.sampled_from(["mybot", "my bot", "bob's bot", "a=b"]),
    st.lists(st.text(" \n'\"\\=$,-a\u2013", max_size=4), max_size=3),
    st.dictionaries(st.sampled_from("AB"), st.text(" \n'\"\\=$,-a\u2013", max_size=4)),
)
def test_a_printed_bot_argument_is_read_back(bot, args, env):
    parameters = Parameters(tuple(args), tuple(sorted(env.items())))
    assert split_reference(parameters.around(bot), IS_BOT) == (bot, parameters)


def test_a_list_of_bots_keeps_the_commas_of_arguments():
    assert split_list("greedy, my bot;", IS_BOT) == ["greedy", "my bot"]
    assert split_list("x,y", IS_BOT) == ["x,y"]
    assert split_list("greedy,mybot --weights 1,2", IS_BOT) == ["greedy", "mybot --weights 1,2"]
    with pytest.raises(InputError, match="its own --opponent"):
        split_list("mybot --weight 1,greedy", IS_BOT)


@pytest.mark.parametrize(
    ("references", "names"),
    [
        (["mybot -n", "greedy"], ["mybot", "greedy"]),
        (["A=1 mybot --a 0.5", "mybot"], ["mybot (A=1 --a 0.5)", "mybot"]),
        (["mybot --a 1 --b 2", "mybot --a 1 --b 3"], ["mybot (--b 2)", "mybot (--b 3)"]),
        (["mybot --a --b", "mybot --b --a"], ["mybot #1", "mybot #2"]),
        ([f"mybot {'x' * 40}", "mybot"], ["mybot #1", "mybot #2"]),
    ],
)
def test_bots_of_one_folder_are_named_by_their_differences(references, names):
    found = (split_reference(reference, IS_BOT) for reference in references)
    assert list(unique_names(BotSource(Path(bot), given) for bot, given in found)) == names


@pytest.mark.parametrize("protocol", ["grpc", "stdio"])
@pytest.mark.parametrize(
    "line",
    [
        "SHOW",
        "SHOW 2>&1  # it's a comment; with a semicolon",
        "cd . && B=1 SHOW;",
        "export B='a;b'\nSHOW \\\n  </dev/null\n",
        "true | true; exec SHOW",
        'SHOW "$@" | cat; true',
    ],
)
def test_parameters_reach_the_bot_as_text(tmp_path, line, protocol):
    code = "import json, os, sys; print(json.dumps([sys.argv[1:], os.environ['A']]))"
    line = line.replace("SHOW", shlex.join([sys.executable, "-S", "-c", code]))
    parameters = Parameters(AWKWARD, (("A", " ".join(AWKWARD)),))
    program = Program("bot", "v1", line, protocol, tmp_path, tmp_path, parameters=parameters)
    command = ["/bin/sh", "-c", program.command(Conditions().limits).line]
    printed = subprocess.check_output(command, cwd=tmp_path)
    assert json.loads(printed) == [list(AWKWARD), " ".join(AWKWARD)]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "line",
    ["./bot; echo done", "./bot | tee log", "./bot || true", "./bot &", "(./bot)", "a '$@'; b"],
)
def test_a_line_that_does_not_show_where_arguments_go_takes_none(line):
    assert taking_args(line) is None
