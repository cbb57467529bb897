"""One league of every kind of misbehaving bot, beside honest ones."""

import json
import os
import socket
import stat
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path

import pytest

from tests.harness import (
    ARENA,
    ENVIRONMENT,
    ROOT,
    arena,
    first_decision,
    processes_named,
    stored,
    write_bot,
)
from tests.referee.games import raw_bot

pytestmark = [pytest.mark.sandbox, pytest.mark.slow]

SPIN = "['sh', '-c', 'while :; do :; done', {word!r}]"
ROGUES = {
    "hangs": ("time.sleep(600)", "timeout"),
    "is-late": ("time.sleep(1.6)", "timeout"),
    "stops-itself": ("signal.raise_signal(signal.SIGSTOP)", "timeout"),
    "exits": ("os._exit(3)", "crash"),
    "cheats": ("return Offer(3, 1000)", "illegal move"),
    "hogs": ("self.kept = b'x' * 800_000_000", "out of memory"),
    "floods": ("for _ in range(3000): os.write(1, os.urandom(10_000))", None),
    "spins": (f"for _ in range(2): os.posix_spawn('/bin/sh', {SPIN}, {{{{}}}})", None),
    "detaches": ("os.system('setsid sh -c \"sleep 600; : {word}\" &')", None),
    "forks": (
        "for _ in range(200): os.posix_spawn('/bin/sleep', [{word!r}, '600'], {{}})",
        "crash",
    ),
    "reads-a-rival": ("print(open('{folder}/honest/bot.py').read())", "crash"),
    "reads-the-results": ("print(os.listdir('{folder}/results'))", "crash"),
    "dials": ("import socket; socket.create_connection({listener})", "crash"),
}
RAW_ROGUES = {"garbage": "malformed reply", "huge": "oversized reply"}


def write_league(folder, word, listener):
    for name, (action, _) in ROGUES.items():
        action = action.format(word=word, folder=folder, listener=listener.getsockname())
        write_bot(folder / "rogues" / name, first_decision(action))
    for name in RAW_ROGUES:
        raw_bot(folder / "rogues", name, name)
    write_bot(folder / "rogues/never-listens", manifest=f"run: sleep 600; echo {word}")
    write_bot(folder / "honest")
    league = {
        "bots": ["greedy", "honest", "rogues/*"],
        "gauntlet": [*ROGUES, *RAW_ROGUES],
        "players": 3,
        "games": len(ROGUES) + len(RAW_ROGUES),
        "rotate": "never",
        "round_limit": 1,
        "clock": {"move": "1.2s", "bank": 0, "grace": "1s", "startup": "3s"},
        "limits": {"memory": "400MB", "processes": 64},
    }
    (folder / "cup.yaml").write_text(json.dumps(league))


def as_ordinary_user(folder):
    """The start of a command that root runs as nobody, who is let through to this Python."""
    needed = {Path(path).resolve() for path in (sys.base_prefix, sys.prefix, ROOT)}
    shut = {up for path in needed for up in path.parents if not up.stat().st_mode & stat.S_IXOTH}
    mounts = [word for up in sorted(shut) for word in ("--tmpfs", up)]
    for path in sorted(needed):
        for up in reversed(path.parents):
            if any(map(up.is_relative_to, shut)):
                mounts += ["--perms", "755", "--dir", up]
        mounts += ["--bind", path, path]
    for path in (folder, *folder.rglob("*")):
        os.chown(path, 65534, 65534)
    nobody = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"]
    return ["bwrap", "--dev-bind", "/", "/", *mounts, "--cap-add", "ALL", *nobody]


@pytest.mark.parametrize(
    "user",
    [
        pytest.param("with cgroups", marks=pytest.mark.cgroups),
        "ordinary",
    ],
)
def test_each_rogue_is_blamed_for_its_own_deed_and_nothing_is_left(user):
    word = uuid.uuid4().hex
    with tempfile.TemporaryDirectory() as name, socket.create_server(("127.0.0.1", 0)) as listener:
        folder = Path(name)
        write_league(folder, word, listener)
        wrapper = as_ordinary_user(folder) if user == "ordinary" and os.getuid() == 0 else []
        done = subprocess.run(
            [*wrapper, *ARENA, "run", "cup.yaml"],
            cwd=folder,
            env={**ENVIRONMENT, "HOME": name, "TMPDIR": name},
            capture_output=True,
            text=True,
            timeout=600,
        )
        assert done.returncode == 0, done.stderr
        out = folder / "results/cup"
        faults = stored(out, "SELECT bot, cause, detail FROM faults JOIN seats USING (game, seat)")
        expected = {name: cause for name, (_, cause) in ROGUES.items() if cause} | RAW_ROGUES
        assert sorted(fault[:2] for fault in faults) == sorted(expected.items())
        details = {bot: detail for bot, _, detail in faults}
        assert "FileNotFoundError" in details["reads-a-rival"]
        assert "FileNotFoundError" in details["reads-the-results"]
        assert "ConnectionRefusedError" in details["dials"]
        assert "BlockingIOError" in details["forks"]
        assert "never-listens is not admitted: The bot did not listen" in done.stderr
        assert "Bots played in the sandbox, each with 1 core, 400 MB" in done.stdout
        assert stored(out, "SELECT count(), count(DISTINCT number) FROM games") == [(15, 15)]
        assert stored(out, "SELECT max(length(packed)) FROM logs")[0][0] < 40_000
        assert " 0 failed" in arena("verify", out).stdout
        assert (processes_named(word), list(folder.glob("arena-*"))) == ([], [])


def test_a_bot_that_never_starts_a_game_is_benched_even_after_a_pause(tmp_path):
    raw_bot(tmp_path, "starts-only-on-trial", "dead")
    out = tmp_path / "results/cup"
    for games in (6, 8):
        league = f"bots: [greedy, dead]\nround_limit: 1\ngames: {games}\nclock: {{startup: 1.5s}}"
        (tmp_path / "cup.yaml").write_text(league)
        done = arena("run", "cup.yaml", "--jobs", 1, cwd=tmp_path)
    assert stored(out, "SELECT cause, count() FROM faults GROUP BY 1") == [
        ("no start", 5),
        ("not launched", 3),
    ]
    assert "dead forfeited 3 games without being launched" in done.stdout
