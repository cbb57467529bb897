"""Hosts that are unusual or broken. Bots play on them, or else the host is blamed."""

import ctypes
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
import trio

from arena.authoring.session import open_referee
from arena.bots.builder import BotBuilder
from arena.host.confine.sandbox import Sandbox, find_sandbox_problem
from arena.inputs.shipped import shipped_bots
from arena.matches.conditions import BuildLimits
from arena.matches.errors import HostError
from arena.matches.match import Cause, Match
from arena.referee.game import play_match, try_start
from tests.bots.test_bot_folders import prepare
from tests.harness import ARENA, ENVIRONMENT, ROOT, arena, first_decision, stored, write_bot
from tests.referee.games import PATIENT, SETUP, play

pytestmark = pytest.mark.sandbox

SHORT = SETUP._replace(round_limit=1)
COMMAND = shlex.join(ARENA)


def with_own_mounts(script, cwd, **variables):
    """Runs a script that may mount folders, which nothing outside it sees."""
    return subprocess.run(
        ["unshare", "--user", "--map-root-user", "--mount", "sh", "-ec", script],
        cwd=cwd,
        env=ENVIRONMENT | variables,
        capture_output=True,
        text=True,
        timeout=300,
    )


def own_program(folder):
    """A bot that is started by a program in its folder."""
    write_bot(folder, manifest="run: ./run.sh")
    (folder / "run.sh").write_text("#!/bin/sh\nexec python bot.py\n")


def fake_bwrap(folder, script):
    (folder / "bwrap").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "bwrap").chmod(0o755)
    return {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}


def words(text):
    return " ".join(text.split())


@pytest.fixture
def broken_python(monkeypatch):
    """A failure that nobody has foreseen: in the sandbox, Python cannot find its library."""
    sound = Sandbox.plan()
    broken = sound._replace(variables={**sound.variables, "PYTHONHOME": "/nowhere"})
    monkeypatch.setattr(Sandbox, "plan", lambda: broken)


def test_a_bot_leaves_the_terminals_session_whatever_python_was_built_for(tmp_path, monkeypatch):
    monkeypatch.delattr(os, "posix_spawn")  # In some builds, it cannot start a session.
    bot = write_bot(tmp_path / "bot", "def start(self, *table): print(os.getsid(0), os.getpgrp())")
    session, group = map(int, play(bot, setup=SHORT, sandboxed=False).logs[0].split())
    assert session == group != os.getsid(0)


@pytest.mark.usefixtures("broken_python")
@pytest.mark.parametrize("protocol", ["grpc", "stdio"])
def test_a_failure_to_start_is_the_hosts_if_a_known_good_bot_fails_too(tmp_path, protocol):
    bot = write_bot(tmp_path / "bot", manifest=f"run: python bot.py\nprotocol: {protocol}")
    with pytest.raises(HostError, match=r"cannot start even a known-good bot .*encodings"):
        play(bot)


@pytest.mark.usefixtures("broken_python")
def test_a_failure_to_build_is_the_hosts_if_a_known_good_build_fails_too(tmp_path):
    (write_bot(tmp_path / "bot") / "requirements.txt").write_text("# nothing")
    with pytest.raises(HostError, match=r"cannot run even a known-good build .*encodings"):
        prepare(tmp_path / "bot")


def test_neither_a_bots_build_nor_a_leagues_tight_limits_can_fail_the_known_good_bot(tmp_path):
    bot = write_bot(tmp_path / "bot", manifest='build: rm -r "$VIRTUAL_ENV"/*\nrun: exit 3')
    tight = PATIENT._replace(memory=32 << 20, processes=8, startup=0.05)

    async def main():
        async with BotBuilder.open(Sandbox.plan(), BuildLimits()) as builder:
            program = await builder.prepare(bot)
            async with open_referee(Sandbox.plan(), 1) as table:
                table.add_programs([program])
                return await try_start(program.id, SHORT, tight, table)

    assert trio.run(main).cause is Cause.NO_START


@pytest.mark.parametrize(
    ("bot", "lost"),
    [("greedy", "bot.py"), ("mine", "bot.py"), ("mine", "weights"), ("mine", ".")],
    ids=["a shipped bot", "needed to start", "needed to move", "the whole folder"],
)
def test_a_bot_whose_copy_has_lost_files_is_not_blamed(tmp_path, bot, lost):
    (write_bot(tmp_path / "mine", first_decision("open('weights')")) / "weights").touch()

    async def main():
        async with BotBuilder.open(Sandbox.plan(), BuildLimits()) as builder:
            program = await builder.prepare(shipped_bots().get(bot, tmp_path / bot))
            subprocess.check_call(["rm", "-r", program.folder / lost])  # noqa: ASYNC221
            match = Match("game", SHORT, (program.id, program.id), (1, 2), PATIENT)
            async with open_referee(Sandbox.plan(), 1) as table:
                table.add_programs([program])
                await play_match(match, table)

    with pytest.raises(HostError, match=f"files of {bot} have been deleted.*copies them again"):
        trio.run(main)


def test_a_cached_build_that_has_lost_files_is_made_again(tmp_path):
    bot = write_bot(tmp_path / "bot", manifest=f"build: echo {tmp_path.name} > made\nrun: x")
    (prepare(bot)[0].folder / "made").unlink()
    assert "made" in prepare(bot)[1]


@pytest.mark.slow
@pytest.mark.parametrize("variable", ["ARENA_CACHE", "TMPDIR"])
def test_a_full_folder_is_named_with_the_fix(tmp_path, variable):
    bot = write_bot(tmp_path / "mine", manifest="build: head -c 9000000 /dev/zero > x\nrun: x")
    (bot / "weights").write_bytes(b"x" * 300_000 * (variable == "TMPDIR"))
    (tmp_path / "cup.yaml").write_text("bots: [greedy, mine]")
    with tempfile.TemporaryDirectory() as small:
        script = f"mount -t tmpfs -o size=256k none {small}; {COMMAND} run cup.yaml"
        done = with_own_mounts(script, tmp_path, **{variable: small})
    assert (done.returncode, "not admitted" in done.stderr) == (1, False)
    assert re.search(f"{small}.*No space left.*set TMPDIR and ARENA_CACHE", words(done.stderr))


@pytest.mark.slow
def test_the_doctor_starts_a_bot_and_a_build_and_fails_if_they_do(tmp_path):
    assert re.search(r"Start a bot +yes.*Build a bot +yes", arena("doctor").stdout, re.S)
    broken = fake_bwrap(tmp_path, f'exec {shutil.which("bwrap")} --setenv PYTHONHOME /no "$@"')
    shown = words(arena("doctor", env=broken, status=1).stdout)
    assert re.search(r"Start a bot no.*Build a bot no.*Sandbox yes.*Error: .*encodings", shown)


@pytest.mark.slow
def test_no_bot_is_blamed_when_the_temporary_folder_runs_out_of_inodes(tmp_path):
    write_bot(tmp_path / "passer")
    (tmp_path / "cup.yaml").write_text("bots: [greedy, passer]\ngames: 8\nround_limit: 1")
    with tempfile.TemporaryDirectory() as small:
        script = f"""
            mount -t tmpfs -o nr_inodes=300 none {small}
            {COMMAND} run cup.yaml --jobs 1 &
            until [ -e results/cup/results.sqlite ]; do sleep 0.02; done
            while kill -0 $! 2>/dev/null; do
                mktemp -p {small} >/dev/null 2>&1 || sleep 0.01
            done
            wait $!
        """
        done = with_own_mounts(script, tmp_path, TMPDIR=small)
    assert done.returncode == 0, done.stderr
    assert re.search("will be played again: .*No space left.*df -i", words(done.stderr))
    assert stored(tmp_path / "results/cup", "SELECT count() FROM faults") == [(0,)]
    assert stored(tmp_path / "results/cup", "SELECT count() FROM games") == [(8,)]


@pytest.mark.slow
def test_a_temporary_folder_that_is_noexec_is_passed_over(tmp_path):
    own_program(tmp_path / "mine")
    with tempfile.TemporaryDirectory() as folder:
        script = f"mount -t tmpfs -o noexec none {folder}; {COMMAND} play mine greedy"
        done = with_own_mounts(f"{script} --round-limit 1", tmp_path, TMPDIR=folder)
    assert (done.returncode, "Result after" in done.stdout) == (0, True), done.stderr
    assert "Fault by" not in done.stdout


@pytest.mark.slow
def test_a_host_on_which_every_folder_is_noexec_is_told_so(tmp_path):
    own_program(tmp_path / "mine")
    own = shlex.join([str(ROOT), sys.prefix])  # The arena's own libraries may lie in /tmp too.
    script = f"""
        mount --rbind /tmp /tmp; for own in {own}; do mount --rbind "$own" "$own"; done
        mount -o remount,bind,noexec /tmp
        {COMMAND} doctor || echo "status $?"
        {COMMAND} play mine greedy 2>&1 || echo "status $?"
    """
    shown = with_own_mounts(script, tmp_path, TMPDIR="/tmp", ARENA_CACHE="/tmp/no-cache").stdout
    assert re.fullmatch(r"(.*mounted 'noexec'.*?status 1){2}", words(shown)), shown
    assert "Fault by" not in shown


@pytest.mark.parametrize("name", ["a%41", "a#b?c", "a b", "x" * 120])
def test_any_temporary_folder_will_do_even_behind_a_link(name, monkeypatch):
    with tempfile.TemporaryDirectory() as parent:
        Path(parent, name).mkdir()
        Path(parent, "link").symlink_to(name)
        monkeypatch.setattr("tempfile.tempdir", f"{parent}/link")
        assert play(shipped_bots()["random"], setup=SHORT, sandboxed=False).faults == ()


def test_a_library_that_python_needs_from_ld_library_path_is_shared_alone(tmp_path, monkeypatch):
    library = re.search(r"/\S*/libm\.so\S*", Path("/proc/self/maps").read_text())[0]
    (folder := tmp_path / "lib").mkdir()
    shutil.copy(library, folder / "libneeded.so.1.0")
    (folder / "libneeded.so.1").symlink_to("libneeded.so.1.0")
    (folder / "libsecret.so").touch()
    ctypes.CDLL(str(folder / "libneeded.so.1"))
    monkeypatch.setenv("LD_LIBRARY_PATH", f"{folder}::relative")
    body = f"""
        def start(self, *table):
            __import__("ctypes").CDLL("libneeded.so.1")
            print(*sorted(os.listdir({str(folder)!r})))
    """
    record = play(write_bot(tmp_path / "bot", body), setup=SHORT)
    assert (record.faults, record.logs[0]) == ((), "libneeded.so.1 libneeded.so.1.0\n")


def test_toolchains_that_cannot_be_read_are_left_out(tmp_path):
    (closed := tmp_path / "closed").mkdir(mode=0)
    names = "RUSTUP_HOME", "JAVA_HOME", "SSL_CERT_FILE", "LD_LIBRARY_PATH"
    variables = dict.fromkeys(names, f"{closed}/x") | {"PATH": f"{closed}/bin:{os.defpath}"}
    code = "from arena.host.confine.sandbox import Sandbox\n"
    code += "print(Sandbox.plan().arguments([], 1, network=True))"
    unprivileged = ["unshare", "--user", "--map-user=1000", "--map-group=1000"]
    shown = subprocess.check_output(
        [*unprivileged, sys.executable, "-c", code], env=ENVIRONMENT | variables, text=True
    )
    assert ("--ro-bind" in shown, str(closed) in shown) == (True, False)


@pytest.mark.skipif(os.getuid() != 0, reason="needs root, to give a folder to another user")
def test_root_is_told_when_another_users_home_is_closed_to_the_sandbox(tmp_path, monkeypatch):
    (tmp_path / "home/jdk").mkdir(parents=True)
    os.chown(tmp_path / "home", 65534, 65534)
    (tmp_path / "home").chmod(0o750)
    monkeypatch.setenv("JAVA_HOME", str(tmp_path / "home/jdk"))
    cause, fix = find_sandbox_problem.__wrapped__()
    assert (f"{tmp_path}/home" in cause, "chmod o+x" in fix, "Docker" in fix) == (True, True, False)


@pytest.mark.parametrize(
    ("complaint", "fix"),
    [
        ("Unknown option --disable-userns", "conda-forge bubblewrap"),
        ("setting up uid map: Permission denied", "apparmor"),
        ("No permissions to create new namespace", "Docker"),
    ],
)
def test_the_advice_on_bubblewrap_fits_its_complaint(tmp_path, monkeypatch, complaint, fix):
    monkeypatch.setenv("PATH", fake_bwrap(tmp_path, f"echo bwrap: {complaint} >&2; false")["PATH"])
    assert fix in find_sandbox_problem.__wrapped__().fix
