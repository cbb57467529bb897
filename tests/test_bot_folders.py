import importlib.util
import os
import shutil
import zipfile

import pytest
import trio

from arena.bots.program import Workshop
from arena.inputs.errors import InputError
from tests.harness import write_bot


def prepare(source):
    """The program, and the names of the files in its copy."""
    with Workshop.open() as workshop:
        program = trio.run(workshop.prepare, source)
        return program, sorted(path.name for path in program.folder.rglob("*"))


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
    assert (program.name, program.command) == (name, "python bot.py")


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


def test_a_misnamed_manifest(tmp_path):
    bot = write_bot(tmp_path / "bot")
    (bot / "bot.yaml").rename(bot / "bot.yaml.txt")
    with pytest.raises(InputError, match=r"Rename bot.yaml.txt to bot.yaml"):
        prepare(bot)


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
    with Workshop.open() as workshop:
        trio.run(workshop.prepare, tmp_path / "a")
        with pytest.raises(InputError, match="No module named 'mine'"):
            trio.run(workshop.prepare, rival)
    assert importlib.util.find_spec("mine") is None
