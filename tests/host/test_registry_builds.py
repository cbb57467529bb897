"""Builds that may reach only the package registries, tried on servers on the loopback."""

import io
import sys
import zipfile

import pytest
import trio

from arena.bots.build_cache import cache_key
from arena.bots.builder import BotBuilder
from arena.bots.snapshot import snapshot
from arena.host.confine.sandbox import Sandbox
from arena.inputs.errors import InputError
from arena.matches.conditions import BuildLimits
from tests.harness import arena, exported, write_bot
from tests.host.web_servers import fetch_line, web_server

pytestmark = pytest.mark.sandbox


def bot_built_by(folder, line):
    return write_bot(folder, manifest=f"build: |\n  {line}\nrun: python bot.py\n")


def build(bot, limits):
    async def main():
        async with BotBuilder.open(Sandbox.plan(), limits) as builder:
            return await builder.prepare(bot)

    return trio.run(main)


@pytest.mark.usefixtures("bare_home")
def test_a_build_reaches_a_listed_host_and_no_other_service(tmp_path):
    with web_server() as listed, web_server() as other:
        lines = [
            "ls /proc/self/fd | xargs echo descriptors",
            fetch_line(f"http://{listed.host}/"),
            f"{fetch_line(f'http://{other.host}/')} 2>/dev/null",
            f"no_proxy='*' {fetch_line(f'http://{other.host}/')} 2>&1 | tail -n 1",
            "exit 1",
        ]
        bot = bot_built_by(tmp_path / "bot", "; ".join(lines))
        with pytest.raises(InputError) as raised:
            build(bot, BuildLimits(registries=(listed.host,)))
    advice, *printed = str(raised.value).split("\n  | ")
    assert advice.endswith("This league's builds reach only the package registries.")
    assert printed[:2] == ["descriptors 0 1 2 3", "a package"]
    assert printed[2].startswith(f"The build may not reach {other.host}")
    assert "Connection refused" in printed[3]
    assert (listed.connections, other.connections) == (1, 0)


def test_a_list_of_registries_does_not_give_a_network_to_a_build_without_one(tmp_path):
    with web_server() as listed:
        bot = bot_built_by(tmp_path / "bot", fetch_line(f"http://{listed.host}/"))
        with pytest.raises(InputError, match="builds have no network"):
            build(bot, BuildLimits(network=False, registries=(listed.host,)))
    assert listed.connections == 0


def test_a_confined_build_is_cached_apart_and_others_keep_their_key(tmp_path):
    bot = bot_built_by(tmp_path / "bot", "true")
    lists = [None, (), ("a.test", "b.test"), ("b.test", "a.test")]
    keys = [build(bot, BuildLimits(registries=hosts)).folder.parent.name for hosts in lists]
    content = snapshot(bot, tmp_path / "copy", lambda: None).content
    assert keys[0] == cache_key("bot", content, True, True, sys.prefix, sys.version)
    assert (len(set(keys)), keys[2]) == (3, keys[3])


@pytest.mark.slow
def test_a_league_installs_requirements_from_the_hosts_mirror(tmp_path):
    with zipfile.ZipFile(wheel := io.BytesIO(), "w") as archive:
        archive.writestr("tiny.py", "")
        archive.writestr(
            "tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny\nVersion: 1"
        )
        archive.writestr("tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        archive.writestr("tiny-1.dist-info/RECORD", "")
    (write_bot(tmp_path / "mine", "import tiny") / "requirements.txt").write_text("tiny")
    league = "bots: [greedy, mine, curious]\nround_limit: 1\ngames: 1\nbuild: {network: registries}"
    (tmp_path / "cup.yaml").write_text(league)
    with web_server() as mirror, web_server() as other:
        bot_built_by(tmp_path / "curious", f"{fetch_line(f'http://{other.host}/')} 2>/dev/null")
        mirror.files["/simple/tiny/"] = b'<a href="/tiny-1-py3-none-any.whl">tiny</a>'
        mirror.files["/tiny-1-py3-none-any.whl"] = wheel.getvalue()
        env = {"PIP_INDEX_URL": f"http://{mirror.host}/simple", "PIP_EXTRA_INDEX_URL": ""}
        notices = arena("run", "cup.yaml", cwd=tmp_path, env=env).stderr
    assert {row["bot"] for row in exported(tmp_path / "results/cup")} == {"greedy", "mine"}
    assert (f"The build may not reach {other.host}" in notices, other.connections) == (True, 0)
