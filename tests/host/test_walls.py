"""What a command can see and do in the sandbox, tried on files and listeners of the test's own."""

import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import trio

from arena.host.command import Command
from arena.host.confine import sandbox as sandbox_module
from arena.host.confine.mirrors import mirror_settings, mirror_variables
from arena.host.confine.sandbox import Sandbox
from arena.host.launcher import Launcher
from arena.host.python_environment import create_python
from arena.league.files.league_file import read_league
from arena.league.hosting import exposure, league_sandbox
from arena.matches.conditions import Limits
from arena.matches.match import Cause
from tests.harness import ARENA, ROOT, arena, write_bot
from tests.referee.games import PATIENT, play

pytestmark = pytest.mark.sandbox


@pytest.fixture
def inside(tmp_path):
    """Runs a shell line as a bot, and gives what it printed."""
    (tmp_path / "own").mkdir()
    (tmp_path / "own/mine").write_text("mine")
    create_python(tmp_path / "python")

    def run(line, sandbox=None, limits=None, **more):
        async def main():
            async with Launcher.open(sandbox or Sandbox.plan()) as launcher:
                command = Command(
                    line, tmp_path / "own", tmp_path / "python", limits or Limits(), **more
                )
                async with trio.open_nursery() as nursery:
                    process = await nursery.start(launcher.run, command)
                return process.output.log().strip()

        return trio.run(main)

    return run


@pytest.fixture
def dial():
    """A line that says whether it can reach a listener on the loopback."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        connect = f"socket.socket().connect_ex({listener.getsockname()})"
        yield f"python -c \"import socket; print('refused' if {connect} else 'reached')\""


def test_it_reads_its_own_folder_and_writes_only_to_scratch(inside):
    files = "new /new /usr/new /etc/new /dev/new /tmp/new"
    line = f'cat mine; for f in {files}; do touch $f 2>/dev/null && echo " $f"; done'
    assert inside(line) == "mine /tmp/new"
    assert inside("ls /tmp/new 2>/dev/null || echo gone") == "gone"


@pytest.mark.parametrize("folder", ["/tmp", "/dev/shm", "/run/arena"])
def test_scratch_is_capped(inside, folder):
    line = f"head -c 9000000 /dev/zero >{folder}/x 2>/dev/null; wc -c <{folder}/x"
    assert 0 < int(inside(line, limits=Limits(scratch=1 << 20))) <= 1 << 20


def test_it_gets_nothing_of_the_organisers(inside, tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    (home / "key").write_text("SECRET")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("API_TOKEN", "SECRET")
    with (home / "key").open() as left_open:
        os.set_inheritable(left_open.fileno(), True)
        seen = inside(f"env; cat {home}/key /proc/*/environ /proc/self/fd/{left_open.fileno()}")
    assert "SECRET" not in seen
    assert "ARENA_ADDRESS" in seen


def test_what_only_root_may_read_is_hidden(inside):
    assert inside("cat /etc/shadow 2>/dev/null | wc -c") == "0"


def test_a_private_folder_inside_a_shared_one_stays_hidden(inside, tmp_path):
    for name in ("tool", "league/rival"):
        (tmp_path / "shared" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "shared" / name).write_text(name)
    sandbox = Sandbox.plan([tmp_path / "shared/league"], [tmp_path / "shared"])
    line = f"exec 2>/dev/null; cd {tmp_path}/shared; cat tool league/*; touch league/x; ls league"
    assert inside(line, sandbox) == "tool"


@pytest.fixture
def linked(tmp_path):
    """`opt` is a link to `data/opt`, which holds a tool and a league with a secret."""
    (real := tmp_path / "data/opt").mkdir(parents=True)
    (tmp_path / "opt").symlink_to("data/opt")
    for name, text in {"bin/zig": "#!/bin/sh\necho zig runs", "cup/cup.yaml": "SECRET"}.items():
        (real / name).parent.mkdir()
        (real / name).write_text(text)
        (real / name).chmod(0o755)
    return tmp_path / "opt"


def share_as_system(link, monkeypatch):
    monkeypatch.setattr("arena.host.confine.sandbox._SYSTEM", (*sandbox_module._SYSTEM, link))


def share_as_shims(link, monkeypatch):
    (link / "shims").symlink_to("bin")
    monkeypatch.setenv("PATH", f"{link}/shims:{os.defpath}")


WAYS_TO_SHARE = {
    "a system folder": share_as_system,
    "a version manager": share_as_shims,
    "a tool on PATH": lambda link, patch: patch.setenv("PATH", f"{link}/bin:{os.defpath}"),
    "a toolchain's variable": lambda link, patch: patch.setenv("JAVA_HOME", str(link)),
    "certificates": lambda link, patch: patch.setenv("SSL_CERT_DIR", str(link)),
    "Python's packages": lambda link, patch: patch.setattr(
        "site.getsitepackages", lambda: [str(link)]
    ),
}


@pytest.mark.parametrize("way", WAYS_TO_SHARE)
@pytest.mark.parametrize("private", ["opt/cup", "data/opt/cup"])
def test_a_private_folder_stays_hidden_however_a_link_above_it_is_shared(
    inside, linked, tmp_path, monkeypatch, way, private
):
    WAYS_TO_SHARE[way](linked, monkeypatch)
    (home := tmp_path / "home").mkdir()
    line = f"cd {tmp_path}; data/opt/bin/zig; cat opt/cup/* data/opt/cup/* 2>/dev/null"
    assert inside(line, Sandbox.plan([tmp_path / private]), build_home=home, network=True) == (
        "zig runs"
    )


def test_a_shared_folder_is_found_through_each_link_that_leads_to_it(inside, linked, tmp_path):
    (tmp_path / "first").symlink_to(tmp_path / "data/../opt")
    sandbox = Sandbox.plan([linked / "cup"], [tmp_path / "first"])
    line = f"cd {tmp_path}; first/bin/zig; opt/bin/zig; cat */cup/* 2>/dev/null"
    assert inside(line, sandbox) == "zig runs\nzig runs"


def test_a_private_folder_that_is_also_a_toolchain_shows_only_its_programs(inside, linked):
    (linked / "cup.yaml").write_text("SECRET")
    line = f"zig; cat {linked}/cup.yaml {linked}/cup/* 2>/dev/null"
    assert inside(line, Sandbox.plan([linked], [linked])) == "zig runs"


def test_a_private_folder_that_is_mounted_twice_is_hidden_in_both_places(linked, tmp_path):
    (shared := tmp_path / "a shared folder").mkdir()
    code = f"""
import os, pathlib
from arena.host.confine.sandbox import Sandbox
private, shared = map(pathlib.Path, {str(linked / "cup"), str(shared)})
arguments = Sandbox.plan([private], [shared]).arguments([], 1 << 20)
os.execv(arguments[0], [*arguments, "sh", "-c", 'cd "$0"; bin/zig; cat cup/*', shared])
"""
    twice = ["bwrap", "--dev-bind", "/", "/", "--bind", linked, shared]
    done = subprocess.run([*twice, sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout == "zig runs\n", done.stderr


def test_a_league_file_and_entries_that_are_links_into_a_shared_folder_are_hidden(
    inside, linked, tmp_path
):
    (linked / "real.yaml").write_text(f"bots: [greedy, random]\ntoolchains: {linked}\nseed: SECRET")
    (tmp_path / "league").mkdir()
    (tmp_path / "league/cup.yaml").symlink_to(linked / "real.yaml")
    (tmp_path / "league/cup.entries").symlink_to(linked / "cup")
    sandbox = league_sandbox(read_league(tmp_path / "league/cup.yaml"), [])
    assert (
        inside(f"zig; cd {linked.resolve()}; cat *.yaml cup/* 2>/dev/null", sandbox) == "zig runs"
    )


def test_a_leagues_bots_are_hidden_from_a_newcomer_and_exposed_results_are_warned_of(
    inside, linked
):
    write_bot(linked / "entered/rival")
    (linked / "cup/cup.yaml").write_text("bots: [greedy, ../entered/*]\ntoolchains: ..")
    league = read_league(linked / "cup/cup.yaml", complete=False)
    sandbox = league_sandbox(league, [])
    assert inside(f"zig; cat {linked.resolve()}/entered/*/* 2>/dev/null", sandbox) == "zig runs"
    assert "which bots can read" in exposure(league, sandbox, linked / "results/a")
    assert exposure(league, sandbox, linked / "cup/results/a") is None
    assert exposure(league, sandbox, linked.parent / "results") is None


def test_a_toolchain_under_the_home_folder_is_shared_alone(inside, tmp_path, monkeypatch):
    tool = tmp_path / "home/sdk/zig-1/bin/zig"
    tool.parent.mkdir(parents=True)
    tool.write_text("#!/bin/sh\necho zig runs")
    tool.chmod(0o755)
    (tmp_path / "home/sdk/notes").write_text("SECRET")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PATH", f"{tool.parent}:{os.environ['PATH']}")
    assert (
        inside(f"exec 2>/dev/null; zig; cat {tmp_path}/home/sdk/notes; touch {tool} && echo wrote")
        == "zig runs"
    )


def test_it_sees_and_signals_no_other_process(inside):
    with subprocess.Popen(["sleep", "600"]) as other:
        seen = inside(
            f"kill -0 {other.pid} 2>/dev/null && echo found; grep -l 60[0] /proc/[0-9]*/cmdline"
        )
        other.kill()
    assert seen == ""


def test_it_has_no_privilege_and_can_get_none(inside):
    assert inside("grep CapEff /proc/self/status").split() == ["CapEff:", "0" * 16]
    assert inside("unshare --user true 2>/dev/null || echo refused") == "refused"


def test_only_a_build_has_the_network_and_only_if_allowed(inside, dial, tmp_path):
    (home := tmp_path / "home").mkdir()
    assert inside(dial) == "refused"
    assert inside(dial, build_home=home) == "refused"
    assert inside(f"touch built ~/cached && {dial}", build_home=home, network=True) == "reached"


@pytest.mark.slow
def test_a_league_can_forbid_builds_the_network_and_they_see_no_rival(dial, tmp_path):
    write_bot(tmp_path / "rival")
    build = f"build: |\n  {dial}; cat {tmp_path}/rival/bot.yaml; exit 1\nrun: x"
    write_bot(tmp_path / "curious", manifest=build)
    league = "bots: [greedy, rival, curious]\nround_limit: 1\ngames: 1\nbuild: {network: no}"
    (tmp_path / "cup.yaml").write_text(league)
    notices = arena("run", "cup.yaml", cwd=tmp_path).stderr
    assert "builds have no network.\n  | refused\n  | cat: " in notices


def test_a_link_in_place_of_its_socket_is_not_followed(tmp_path):
    with socket.socket(socket.AF_UNIX) as other:
        other.bind(str(tmp_path / "s"))
        other.listen()
        other.setblocking(False)
        run = f"run: ln -s {tmp_path}/s ${{ARENA_ADDRESS#unix:}}; sleep 600"
        (fault,) = play(
            write_bot(tmp_path / "bot", manifest=run), PATIENT._replace(startup=0.5)
        ).faults
        assert fault.cause is Cause.NO_START
        with pytest.raises(BlockingIOError):
            other.accept()


def test_a_build_gets_the_mirrors_without_their_credentials(tmp_path, monkeypatch):
    files = {
        ".npmrc": "registry=https://me:SECRET@npm.example/\n//npm.example/:_authToken=SECRET",
        ".config/pip/pip.conf": "[global]\nindex-url = https://pip.example/\npassword = SECRET",
        ".cargo/config.toml": '[source.m]\nregistry = "https://crates.example/"\ntoken = "SECRET"',
        ".m2/settings.xml": "<settings><servers><password>SECRET</password></servers>"
        "<mirrors><mirror><url>https://maven.example/</url></mirror></mirrors></settings>",
    }
    for name, text in files.items():
        Path(tmp_path, name).parent.mkdir(parents=True, exist_ok=True)
        Path(tmp_path, name).write_text(text)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("GOPROXY", "https://me:SECRET@go.example")
    monkeypatch.setenv("NPM_TOKEN", "SECRET")
    given = str((mirror_settings(), mirror_variables()))
    assert "SECRET" not in given
    for mirror in ("npm", "pip", "crates", "maven", "go"):
        assert f"https://{mirror}.example" in given


@pytest.mark.slow
def test_without_bubblewrap_only_shipped_bots_run_unless_the_league_accepts_that(tmp_path):
    bare = {"PATH": str(tmp_path)}
    write_bot(tmp_path / "mine")
    short = "round_limit: 1\ngames: 1\n"
    (tmp_path / "cup.yaml").write_text(f"{short}bots: [greedy, mine]")
    refusal = arena("run", "cup.yaml", cwd=tmp_path, env=bare, status=2).stderr
    assert "apt install bubblewrap" in refusal
    assert "'isolation: none'" in refusal
    assert not (tmp_path / "results").exists()
    assert "bubblewrap is not installed" in arena("doctor", env=bare).stdout
    assert (
        "without a sandbox"
        in arena("play", "mine", "greedy", "--round-limit", 1, cwd=tmp_path, env=bare).stderr
    )
    assert (
        "--isolation none"
        in arena("check", "mine", "greedy", cwd=tmp_path, env=bare, status=2).stderr
    )
    for league in ("bots: [greedy, random]", "bots: [greedy, mine]\nisolation: none"):
        (tmp_path / "cup.yaml").write_text(short + league)
        arena("run", "cup.yaml", cwd=tmp_path, env=bare)


def test_results_that_are_made_later_are_hidden_too(inside, tmp_path):
    (tmp_path / "shared").mkdir()
    sandbox = Sandbox.plan([tmp_path / "shared/results"], [tmp_path / "shared"])
    (tmp_path / "shared/results").mkdir()
    (tmp_path / "shared/results/secret").touch()
    assert inside(f"ls {tmp_path}/shared {tmp_path}/shared/results", sandbox).split()[1::2] == [
        "results"
    ]


@pytest.mark.slow
def test_games_leave_no_zombies_for_an_init_that_would_not_reap_it(tmp_path):
    write_bot(tmp_path / "mine", "def start(self, *table): os.system('sleep 600 &')")
    (tmp_path / "cup.yaml").write_text("bots: [greedy, mine]\nround_limit: 1\ngames: 4")
    lazy_init = f"""
import ctypes, os, subprocess, sys
sys.path.insert(0, {str(ROOT)!r})
from tests.harness import descendants
ctypes.CDLL(None).prctl(36, 1, 0, 0, 0)  # orphans come here
subprocess.run({[*ARENA, "run", "cup.yaml"]}, check=True, capture_output=True)
stats = [open(f"/proc/{{pid}}/stat").read() for pid in descendants(os.getpid())]
print(sum("python" not in stat for stat in stats))
"""
    left = int(subprocess.check_output([sys.executable, "-c", lazy_init], cwd=tmp_path))
    assert left <= 1  # from trying whether the sandbox works, and none from the five launches
