"""The pydantic models of users' files: their JSON Schemas, and who may import them."""

import json
import subprocess
import sys

import pytest

from arena.bots.manifest import Manifest
from arena.inputs.errors import InputError
from arena.league.files.entries import EntriesIndex
from arena.league.files.league_file import LeagueFile, read_league
from arena.league.files.map_file import MapFile
from tests.harness import ENVIRONMENT, arena

LIST_IMPORTS = {"PYTHONPROFILEIMPORTTIME": "1"}


@pytest.mark.parametrize(
    ("model", "required"),
    [
        (LeagueFile, []),
        (Manifest, ["run"]),
        (MapFile, ["rules", "regions", "links"]),
        (EntriesIndex, ["format", "entries"]),
    ],
)
def test_a_schema_gives_the_type_of_every_key(model, required):
    schema = json.loads(json.dumps(model.model_json_schema()))
    assert list(schema["properties"]) == list(model.model_fields)
    assert schema.get("required", []) == required
    assert all({"type", "anyOf", "$ref"} & set(key) for key in schema["properties"].values())


def test_the_league_schema_has_ranges_and_choices():
    schema = LeagueFile.model_json_schema()
    keys = schema["properties"]
    assert schema["additionalProperties"] is False
    assert [keys["strikes"][word] for word in ("minimum", "default", "maximum")] == [1, 3, 1000]
    assert keys["rotate"]["enum"] == ["auto", "always", "never"]
    assert schema["$defs"]["BotKeys"]["required"] == ["path"]


def test_a_league_may_spell_out_the_defaults_of_its_schema(tmp_path):
    schema, file = LeagueFile.model_json_schema(), tmp_path / "league.yaml"

    def defaults(section):
        return {
            name: defaults(inner) if "properties" in inner else key["default"]
            for name, key in section["properties"].items()
            for inner in [schema["$defs"].get(key.get("$ref", "").split("/")[-1], {})]
            if inner or key["default"] is not None
        }

    file.write_text("{}")
    usual = read_league(file, complete=False)
    file.write_text(json.dumps(defaults(schema)))
    assert '"bank": "10.0s"' in file.read_text()
    assert read_league(file, complete=False) == usual


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("games: 0\ncolour: red", "line 2: unknown key 'colour'"),
        ("games: 0\nmaps: mars", "line 2: unknown map 'mars'"),
        ("strikes: 0\nlimits: {cores: 0}", "line 2: 'cores' cannot be"),
        ("clock:\n  grace: 1\n  move: 1", "line 2: 'grace' is '1'"),
        ("launch: in-process\nisolation: none\nseed: []", "line 3: 'seed' must be text"),
    ],
)
def test_which_of_several_mistakes_is_reported(tmp_path, text, first):
    (tmp_path / "league.yaml").write_text(text)
    with pytest.raises(InputError, match=first):
        read_league(tmp_path / "league.yaml", complete=False)


@pytest.mark.parametrize("module", ["arena.sdk", "arena.workers.process", "arena.cli.standings"])
def test_bots_workers_and_standings_do_not_import_pydantic(module):
    code = f"import sys, {module}; print('pydantic' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], env=ENVIRONMENT) == b"False\n"


def test_help_does_not_import_pydantic():
    imports = arena("--help", env=LIST_IMPORTS).stderr
    assert "typer" in imports
    assert "pydantic" not in imports


def test_only_the_process_that_reads_the_league_imports_pydantic(tmp_path):
    (tmp_path / "cup.yaml").write_text(
        "bots: [greedy, random]\ngames: 2\nround_limit: 2\nisolation: none\nlaunch: in-process"
    )
    ran = arena("run", "cup.yaml", "--out", "out", cwd=tmp_path, env=LIST_IMPORTS).stderr
    imported = [line.split("|")[-1].strip() for line in ran.splitlines()]
    assert imported.count("arena.host.watchdog") > 1  # so a worker's imports are listed too
    assert imported.count("pydantic") == 1

    # Typer imports pydantic to convert a command's arguments, so only the models can be spared.
    shown = arena("standings", "out", "--map", "Germany", cwd=tmp_path, env=LIST_IMPORTS).stderr
    assert "arena.standings" in shown
    assert "arena.inputs.keys" not in shown
