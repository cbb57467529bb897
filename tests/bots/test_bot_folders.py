import importlib.util
import io
import os
import re
import shutil
import stat
import tarfile
import zipfile
from pathlib import Path

import pytest
import trio

from arena.bots.builder import BotBuilder
from arena.inputs.errors import InputError
from arena.matches.conditions import BuildLimits
from tests.harness import write_bot
from tests.referee.games import best_sandbox


def prepare(source, limits=None):
    """The program, and the names of the files in its copy."""

    async def main():
        async with BotBuilder.open(best_sandbox(), limits or BuildLimits()) as builder:
            program = await builder.prepare(source)
            return program, sorted(path.name for path in program.folder.rglob("*"))

    return trio.run(main)


def test_the_version_follows_the_content_alone(tmp_path):
    bot = write_bot(tmp_path / "bot")
    version = prepare(bot)[0].version
    for clutter in (
        ".git/HEAD",
        "__pycache__/a.pyc",
        "results/x/results.sqlite",
        "env/pyvenv.cfg",
        ".bot.py.swp",
        "bot.py~",
    ):
        (bot / clutter).parent.mkdir(parents=True, exist_ok=True)
        (bot / clutter).write_text("x")
    os.utime(bot / "bot.py", (1e9, 1e9))
    assert prepare(bot)[0].version == version
    assert prepare(shutil.copytree(bot, tmp_path / "moved"))[0].version == version
    (bot / "weights.bin").write_text("1")
    assert prepare(bot)[0].version != version


@pytest.mark.parametrize("prefix", ["", "my bot/", "my bot\\"])
def test_a_zip_is_the_same_bot_as_its_folder(tmp_path, prefix):
    bot = write_bot(tmp_path / "bot")
    with zipfile.ZipFile(tmp_path / "bot.zip", "w") as archive:
        archive.writestr("__MACOSX/._bot.py", "x")
        for file in bot.iterdir():
            archive.writestr(prefix + file.name, file.read_bytes())
    assert prepare(tmp_path / "bot.zip")[0].version == prepare(bot)[0].version


@pytest.mark.parametrize("member", ["../outside", "a/../../outside", "..\\outside"])
def test_a_zip_cannot_write_outside_its_folder(tmp_path, member):
    with zipfile.ZipFile(tmp_path / "bot.zip", "w") as archive:
        archive.writestr(member, "x")
    with pytest.raises(InputError, match="outside its folder"):
        prepare(tmp_path / "bot.zip")


def test_a_damaged_zip_is_refused(tmp_path):
    (tmp_path / "bot.zip").write_text("not a zip")
    with pytest.raises(InputError, match="cannot unpack"):
        prepare(tmp_path / "bot.zip")


def test_a_bot_past_the_size_limit_is_refused(tmp_path):
    bot = write_bot(tmp_path / "bot")
    with (bot / "weights").open("wb") as file:
        file.truncate(2 << 30)
    with pytest.raises(InputError, match=r"over the limit of .* 1 GiB"):
        prepare(bot)


def test_a_build_runs_in_the_copy_with_the_sdk(tmp_path):
    manifest = "build: python -c 'import arena.sdk' && touch made\nrun: ./made"
    bot = write_bot(tmp_path / "bot", manifest=manifest)
    assert prepare(bot)[1] == ["bot.py", "bot.yaml", "made"]
    assert not (bot / "made").exists()


@pytest.mark.parametrize("name", ["no", "007", "Zoë"])
def test_a_manifest_from_notepad(tmp_path, name):
    bot = write_bot(tmp_path / "bot")
    (bot / "bot.yaml").write_text(
        f"name: {name}\r\nrun: python bot.py\r\nprotocol: gRPC\r\n", "utf-16"
    )
    program, _ = prepare(bot)
    assert (program.name, program.line) == (name, "python bot.py")


@pytest.mark.parametrize(
    ("manifest", "message"),
    [
        ("name: a\nrnu: x", "line 2: unknown key 'rnu'. Did you mean 'run'?"),
        ("name: a", "line 1: 'run' is missing"),
        ("run: a\nrun: b", "line 2: 'run' is given twice"),
        ("run: [python, bot.py]", "line 1: 'run' is a list"),
        ('run: "a\\0"', "line 1: 'run' holds a control character"),
        ("run: x\nprotocol: http", "line 2: unknown protocol 'http'"),
        ("run: x\nbuild: echo no such file; exit 3", "line 2: the build exited with status 3"),
    ],
)
def test_a_wrong_manifest_is_named_where_its_author_has_it(tmp_path, manifest, message):
    bot = write_bot(tmp_path / "bot", manifest=manifest)
    with pytest.raises(InputError) as caught:
        prepare(bot)
    assert str(caught.value).startswith(f"{bot}/bot.yaml, {message}")
    assert ("| no such file" in str(caught.value)) == ("build" in manifest)


@pytest.mark.slow
def test_what_a_build_installs_reaches_that_bot_alone(tmp_path):
    manifest = "build: pip install --no-index *.whl && python -c 'import mine, arena.sdk'\nrun: x"
    with zipfile.ZipFile(
        write_bot(tmp_path / "a", manifest=manifest) / "mine-1-py3-none-any.whl", "w"
    ) as wheel:
        wheel.writestr("mine.py", "")
        wheel.writestr("mine-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: mine\nVersion: 1")
        wheel.writestr("mine-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr("mine-1.dist-info/RECORD", "")
    rival = write_bot(tmp_path / "b", manifest="build: python -c 'import mine'\nrun: x")
    prepare(tmp_path / "a")
    with pytest.raises(InputError, match="No module named 'mine'"):
        prepare(rival)
    assert importlib.util.find_spec("mine") is None


@pytest.mark.slow
def test_requirements_are_installed_without_a_build_line(tmp_path):
    bot = write_bot(tmp_path / "bot")
    (bot / "requirements.txt").write_text("--no-index\nno-such-package-anywhere\n")
    with pytest.raises(InputError, match=r"(?s)the build exited.*no-such-package-anywhere"):
        prepare(bot)
    with zipfile.ZipFile(bot / "mine-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("mine.py", "")
        wheel.writestr("mine-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: mine\nVersion: 1")
        wheel.writestr("mine-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr("mine-1.dist-info/RECORD", "")
    (bot / "requirements.txt").write_text("./mine-1-py3-none-any.whl\r\n", "utf-16")
    assert list(prepare(bot)[0].python.glob("lib/*/site-packages/mine.py"))


def test_a_long_failed_build_shows_both_ends_and_its_first_error_and_keeps_the_rest(tmp_path):
    build = "seq -f 'warning %g' 9000; echo 'a.c:7: error: the first'; seq -f 'note %g' 9000; false"
    with pytest.raises(InputError) as caught:
        prepare(write_bot(tmp_path / "bot", manifest=f"build: |\n  {build}\nrun: x"))
    message = str(caught.value)
    assert re.search(
        r"\| warning 1\n.*\| warning 15\n  \[8,985 lines left out]\n  \| a.c:7: error: the first\n"
        r".*\[8,981 lines left out]\n.*\| note 9000$",
        message,
        re.S,
    )
    log = Path(re.search(r"All of its output is in (.*)\.\n", message)[1])
    assert len(log.read_text().splitlines()) == 18_001


def test_a_builds_log_has_a_limit_and_keeps_its_end(tmp_path, monkeypatch):
    monkeypatch.setattr("arena.host.output.FILE_BYTES", 50_000)
    with pytest.raises(InputError, match=r"(?s)\| 1\n.*\| 99999$") as caught:
        prepare(write_bot(tmp_path / "bot", manifest="build: seq 99999; false\nrun: x"))
    log = Path(re.search(r"All of its output is in (.*)\.\n", str(caught.value))[1]).read_text()
    assert (len(log) < 70_000, "\n[522,504 bytes left out]\n" in log) == (True, True)


def test_a_build_is_reused_until_the_content_changes(tmp_path):
    manifest = f"build: echo {tmp_path.name} > stamp\nrun: x"
    bot = write_bot(tmp_path / "bot", manifest=manifest)

    def stamp(source):
        return (prepare(source)[0].folder / "stamp").stat().st_mtime_ns

    first = stamp(bot)
    shutil.make_archive(tmp_path / "packed", "gztar", bot)
    assert stamp(tmp_path / "packed.tar.gz") == first
    (bot / "bot.py").write_text("")
    assert stamp(bot) != first


@pytest.mark.parametrize(
    ("line", "limits", "message"),
    [
        ("sleep 600", BuildLimits(seconds=0.2), "took over 0.2 s"),
        ("head -c 9000000 /dev/zero > big", BuildLimits(disk=4 << 20), "its limit of 4 MB"),
    ],
)
def test_a_build_is_held_to_its_limits(tmp_path, line, limits, message):
    with pytest.raises(InputError, match=message):
        prepare(write_bot(tmp_path / "bot", manifest=f"build: {line}\nrun: x"), limits)


def pack(path, members):
    """A zip or a tar.gz of these: bytes for a file, and text for a link."""
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w") as archive:
            for name, content in members.items():
                info = zipfile.ZipInfo(name)
                info.external_attr = (stat.S_IFLNK if isinstance(content, str) else 0o644) << 16
                archive.writestr(info, content)
        return path
    with tarfile.open(path, "w:gz", compresslevel=1) as archive:
        for name, content in members.items():
            info = tarfile.TarInfo(name)
            if isinstance(content, str):
                info.type, info.linkname = tarfile.SYMTYPE, content
                archive.addfile(info)
            else:
                info.size = len(content)
                archive.addfile(info, io.BytesIO(content))
    return path


@pytest.mark.parametrize("name", ["bot.zip", "bot.tar.gz"])
@pytest.mark.parametrize("prefix", ["./", "a/", "Downloads\\a\\"])
def test_an_archive_as_people_make_it_is_the_clean_bot(tmp_path, name, prefix):
    clean = tmp_path / "clean"
    clean.mkdir()
    (clean / "bot.yaml").write_text("build: ./make.sh\nrun: ./made")
    (clean / "real.sh").write_text("#!/bin/sh\ntouch made\n")
    (clean / "make.sh").symlink_to("real.sh")
    members = {
        "bot.yaml": (clean / "bot.yaml").read_bytes(),
        "real.sh": b"\xef\xbb\xbf#!/bin/sh\r\ntouch made\r\n",
        "make.sh": "real.sh",
        "._bot.yaml": b"x",
        "node_modules/x/index.js": b"x",
        ".venv/pyvenv.cfg": b"x",
        ".venv/bin/python": "/usr/bin/python3",
    }
    members = {prefix + member: content for member, content in members.items()}
    program, files = prepare(pack(tmp_path / name, {"__MACOSX/a/._x": b"x", **members}))
    assert files == ["bot.yaml", "made", "make.sh", "real.sh"]
    assert program.version == prepare(clean)[0].version


@pytest.mark.parametrize("name", ["bot.zip", "bot.tar.gz"])
@pytest.mark.parametrize(
    "members",
    [
        {"../outside": b"x"},
        {"C:\\outside": b"x"},
        {"key": "../outside"},
        {"key": "{outside}"},
        {"{outside}": b"x"},
        {"here": ".", "up": "here/.."},
        {"here": ".", "here/up": ".."},
    ],
)
def test_paths_and_links_that_escape_are_refused(tmp_path, name, members):
    outside = tmp_path / "outside"
    members = {
        member.format(outside=outside): c.format(outside=outside) if isinstance(c, str) else c
        for member, c in members.items()
    }
    with pytest.raises(InputError, match="outside its folder"):
        prepare(pack(tmp_path / name, {"bot.yaml": b"run: x", **members}))
    assert not outside.exists()


def test_a_folder_cannot_link_to_what_is_outside_it(tmp_path):
    (write_bot(tmp_path / "bot") / "weights").symlink_to(write_bot(tmp_path / "rival") / "bot.py")
    with pytest.raises(InputError, match="'weights', which lies or leads outside"):
        prepare(tmp_path / "bot")


@pytest.mark.slow
def test_an_archive_past_a_limit_is_refused_from_its_headers(tmp_path):
    header = tarfile.TarInfo("bomb")
    header.size = 2 << 30
    (tmp_path / "bot.tar").write_bytes(header.tobuf())  # with none of its data
    many = pack(tmp_path / "many.zip", dict.fromkeys(map(str, range(50_001)), b""))
    for archive in (tmp_path / "bot.tar", many):
        with pytest.raises(InputError, match="over the limit of 50,000 files, 1 GiB"):
            prepare(archive)


def test_a_failed_build_is_cleared_up_whatever_it_made(tmp_path, monkeypatch):
    monkeypatch.setenv("ARENA_CACHE", str(tmp_path / "cache"))
    nest = "python -c \"import os; [(os.mkdir('d'), os.chdir('d')) for _ in range(1500)]\""
    with pytest.raises(InputError, match="exited with status 1"):
        prepare(write_bot(tmp_path / "bot", manifest=f"build: {nest}; chmod 0 d; false\nrun: x"))
    assert [path for path in (tmp_path / "cache").iterdir() if path.is_dir()] == []


def test_what_lies_beside_the_bots_folder_is_left_out_unless_it_is_another_bot(tmp_path):
    members = {"README.txt": b"x", "Desktop/My Bot/bot.yaml": b"run: x"}
    assert prepare(pack(tmp_path / "one.zip", members))[1] == ["bot.yaml"]
    with pytest.raises(InputError, match="a bot in 'old', and another in 'Desktop/My Bot'"):
        prepare(pack(tmp_path / "two.zip", members | {"old/bot.yaml": b"run: y"}))
