import sys
from importlib.util import find_spec

import pytest

from tests.cluster.clusters import open_cluster


@pytest.fixture(autouse=True)
def _needs_dask():
    if find_spec("distributed") is None:
        pytest.skip('needs Dask: pip install ".[cluster]"')
    if sys.platform != "linux":
        pytest.skip("finds the bots in /proc")


@pytest.fixture
def cluster():
    with open_cluster() as opened:
        yield opened
