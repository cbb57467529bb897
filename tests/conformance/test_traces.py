import pytest

from tests.conformance import traces
from tests.conftest import SHARED


def pytest_generate_tests(metafunc):
    if "trace" not in metafunc.fixturenames:
        return
    if not metafunc.config.getoption("--traces") and not SHARED.is_dir():
        skip = pytest.mark.skip(reason="needs the recorded games in ../shared, or --traces FILE")
        metafunc.parametrize("trace", [pytest.param(None, marks=skip)])
        return
    games = traces.chosen(metafunc.config)
    assert games, "there are no games to replay"
    metafunc.parametrize("trace", games, ids=[str(game["id"]) for game in games])


def test_the_engine_agrees_with_the_recorded_game(trace):
    traces.replay(trace)
