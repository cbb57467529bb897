import io
import zipfile

import pytest

from arena.bots.manifest import read_manifest
from arena.bots.packaging import KIT_FILES
from arena.bots.snapshot import snapshot
from arena.inputs.errors import InputError
from arena.inputs.shipped import starter_kits
from tests.bots.test_bot_folders import pack

CODE = b"from arena.sdk import Bot, serve\nserve(Bot)\n"
MANIFEST = b"run: python bot.py\n"
BOT = {"bot.py": CODE, "bot.yaml": MANIFEST}


def zipped(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def under(folder, members):
    return {f"{folder}/{name}": content for name, content in members.items()}


@pytest.fixture
def submitted(tmp_path_factory):
    """Gives the files that are taken from a zip of these members, and what was assumed."""

    def submitted(members):
        folder, assumed = tmp_path_factory.mktemp("bot"), []
        snapshot(pack(folder / "in.zip", members), copy := folder / "copy", assumed=assumed.append)
        read_manifest(copy, folder / "in.zip")
        files = {str(p.relative_to(copy)): p.read_bytes() for p in copy.rglob("*") if p.is_file()}
        return files, " ".join(assumed)

    return submitted


@pytest.mark.parametrize(
    ("members", "told"),
    [
        ({"bot.py": CODE}, "'run: python bot.py'"),
        ({"report.pdf": b"x", "code/bot.py": CODE}, "'run: python bot.py'"),
        ({"bot.py": CODE, "bot.yml": MANIFEST}, "bot.yml is the bot.yaml"),
        ({"bot.py": CODE, "Bot.YAML.txt": MANIFEST}, "Bot.YAML.txt is the bot.yaml"),
        ({"mine.zip": zipped(under("a", BOT)), "a.pdf": b"x"}, "inside 'mine.zip/a'"),
        ({"a.zip": zipped({"b.zip": zipped({"bot.py": CODE})})}, "inside 'a.zip/b.zip'"),
        ({"a.zip": zipped({"report.pdf": b"x"}), "b.zip": zipped(BOT)}, "inside 'b.zip'"),
    ],
)
def test_a_bot_however_it_is_packed_is_the_clean_bot(submitted, members, told):
    files, assumed = submitted(members)
    assert files == BOT
    assert told in assumed


def test_a_lone_script_is_the_same_bot_under_any_name(tmp_path):
    (tmp_path / "weichen_125_458_mine.py").write_bytes(CODE)
    lone = snapshot(tmp_path / "weichen_125_458_mine.py", tmp_path / "a")
    assert lone.version == snapshot(pack(tmp_path / "bot.zip", BOT), tmp_path / "b").version


def test_the_script_that_serves_is_the_one_that_runs(submitted):
    files, _ = submitted({"bot.py": b"class Mine: ...", "run: me.py": CODE})
    assert files["bot.yaml"] == b"run: 'python ''run: me.py'''\n"


@pytest.mark.parametrize("kit", starter_kits())
def test_a_starter_kit_gets_its_manifest_back(submitted, kit):
    files, assumed = submitted(under("mine", dict.fromkeys(KIT_FILES[kit], b"")))
    assert all((starter_kits()[kit] / name).is_file() for name in KIT_FILES[kit])
    assert files["bot.yaml"] == (starter_kits()[kit] / "bot.yaml").read_bytes()
    assert f"the {kit} starter kit" in assumed


@pytest.mark.parametrize(
    "extra",
    [{"bot.yml": b"run: x"}, {"old.zip": zipped(BOT)}, {"damaged.zip": b"x"}],
)
def test_nothing_is_assumed_of_a_bot_with_a_manifest(submitted, extra):
    assert submitted(BOT | extra) == (BOT | extra, "")


def test_code_that_will_not_play_is_pointed_out(submitted):
    files, assumed = submitted(BOT | under("old", BOT))
    assert (files, "'old' is only a part" in assumed) == (BOT | under("old", BOT), True)
    files, assumed = submitted(
        under("mine", BOT) | {"tests/rival.py": CODE, "mine.zip": zipped(BOT)}
    )
    assert (files, "left out 'tests/rival.py'" in assumed) == (BOT, True)


def test_an_archive_of_data_stays_packed(submitted):
    data = {"weights.zip": zipped({"w": b"1"}), "damaged.zip": b"x"}
    assert submitted({"bot.py": CODE} | data)[0] == BOT | data


@pytest.mark.parametrize(
    ("members", "message"),
    [
        (under("ana", BOT) | {"bob/bot.py": CODE}, "a bot in 'ana', and another in 'bob'"),
        (under("ana", BOT) | {"bob/bot.yml": MANIFEST}, "a bot in 'ana', and another in 'bob'"),
        (under("ana", BOT) | {"bob/b.zip": zipped(BOT)}, "'ana', and another in 'bob/b.zip'"),
        ({"ana.zip": zipped(BOT), "bob.zip": zipped(BOT)}, "'ana.zip', and another in 'bob.zip'"),
        ({"bot.py": CODE, "bob.zip": zipped(BOT)}, "'bot.py', and another in 'bob.zip'"),
        ({"ana.py": CODE, "bob.py": CODE}, "could be 'ana.py' or 'bob.py'"),
        (
            under("A_1_assignsubmission_file_", BOT) | {"B_2_assignsubmission_file_/a.rar": b""},
            "the work of 2 students",
        ),
        ({"a.pdf": b"", "b.zip": zipped({"Main.hs": b""})}, "only 'a.pdf', 'b.zip/Main.hs'"),
        ({"bot.zip": b"damaged"}, "in.zip/bot.zip: cannot unpack"),
        ({"a.zip": zipped(BOT | {"../outside": b"x"})}, "outside its folder"),
    ],
)
def test_what_cannot_be_told_is_refused_with_what_was_found(submitted, members, message):
    with pytest.raises(InputError, match=message):
        submitted(members)


def test_a_link_cannot_lead_out_of_an_inner_archive(submitted, tmp_path):
    inner = pack(tmp_path / "inner.tar.gz", BOT | {"key": "../secret"})
    with pytest.raises(InputError, match="'key', which lies or leads outside"):
        submitted({"inner.tar.gz": inner.read_bytes(), "secret": b"x"})


def test_inner_archives_share_the_limits(submitted, monkeypatch):
    nested = BOT
    for _ in range(11):
        nested = {"a.zip": zipped(nested)}
    with pytest.raises(InputError, match="over 10 archives"):
        submitted(nested)
    monkeypatch.setattr("arena.bots.listing.MAX_BYTES", 10_000)
    half = {"zeros": bytes(6_000)}
    assert submitted({"a.zip": zipped(BOT | half)})[0] == BOT | half
    with pytest.raises(InputError, match="over the limit"):
        submitted({"a.zip": zipped(half), "b.zip": zipped(BOT | half)})
