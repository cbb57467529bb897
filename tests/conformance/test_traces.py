from pathlib import Path

import pytest

from tests.conformance import traces
from tests.conftest import SHARED


def pytest_generate_tests(metafunc):
    if "trace" not in metafunc.fixturenames:
        return
    given = metafunc.config.getoption("--traces")
    if not given and not SHARED.is_dir():
        skip = pytest.mark.skip(reason="needs ../shared/traces, or --traces FILE")
        metafunc.parametrize("trace", [pytest.param(None, marks=skip)])
        return
    files = map(Path, given) if given else sorted(SHARED.glob("traces/*.jsonl*"))
    games = [game for file in files for game in traces.read(file)]
    assert games, "there are no games to replay"
    metafunc.parametrize("trace", games, ids=[str(game["id"]) for game in games])


def test_the_engine_agrees_with_the_recorded_game(trace):
    traces.replay(trace)
